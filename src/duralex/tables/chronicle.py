"""Reads a journal at any moment, in a time that does not grow with its length."""

from collections.abc import Iterator

from duralex.engine.events import Event
from duralex.engine.records import Entry, scene_after
from duralex.engine.scene import Item, Status

_SCENE_EVERY = 200
_LINES_AT_ONCE = 30


class Chronicle:
    """A moment is a number of entries that have happened. The journal may only grow."""

    def __init__(self) -> None:
        self._journal: list[Entry] = []
        self._scenes: list[dict[str, Item]] = [{}]
        self._undone: set[int | None] = set()

    def follow(self, journal: list[Entry]) -> None:
        self._undone.update([entry.undoes for entry in journal[len(self._journal) :]])
        self._journal = journal

    def scene(self, at: int) -> dict[str, Item]:
        """Every item on the table, secret or not."""
        scenes, kept = self._scenes, at // _SCENE_EVERY
        while len(scenes) <= kept:
            end = len(scenes) * _SCENE_EVERY
            scenes.append(scene_after(self._journal[end - _SCENE_EVERY : end], scenes[-1]))
        return scene_after(self._journal[kept * _SCENE_EVERY : at], scenes[kept])

    def lines(self, moment: int, seat: int | None) -> list[Event]:
        """What was logged at a moment, unless it was undone."""
        events = () if moment - 1 in self._undone else self._journal[moment - 1].events
        return [event for event in events if event.seen_by(seat)]

    def backwards(self, at: int, seat: int | None) -> Iterator[tuple[int, Event]]:
        """The log up to a moment, from its last line."""
        for moment in range(at, 0, -1):
            for event in reversed(self.lines(moment, seat)):
                yield moment, event

    def next_logged(self, at: int, seat: int | None) -> int | None:
        later = range(at + 1, len(self._journal) + 1)
        return next((moment for moment in later if self.lines(moment, seat)), None)

    def end_of_run(self, first: int, seat: int | None) -> int:
        """The last moment that is told in one breath with `first`: before a heading or a status."""
        last, told = first, 0
        if self._has_status(first):
            return first
        for moment in range(first + 1, len(self._journal) + 1):
            lines = self.lines(moment, seat)
            told += len(lines)
            if told > _LINES_AT_ONCE or self._has_status(moment) or any(e.heading for e in lines):
                break
            last = moment if lines else last
        return last

    def _has_status(self, moment: int) -> bool:
        return any(isinstance(item, Status) for item in self._journal[moment - 1].changed)
