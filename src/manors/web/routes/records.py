"""A player's records."""

from fastapi import APIRouter

router = APIRouter()
