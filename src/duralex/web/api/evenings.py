"""Evenings with the umpire."""

from fastapi import APIRouter

from .openapi import PREFIX

router = APIRouter(prefix=PREFIX, tags=["Umpire"])
