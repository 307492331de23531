"""Text that is kept for as long as it is in use and there is room."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from sys import getsizeof
from threading import Lock
from typing import Any

from msgspec import msgpack

_OVERHEAD = 200
"""The bytes that an entry takes beside its key's values and its text."""


class Memo:
    """What functions returned, by the values that they were given. Threads may share it.

    The values must be plain data. They are compared as MessagePack, which is quick, takes lists and
    dicts, and tells 1 from True. As in a record, a tuple is the same as a list.
    """

    def __init__(self, most_bytes: int) -> None:
        self._texts: OrderedDict[tuple[Hashable, bytes], str] = OrderedDict()
        self._lock = Lock()
        self._most_bytes = most_bytes
        self.bytes = 0

    def call(self, function: Callable[..., str], values: Sequence[Any]) -> str:
        try:
            key = function, msgpack.encode(values)
        except OverflowError:  # A number of more than 64 bits.
            return function(*values)
        with self._lock:
            if (text := self._texts.get(key)) is not None:
                self._texts.move_to_end(key)
                return text
        return self._keep(key, function(*values))

    def clear(self) -> None:
        with self._lock:
            self._texts.clear()
            self.bytes = 0

    def _keep(self, key: tuple[Hashable, bytes], text: str) -> str:
        # One huge text, such as a whole log, must not drive out all the rest.
        if (size := _size(key, text)) > self._most_bytes // 16:
            return text
        with self._lock:
            if key in self._texts:
                return self._texts[key]
            self._texts[key] = text
            self.bytes += size
            while self.bytes > self._most_bytes:
                self.bytes -= _size(*self._texts.popitem(last=False))
        return text


def _size(key: tuple[Hashable, bytes], text: str) -> int:
    return getsizeof(key[1]) + getsizeof(text) + _OVERHEAD
