"""The evenings that a server keeps for its umpire pages."""

from duralex.engine.errors import BadInput


class NoSuchEvening(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no such evening here. It may have been deleted.")
