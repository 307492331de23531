"""Refusals that need nothing but the answer to word them."""

from collections.abc import Callable

from duralex.engine import Barred


def because(clause: str, reason: str) -> Callable[[str | int], Barred]:
    """A question's `why`. A `{}` in the reason stands for the answer that was refused."""
    return lambda answer: Barred(clause, reason.format(answer))
