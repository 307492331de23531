"""Numbered clauses: the facts that `@clause` attaches to a method, and where each came from.

A clause's docstring is the rule as players read it. A tag covers the text back to the last tag:
`[variant]`, `[source 3]`, `[variant; source 1, 2]` or `[reconstructed]`. A paragraph that starts
with a number such as `R4.` is a ruling.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FrameType
from typing import Any, TypeVar

from msgspec import Struct

Method = TypeVar("Method", bound=Callable[..., Any])

_SOURCES = r"source (?P<sources>\d+(?:, \d+)*)"
_TAG = re.compile(rf"\s*\[(?=\w)(?:reconstructed|(?P<variant>variant)?(?:; )?(?:{_SOURCES})?)\]")
_RULING = re.compile(r"(R\d+)\. ")


class Passage(Struct, frozen=True):
    """Some rule text and its authority. With neither, it is our reconstruction."""

    text: str
    variant: bool = False
    sources: tuple[int, ...] = ()

    @property
    def reconstructed(self) -> bool:
        return not (self.variant or self.sources)


class Ruling(Struct, frozen=True):
    number: str
    passages: tuple[Passage, ...]


class Clause(Struct, frozen=True):
    number: str
    title: str
    passages: tuple[Passage, ...]
    rulings: tuple[Ruling, ...]
    amends: tuple[str, ...]
    replaces: tuple[str, ...]
    table: str


_CLAUSE_OF: dict[CodeType, Clause] = {}


def clause(
    number: str, title: str = "", *, amends: str = "", replaces: str = "", table: str = ""
) -> Callable[[Method], Method]:
    """Mark a method as (part of) a clause. The method itself is left as it is.

    The part with the `title` opens the clause; further parts give only the number. `amends` and
    `replaces` name clauses, separated by spaces; `table` names a table to print with the text.
    """

    def attach(method: Method) -> Method:
        passages: list[Passage] = []
        rulings = []
        for paragraph in inspect.cleandoc(method.__doc__ or "").split("\n\n"):
            text = " ".join(paragraph.split())
            if ruling := _RULING.match(text):
                rulings.append(Ruling(ruling[1], _passages(number, text[ruling.end() :])))
            else:
                passages += _passages(number, text)
        _CLAUSE_OF[method.__code__] = Clause(
            number,
            title,
            tuple(passages),
            tuple(rulings),
            tuple(amends.split()),
            tuple(replaces.split()),
            table,
        )
        return method

    return attach


def _passages(number: str, text: str) -> tuple[Passage, ...]:
    found = []
    start = 0
    for tag in _TAG.finditer(text):
        sources = tuple(map(int, re.findall(r"\d+", tag["sources"] or "")))
        found.append(Passage(text[start : tag.start()].strip(), bool(tag["variant"]), sources))
        start = tag.end()
    # Text before a misspelt tag would otherwise take the authority of the next one.
    misspelt = (each.text for each in found if "[" in each.text)
    if untagged := next(misspelt, text[start:].strip()):
        raise TypeError(f"Clause {number} does not say where this comes from: {untagged!r}")
    return tuple(found)


def code_of(member: object) -> CodeType | None:
    """The code of a method, a property or a cached property."""
    function = getattr(member, "func", None) or getattr(member, "fget", member)
    return getattr(function, "__code__", None)


def parts_in(chapter: type) -> Iterator[tuple[CodeType, Clause]]:
    """The clause parts that a class itself defines, in the order written."""
    for member in vars(chapter).values():
        if (code := code_of(member)) and code in _CLAUSE_OF:
            yield code, _CLAUSE_OF[code]


def _first_clause(codes: Iterable[CodeType]) -> str:
    return next((_CLAUSE_OF[code].number for code in codes if code in _CLAUSE_OF), "")


def clause_running(frame: FrameType | None) -> str:
    """The innermost clause on the call stack."""

    def callers(frame: FrameType | None) -> Iterator[CodeType]:
        while frame:
            yield frame.f_code
            frame = frame.f_back

    return _first_clause(callers(frame))


def clause_waiting(stage: object) -> str:
    """The innermost clause on the await chain of a suspended stage."""
    chain = []
    while inspect.iscoroutine(stage):
        chain.append(stage.cr_code)
        stage = stage.cr_await
    return _first_clause(reversed(chain))


def in_order(number: str) -> list[tuple[str, int]]:
    """A sort key that puts C6.9 before C6.10."""
    return [(word, int(digits or 0)) for word, digits in re.findall(r"(\D*)(\d*)", number)]
