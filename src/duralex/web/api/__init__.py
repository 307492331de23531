"""The JSON API. The page can do nothing that it cannot."""

from . import (
    counsel,
    evenings,
    house_rules,
    lab,
    people,
    playing,
    positions,
    tables,
    talking,
    watching,
)

ROUTERS = [
    each.router
    for each in (
        *(tables, playing, counsel, people, talking, watching),
        *(house_rules, positions, evenings, lab),
    )
]
