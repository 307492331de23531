"""Positions and corrections."""

from fastapi import APIRouter

from .openapi import PREFIX

router = APIRouter(prefix=PREFIX, tags=["Positions"])
