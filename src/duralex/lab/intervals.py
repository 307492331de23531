"""How sure a figure is."""

from math import sqrt

Z_95 = 1.959964


def share_interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval, which holds for few games and for shares near 0 or 1."""
    spread = Z_95**2 / games
    share = min(1.0, wins / games)
    middle = (share + spread / 2) / (1 + spread)
    half = Z_95 * sqrt(share * (1 - share) / games + spread / (4 * games)) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)
