"""The board as a graph of areas."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence

Links = Mapping[str, Sequence[str]]


def link(areas: Iterable[str], pairs: Iterable[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    """Each area's neighbours, from pairs that hold both ways."""
    neighbours: dict[str, list[str]] = {area: [] for area in areas}
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    return {area: tuple(found) for area, found in neighbours.items()}


def explore(
    links: Links,
    start: str,
    *,
    closed: Collection[str] = (),
    stops: Container[str] = (),
    cut: Container[tuple[str, str]] = (),
) -> dict[str, str]:
    """Every area that can be reached, nearest first, with the area it is entered from.

    A `closed` area is never entered, a path ends in one of `stops`, and a `cut` link is not used.
    """
    came_from = {}
    seen = {start, *closed}
    queue = [start]
    for area in queue:
        for neighbour in links[area]:
            if neighbour not in seen and (area, neighbour) not in cut:
                seen.add(neighbour)
                came_from[neighbour] = area
                if neighbour not in stops:
                    queue.append(neighbour)
    return came_from


def path_to(came_from: Mapping[str, str], end: str) -> list[str]:
    """A shortest path that `explore` found, from its start to `end`."""
    path = [end]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return path[::-1]
