"""Deepwail's own pages and data."""

from fastapi import APIRouter

router = APIRouter()
