"""The home page and the rules."""

from fastapi import APIRouter

router = APIRouter()
