"""The contexts of an embedding: the ways to cut a vertex that the pattern has at several ends."""

from collections.abc import Collection, Iterator
from itertools import chain, cycle, product

from wirework.rewrite.encodings import CollapsedGraph
from wirework.rewrite.protocol import Block, VertexCut
from wirework.support.disjoint_sets import DisjointSets

from .backtracking import backtrack
from .pattern import Pattern

# Groups of boundary positions.
type Groups = list[list[int]]


def iterate_cuts(
    graph: CollapsedGraph, pattern: Pattern, edges: tuple[int, ...], image: tuple[int, ...]
) -> Iterator[tuple[VertexCut, ...]]:
    """Each choice of a cut for every vertex that needs one. The natural choice comes first."""
    groups = group_positions(pattern, image)
    to_cut = [(vertex, joined) for vertex, joined in groups.items() if max(map(len, joined)) > 1]

    def add_cut(level: int, cuts: tuple[VertexCut, ...]) -> Iterator[tuple[VertexCut, ...]]:
        vertex, joined = to_cut[level]
        ports = list_outside_ports(graph, vertex, set(edges))
        natural = _make_natural_cut(graph, joined, ports, len(pattern.hypergraph.inputs))
        others = (blocks for blocks in _iterate_all_cuts(joined, ports) if blocks != natural)
        return ((*cuts, VertexCut(vertex, blocks)) for blocks in chain([natural], others))

    return backtrack((), len(to_cut), add_cut)


def group_positions(pattern: Pattern, image: tuple[int, ...]) -> dict[int, Groups]:
    """For each matched vertex, its boundary positions, grouped as the pattern joins them."""
    groups: dict[int, dict[int, list[int]]] = {}
    for position, vertex in enumerate(pattern.ends):
        groups.setdefault(image[vertex], {}).setdefault(vertex, []).append(position)
    return {vertex: list(by_end.values()) for vertex, by_end in groups.items()}


def list_outside_ports(graph: CollapsedGraph, vertex: int, edges: Collection[int]) -> list[int]:
    return sorted(
        port for port in graph.vertex_ports[vertex] if graph.port_edges[port] not in edges
    )


def is_rejoined(pieces: Groups, joined: Groups) -> bool:
    """Whether the pattern, which joins the positions in `joined`, connects all the `pieces`."""
    classes = DisjointSets[int]()
    merge_count = sum(classes.merge(group[0], x) for group in pieces + joined for x in group)
    return merge_count == sum(map(len, pieces)) - 1


def _make_natural_cut(
    graph: CollapsedGraph, joined: Groups, ports: list[int], input_count: int
) -> list[Block]:
    """The cut that a person would draw: sources go to the inputs, and targets to the outputs."""
    if not ports:  # a circle closes around the pattern
        return [Block(sorted(chain.from_iterable(joined)), [])]
    pieces = [[position] for position in joined[0]]
    for group in joined[1:]:
        pieces[-1].append(group[0])
        pieces += [[position] for position in group[1:]]
    blocks = sorted(Block(sorted(piece), []) for piece in pieces)
    above = cycle([block for block in blocks if block.positions[-1] < input_count] or blocks)
    below = cycle([block for block in blocks if block.positions[0] >= input_count] or blocks)
    for port in ports:
        next(above if graph.port_is_source[port] else below).ports.append(port)
    return blocks


def _iterate_all_cuts(joined: Groups, ports: list[int]) -> Iterator[list[Block]]:
    positions = sorted(chain.from_iterable(joined))

    def assign_position(level: int, pieces: Groups) -> Iterator[Groups]:
        yield [*pieces, [positions[level]]]
        for index, piece in enumerate(pieces):
            yield [*pieces[:index], [*piece, positions[level]], *pieces[index + 1 :]]

    for pieces in backtrack(list[list[int]](), len(positions), assign_position):
        if is_rejoined(pieces, joined):
            for assignment in product(range(len(pieces)), repeat=len(ports)):
                yield [
                    Block(piece, [port for port, x in zip(ports, assignment) if x == index])
                    for index, piece in enumerate(pieces)
                ]
