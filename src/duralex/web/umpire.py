"""The umpire's pages, for a phone beside a game on cardboard."""

from fastapi import APIRouter

router = APIRouter(prefix="/umpire")
