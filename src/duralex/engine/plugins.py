"""Finds the amendments in somebody's own Python, and refuses those that do not fit their game."""

import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from importlib.metadata import EntryPoint
from pathlib import Path
from re import fullmatch
from types import ModuleType

from msgspec import structs

from .box import Box, Bundle, describe
from .clauses import Clause, parts_in
from .errors import BadInput, Clash, match, plain
from .files import read_text
from .rules import Rules
from .settings import defaults, kinds_of
from .stacking import Layer

GROUP = "duralex.amendments"


def from_file(path: Path) -> Bundle:
    source = read_text(path)
    digest = blake2b(bytes(path.resolve()), digest_size=6).hexdigest()
    module = ModuleType(f"duralex_plugin_{digest}")
    module.__file__ = str(path.resolve())
    # Type annotations are looked up through it.
    sys.modules[module.__name__] = module
    with _blaming(str(path), module.__file__):
        exec(compile(source, module.__file__, "exec"), vars(module))
    return _bundle(module, path.stem)


def from_entry_point(point: EntryPoint) -> Bundle:
    """It names a module, or one amendment."""
    with _blaming(f"The plug-in {point.name} ({point.value})", ""):
        return _bundle(point.load(), point.name)


@contextmanager
def _blaming(plugin: str, file: str) -> Iterator[None]:
    try:
        yield
    except Exception as problem:  # It is the author's code, which can fail in any way.
        frames = traceback.extract_tb(problem.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == file]
        cause = str(problem)
        if isinstance(problem, SyntaxError):
            lines, cause = [problem.lineno], problem.msg
        where = f"{plugin}, line {lines[-1]}" if lines and file else plugin
        raise BadInput(f"{where}: {type(problem).__name__}: {cause}") from problem


def _bundle(source: object, name: str) -> Bundle:
    members = vars(source).values() if isinstance(source, ModuleType) else [source]
    found = [
        each
        for each in members
        if isinstance(each, type) and issubclass(each, Rules) and each.id
        if not each.__module__.startswith("duralex.")
    ]
    title = (source.__doc__ or "").strip().partition("\n")[0].rstrip(".") or name
    return Bundle(title, tuple(dict.fromkeys(found)), usual=False, plugin=True)


def amended(boxes: Mapping[str, Box], plugin: Bundle, called: str) -> dict[str, Box]:
    """The boxes that a plug-in adds to, each with its share of it as a bundle."""
    if not plugin.amendments:
        raise BadInput(f'{called} has no amendment: a class that inherits a game, with id="...".')
    changed = {}
    for each in plugin.amendments:
        if not any(issubclass(each, found.rules) for found in boxes.values()):
            raise BadInput(f"{called}: {each.id} must inherit a game, or one of its amendments.")
    for name, found in boxes.items():
        own = [each for each in plugin.amendments if issubclass(each, found.rules)]
        # A plug-in may import another, to build on it.
        own = [each for each in own if each not in found.plugins]
        for place, each in enumerate(own):
            try:
                _check(found, each, own[:place])
            except BadInput as problem:
                raise type(problem)(f"{called}: {problem}") from None
        if own:
            key = own[0].id if len(own) == 1 else f"all-{own[0].id}"
            bundles = {**found.bundles, key: structs.replace(plugin, amendments=tuple(own))}
            changed[name] = structs.replace(found, bundles=bundles)
    return changed


def _check(found: Box, amendment: Layer, beside: list[Layer]) -> None:
    name, others = amendment.id, [*found.amendments.values(), *beside]
    if not fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise BadInput(f"The id '{name}' needs small letters and hyphens, as in 'rich-start'.")
    if plain(name) in map(plain, [*found.bundles, *(each.id for each in others)]):
        raise Clash(f"{found.title} has an amendment called {name} already.")
    if lacking := [b for b in amendment.__mro__[1:] if getattr(b, "id", "") and b not in others]:
        raise BadInput(f"{name} needs {lacking[0].__name__}, which is not loaded.")
    parts = [part for _, part in parts_in(amendment)]
    if not parts:
        raise BadInput(f"{name} needs a method with @clause, to give it a number and a text.")
    published = [*found.rules.__mro__, *(each for each in others if each not in found.plugins)]
    taken = {part.number for layer in published for _, part in parts_in(layer)}
    within = {part.number for layer in amendment.__mro__ for _, part in parts_in(layer)}
    for part in parts:
        if part.number in taken:
            raise Clash(f"{name} cannot number a clause {part.number}: {found.title} has one.")
        if not any(other.title for other in parts if other.number == part.number):
            raise BadInput(f"The clause {part.number} of {name} needs a title.")
        for number in *part.amends, *part.replaces:
            if (meant := match(number, sorted(taken | within), "clause")) != number:
                raise BadInput(f"{name} must write the clause '{number}' as '{meant}'.")
    _check_constants(amendment, parts)


def _check_constants(amendment: Layer, parts: list[Clause]) -> None:
    try:
        kinds_of(amendment)
        describe(amendment)
        for part in parts:
            for text in part.texts:
                text.format_map(defaults(amendment))
    except KeyError as lacking:
        raise BadInput(f"The text of {amendment.id} names no constant with {lacking}.") from None
    except (TypeError, ValueError, NameError, IndexError, AttributeError) as problem:
        raise BadInput(f"{amendment.id}: {problem}") from None
