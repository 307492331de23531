"""The rulebook, generated from the clauses that run the game."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from .catalogue import Box, box
from .clauses import Clause, Passage, Ruling, in_order, parts_in
from .errors import match
from .events import listed
from .rules import Rules
from .settings import defaults

ORIGINALS = {"variant": "variant's text", "errata": "errata's text"}


class Article(Struct):
    """A whole clause, with today's numbers in its text."""

    number: str
    title: str
    chapter: str
    passages: list[Passage]
    rulings: list[Ruling]
    table: list[list[str]]
    amendment: str
    """The id of the amendment that it belongs to, if any."""
    active: bool
    """False for a clause of an amendment that is switched off."""
    amends: tuple[str, ...]
    replaces: tuple[str, ...]
    amended_by: list[str]
    replaced_by: list[str]

    @property
    def text(self) -> str:
        return " ".join(passage.text for passage in self.passages)

    def relations(self) -> list[tuple[str, Sequence[str]]]:
        """How it bears on other clauses, and they on it."""
        relations: dict[str, Sequence[str]] = {
            "Amends": self.amends,
            "Replaces": self.replaces,
            "Amended by": self.amended_by,
            "Replaced by": self.replaced_by,
        }
        return [(words, numbers) for words, numbers in relations.items() if numbers]


def rulebook(rules: Rules[Any]) -> dict[str, Article]:
    """Every clause of the game and of all its amendments, on or off, in order."""
    found = box(rules.rule_set.game)
    values: dict[str, Any] = {}
    for amendment in found.amendments.values():
        values |= defaults(amendment)
    values |= defaults(type(rules))
    values = {name: _in_words(rules.constants.get(name, v), v) for name, v in values.items()}

    parts: dict[str, list[tuple[type, Clause]]] = {}
    for layer in (*reversed(found.rules.__mro__), *found.amendments.values()):
        for _, part in parts_in(layer):
            parts.setdefault(part.number, []).append((layer, part))
    book = {
        number: _article(rules, found, parts[number], values)
        for number in sorted(parts, key=found.clause_order)
    }
    for article in book.values():
        if article.active:
            for number in article.amends:
                book[number].amended_by.append(article.number)
            for number in article.replaces:
                book[number].replaced_by.append(article.number)
    return book


def _in_words(value: Any, usual: Any) -> Any:
    """A changed number says so, or it would seem to have the authority of its passage."""
    if isinstance(value, dict):
        return value
    words = listed([str(each) for each in value]) if isinstance(value, tuple) else value
    return words if value == usual else f"{words} (house rule: normally {_in_words(usual, usual)})"


def _table(rules: Rules[Any], name: str) -> list[list[str]]:
    usual = type(rules)(rules.rule_set, defaults(type(rules))).tabulate(name)
    return [
        row if row in usual else [f"{row[0]} (house rule)", *row[1:]]
        for row in rules.tabulate(name)
    ]


def _article(
    rules: Rules[Any], found: Box, parts: list[tuple[type, Clause]], values: Mapping[str, Any]
) -> Article:
    def filled(passages: Iterable[Passage]) -> list[Passage]:
        return [structs.replace(each, text=each.text.format_map(values)) for each in passages]

    parts = sorted(parts, key=lambda pair: not pair[1].title)
    layer, opening = parts[0]
    rulings = [ruling for _, part in parts for ruling in part.rulings]
    rulings.sort(key=lambda ruling: in_order(ruling.number))
    chapter = max(filter(opening.number.startswith, found.chapters), key=len)
    return Article(
        opening.number,
        opening.title,
        found.chapters[chapter],
        filled(passage for _, part in parts for passage in part.passages),
        [Ruling(ruling.number, tuple(filled(ruling.passages))) for ruling in rulings],
        _table(rules, opening.table) if opening.table and isinstance(rules, layer) else [],
        getattr(layer, "id", ""),
        isinstance(rules, layer),
        opening.amends,
        opening.replaces,
        [],
        [],
    )


def search(book: Mapping[str, Article], query: str) -> list[Article]:
    """By the number of a clause, chapter or ruling; or the clauses with all the words in them."""
    query = query.strip()
    if re.fullmatch(r"[A-Za-z]?\d+(\.\d+)*\.?", query):
        return _by_number(book, query.upper().rstrip("."))
    words = re.findall(r"\w+", query.casefold())
    stems = [word.removesuffix("s") or word for word in words]
    patterns = [re.compile(rf"\b{re.escape(stem)}", re.IGNORECASE) for stem in stems]
    hits = [a for a in book.values() if all(p.search(_all_text(a)) for p in patterns)]
    if not hits:
        vocabulary = {w for a in book.values() for w in re.findall(r"\w+", _all_text(a).casefold())}
        for word, stem in zip(words, stems, strict=True):
            if not any(known.startswith(stem) for known in vocabulary):
                match(word, sorted(vocabulary), "rule with the word")
    return sorted(hits, key=lambda article: -sum(bool(p.search(article.title)) for p in patterns))


def _by_number(book: Mapping[str, Article], wanted: str) -> list[Article]:
    def fits(article: Article) -> bool:
        numbers = [article.number, *(ruling.number for ruling in article.rulings)]
        if not article.amendment:
            numbers.append(re.sub(r"^\D+", "", article.number))
        return any(f"{number}.".startswith(f"{wanted}.") for number in numbers)

    return list(filter(fits, book.values())) or [book[match(wanted, book, "clause")]]


def _all_text(article: Article) -> str:
    rulings = (passage.text for ruling in article.rulings for passage in ruling.passages)
    table = (cell for row in article.table for cell in row)
    return " ".join((article.number, article.title, article.text, *rulings, *table))


def provenance(passage: Passage) -> str:
    """A passage's authority, in the words that the rulebook uses."""
    sources = ", ".join(map(str, passage.sources))
    tags = [ORIGINALS.get(passage.original), sources and f"source {sources}"]
    return "; ".join(filter(None, tags)) or "reconstructed"
