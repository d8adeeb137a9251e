"""Pairing people off at the least total cost."""

from collections.abc import Mapping

Pair = tuple[int, int]

#: Stands for the missing opponent in an odd field. Entrants' ids and ranks are never negative.
NOBODY = -1


def cheapest_pairs(costs: Mapping[Pair, int]) -> list[Pair]:
    """As many of the given pairs as can play at once and, among such choices, the cheapest."""
    # Here, because it is a fifth of every command's start-up and most never pair anyone.
    import networkx as nx  # noqa: PLC0415

    ceiling = max(costs.values(), default=0) + 1
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from((one, other, ceiling - cost) for (one, other), cost in costs.items())
    matched = nx.max_weight_matching(graph, maxcardinality=True)
    return sorted((one, other) if (one, other) in costs else (other, one) for one, other in matched)
