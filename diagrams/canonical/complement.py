"""Replacing dense relations by their complements, which may fall into components."""

from collections import defaultdict

from .partition import ColouredGraph, Partition


def complement_dense_relations(graph: ColouredGraph, partition: Partition) -> ColouredGraph | None:
    """A graph with fewer edges and the same automorphisms, or None if no relation is dense.

    A relation is the binary edges of one colour from one cell to another. It is dense if it has
    over half of the possible pairs of distinct vertices, each once.
    """
    cell_of, order, ends = partition.cell_of, partition.order, partition.ends
    relations: dict[tuple[int, ...], list[tuple[int, ...]]] = defaultdict(list)
    for colour, legs in zip(graph.edge_colours, graph.legs):
        is_binary = len(legs) == 2 and legs[0] != legs[1]
        relations[(colour, cell_of[legs[0]], cell_of[legs[1]]) if is_binary else (colour,)].append(
            legs
        )
    is_changed = False
    for key, pairs in relations.items():
        if len(key) == 3:
            sources, targets = (order[cell : ends[cell]] for cell in key[1:])
            pair_count = len(sources) * (len(targets) - (key[1] == key[2]))
            if 2 * len(pairs) > pair_count and len(present := set(pairs)) == len(pairs):
                pairs[:] = [
                    (x, y) for x in sources for y in targets if x != y and (x, y) not in present
                ]
                is_changed = True
    if not is_changed:
        return None
    return ColouredGraph(
        cell_of[: partition.vertex_count],
        [key[0] for key, pairs in relations.items() for _ in pairs],
        [legs for pairs in relations.values() for legs in pairs],
    )
