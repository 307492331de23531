"""Other spellings of a game's names, which are understood wherever a name can be typed."""

import re
from collections.abc import Mapping
from typing import Any

from .errors import plain


def _key(name: str) -> str:
    return plain(name).replace(" ", "")


class Spellings:
    """A name that merely contains another spelling must be listed as a spelling of itself."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = {_key(other): name for other, name in names.items()}
        longest_first = sorted(names, key=len, reverse=True)
        forms = [r"[\s_-]*".join(map(re.escape, other.split())) for other in longest_first]
        self._pattern = re.compile(rf"(?<![^\W_])(?:{'|'.join(forms) or '(?!)'})(?![^\W_])", re.I)

    def respelt(self, text: str) -> str:
        # Twice, since a name of several words may have a misspelt word in it.
        for _ in range(2):
            text = self._pattern.sub(lambda m: self._names.get(_key(m[0]), m[0]), text)
        return text

    def throughout(self, data: Any) -> Any:
        """Nested tables and lists, with keys and values respelt."""
        if isinstance(data, dict):
            respelt = {self.throughout(key): self.throughout(each) for key, each in data.items()}
            # Two spellings of one key are left for whoever reads the table to refuse.
            return respelt if len(respelt) == len(data) else data
        if isinstance(data, list | tuple):
            return type(data)(map(self.throughout, data))
        return self.respelt(data) if isinstance(data, str) else data
