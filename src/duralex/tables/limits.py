"""Limits on how much and how often."""

import time
from collections import OrderedDict, deque
from threading import Lock

from duralex.engine.errors import BadInput

_REMEMBERED = 10_000


class TooMuch(BadInput):
    """A limit has been reached."""


class Rate:
    """At most `most` times in `seconds`, for each of those who are counted."""

    def __init__(self, most: int, seconds: float, refusal: str) -> None:
        self.most, self.seconds, self.refusal = most, seconds, refusal
        self._times: OrderedDict[object, deque[float]] = OrderedDict()
        self._lock = Lock()

    def count(self, who: object = None) -> None:
        with self._lock:
            now, times = time.monotonic(), self._times.setdefault(who, deque(maxlen=self.most))
            if len(times) == self.most and now - times[0] < self.seconds:
                raise TooMuch(self.refusal.format(self.most))
            times.append(now)
            self._times.move_to_end(who)
            if len(self._times) > _REMEMBERED:
                self._times.popitem(last=False)
