"""A deck's balance report."""

from fastapi import APIRouter

router = APIRouter()
