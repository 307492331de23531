"""Reads TOML so that each value knows its line, which no TOML library tells."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

from duralex.engine.files import as_typed, parse_toml
from duralex.engine.flaws import Trail

from .problems import Faulty, Given, Problem

_MOST_BAD_LINES = 20
_ONE_LINE_STRING = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_TOKEN = re.compile(
    r'#.*|"""(?:[^\\]|\\[\s\S])*?"{3,5}|'
    r"'''[\s\S]*?'{3,5}|"
    rf"{_ONE_LINE_STRING}|[][{{}}=,.\n]|[^][{{}}=,.\s#\"']+"
)
_HINTS = {
    "Invalid value": 'Text needs "quotes", and true and false are in small letters.',
    "Unescaped '\\'": "Write / between folders.",
    "Expected '=' after a key": "Expected NAME = VALUE. A remark starts with #.",
    "Cannot overwrite": "That key is given twice.",
    "Expected newline": 'Expected one value. Text needs "quotes", and a list [brackets].',
}


def read_toml(text: str, file: str, problems: list[Problem]) -> Given:
    """A line that cannot be read is a problem. If it stands alone, the rest is read without it."""
    lines = text.split("\n")
    for _ in range(_MOST_BAD_LINES):
        try:
            text = "\n".join(lines)
            return Given(parse_toml(text), problems, file, lines=_lines_of(text))
        except RecursionError:
            problems.append(Problem(file, 0, (), "Its brackets are nested too deeply."))
            break
        except ValueError as problem:  # An integer of thousands of digits is not tomllib's error.
            cause, _, where = str(problem).partition(" (at ")
            line = int(m[1]) if (m := re.match(r"line (\d+)", where)) else len(lines)
            hint = next((f" {hint}" for start, hint in _HINTS.items() if start in cause), "")
            problems.append(Problem(file, line, (), f"This is not valid TOML: {cause}.{hint}"))
            if not re.fullmatch(r"[^][{}]+", lines[line - 1]) or '"""' in lines[line - 1]:
                break
            lines[line - 1] = ""
    raise Faulty(problems)


def _lines_of(text: str) -> dict[Trail, int]:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        text = as_typed(text)
    return _Scanner(text).document()


class _Scanner:
    """Follows the keys of a text that is known to be valid."""

    def __init__(self, text: str) -> None:
        self._tokens = self._scan(text)
        self._found: dict[Trail, int] = {}
        self._lengths: Counter[Trail] = Counter()
        self._line, self._token = 1, ""
        self._next()

    def _scan(self, text: str) -> Iterator[str]:
        for token in _TOKEN.findall(text):
            if not token.startswith("#"):
                yield token
            self._line += token.count("\n")

    def _next(self) -> str:
        token, self._token = self._token, next(self._tokens, "")
        return token

    def _skip(self, *tokens: str) -> bool:
        """Whether anything is left after them."""
        while self._token in tokens:
            self._next()
        return bool(self._token)

    def document(self) -> dict[Trail, int]:
        table: Trail = ()
        while self._skip("\n"):
            if self._token == "[":
                table = self._header()
            else:
                self._pair(table)
        return self._found

    def _header(self) -> Trail:
        self._next()
        listed = self._token == "["
        self._skip("[")
        at: Trail = ()
        keys = self._keys()
        for place, key in enumerate(keys, 1):
            at = self._noted(*at, key)
            self._lengths[at] += listed and place == len(keys)
            if self._lengths[at]:
                at = self._noted(*at, self._lengths[at] - 1)
        self._skip("]")
        return at

    def _keys(self) -> list[str]:
        keys = []
        while self._skip(".") and self._token not in ("=", "]"):
            keys.append(next(iter(tomllib.loads(f"{self._next()} = 0"))))
        return keys

    def _pair(self, at: Trail) -> None:
        for key in self._keys():
            at = self._noted(*at, key)
        self._next()
        self._value(at)

    def _value(self, at: Trail) -> None:
        if (opening := self._next()) == "[":
            place = 0
            while self._skip("\n", ",") and self._token != "]":
                self._value(self._noted(*at, place))
                place += 1
            self._next()
        elif opening == "{":
            while self._skip("\n", ",") and self._token != "}":
                self._pair(at)
            self._next()
        else:
            while self._token not in ("", "\n", ",", "]", "}"):
                self._next()

    def _noted(self, *at: str | int) -> Trail:
        self._found.setdefault(at, self._line)
        return at
