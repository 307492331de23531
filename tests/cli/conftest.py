import sys
from typing import NamedTuple

import pytest

from duralex.cli import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def words(self):
        """The output, however it was wrapped."""
        assert (self.status, self.err) == (0, "")
        return " ".join(self.out.split())

    @property
    def error(self):
        """The one plain line that bad input gets."""
        assert (self.status, self.out) == (2, "")
        (line,) = self.err.splitlines()
        assert line.startswith("Error: ")
        return line


@pytest.fixture
def duralex(monkeypatch, capsys):
    """Runs the command in this process, where what would be a traceback fails the test."""

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["duralex", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Run(ended.value.code, *capsys.readouterr())

    return run
