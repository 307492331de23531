"""A test here that takes `box` runs for every installed game. No file here names one."""

import pytest

from duralex.engine.shelf import boxes


@pytest.fixture(params=list(boxes()))
def box(request):
    return boxes()[request.param]
