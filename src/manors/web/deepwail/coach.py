"""Advice and reviews."""

from fastapi import APIRouter

router = APIRouter()
