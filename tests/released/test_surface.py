"""All that a release offered is still there."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from .surface import MODULES, NEEDS, surface

RELEASES = sorted(Path(__file__).parent.glob("*/surface.json"))


def broken(released, today):
    for name, parts in released.items():
        if name not in today:
            yield f"{name} is gone"
        elif name.endswith(NEEDS):
            yield from (f"{name} {part}" for part in today[name] if part not in parts)
        else:
            yield from (f"{name} has lost {part}" for part in parts if part not in today[name])


def test_nothing_that_was_released_is_gone():
    assert RELEASES
    today = surface()
    assert [loss for path in RELEASES for loss in broken(json.loads(path.read_text()), today)] == []


def test_a_break_is_noticed_and_an_addition_is_not():
    released = {"f": ["0:a", "1:b"], "f needs": ["a"], "g": []}
    assert [*broken(released, released | {"f": ["0:a", "1:b", "c"], "h": []})] == []
    today = {"f": ["0:a", "1:c", "2:b"], "f needs": ["a", "c"]}
    assert [*broken(released, today)] == ["f has lost 1:b", "f needs c", "g is gone"]


@pytest.mark.parametrize("module", MODULES)
def test_a_module_exports_just_what_is_promised(module):
    assert sorted(import_module(module).__all__) == sorted(MODULES[module])
