"""Saves a bot from studying the same board again at each question of one move."""

from collections.abc import Callable
from threading import local
from typing import Generic, TypeVar

T = TypeVar("T")


class LastLook(local, Generic[T]):
    """One for each thread, since games share their rules."""

    _seen: object = object()
    _study: T

    def at(self, seen: object, study: Callable[[], T]) -> T:
        """`seen` is all that the study depends on. Nothing in it may be changed afterwards."""
        if seen != self._seen:
            self._study, self._seen = study(), seen
        return self._study
