"""A raster as a graph, for cheapest walks over land or water."""

import numpy as np
from scipy import sparse

from .shapes import Array

STEPS = ((0, 1), (1, 0), (1, 1), (1, -1), (1, 2), (2, 1), (1, -2), (2, -1))


def network(cost: Array, passable: Array) -> tuple[sparse.csr_matrix, Array]:
    """The undirected graph of the passable cells, and each cell's node or else -1."""
    rows, columns = np.nonzero(passable)
    node = np.full(passable.shape, -1)
    node[passable] = np.arange(len(rows))
    padded, costs = np.pad(node, 2, constant_values=-1), cost[passable]
    starts, ends, weights = [], [], []
    for down, across in STEPS:
        end = padded[rows + 2 + down, columns + 2 + across]
        # A knight's step must not jump a channel or a spit.
        between = padded[rows + 2 + int(down / 2), columns + 2 + int(across / 2)]
        start = np.nonzero((end >= 0) & (between >= 0))[0]
        starts.append(start)
        ends.append(end[start])
        weights.append(np.hypot(down, across) * (costs[start] + costs[end[start]]))
    graph = sparse.csr_matrix(
        (np.concatenate(weights), (np.concatenate(starts), np.concatenate(ends))),
        shape=(len(rows), len(rows)),
    )
    return graph, node
