import pytest


@pytest.fixture(autouse=True)
def _toy_on_the_shelf(toy):
    pass
