"""A player's decks."""

from fastapi import APIRouter

router = APIRouter()
