"""Reads text and tables as people save them."""

import codecs
import csv
import io
import tomllib
from pathlib import Path
from sys import intern
from typing import Any, TypeVar

import msgspec

from .errors import BadInput

Row = TypeVar("Row", bound=msgspec.Struct)

MEGABYTE = 1 << 20

# What word processors and web pages put in place of what was typed.
_TYPOGRAPHY = str.maketrans({"\u201c": '"', "\u201d": '"', "\u00a0": " ", "\u200b": "", "\x1a": ""})


def read_text(path: Path, limit: int = MEGABYTE) -> str:
    """A file in UTF-8, UTF-16 or Windows-1252, with any line endings."""
    return as_text(read_bytes(path, limit), str(path))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as problem:
        raise BadInput(f"Cannot read {path}: {problem.strerror}.") from None
    if len(data) > limit:
        raise BadInput(f"{path} is larger than the limit of {limit // MEGABYTE} MB.")
    return data


def as_text(data: bytes, path: str) -> str:
    """`path` is what an error calls it."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if wide else ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{path} is not a text file. Save it as UTF-8.")


def parse_toml(text: str) -> dict[str, Any]:
    """Raises what `tomllib` does."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return tomllib.loads(as_typed(text))


def as_typed(text: str) -> str:
    return text.translate(_TYPOGRAPHY)


def write_file(path: Path, data: bytes) -> None:
    """Write a file whole or not at all."""
    draft = path.parent / f"{path.name}.part"
    try:
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as problem:
        raise BadInput(f"Cannot write {path}: {problem.strerror}.") from None


def read_rows(path: Path, row: type[Row]) -> tuple[Row, ...]:
    """A game's CSV table. An empty cell takes its default; semicolons separate a list's items."""
    lists = {f.name for f in msgspec.structs.fields(row) if f.default == ()}
    # Rules look names up all the time, which is quickest if equal ones are the same object.
    return tuple(
        msgspec.convert(
            {
                key: [*map(intern, cell.split("; "))] if key in lists else intern(cell)
                for key, cell in cells.items()
                if cell
            },
            row,
            strict=False,
        )
        for cells in csv.DictReader(io.StringIO(read_text(path)))
    )


def read_table(path: Path, row: type[Row]) -> dict[str, Row]:
    """A table whose rows are found by their first cell."""
    return {msgspec.structs.astuple(each)[0]: each for each in read_rows(path, row)}
