"""Colour refinement: an ordered partition of a hypergraph's vertices and edges, with undo."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any


@dataclass(frozen=True)
class ColouredGraph:
    """Vertices and edges with integer colours, and the ordered vertices of each edge."""

    vertex_colours: list[int]
    edge_colours: list[int]
    legs: list[tuple[int, ...]]

    @cached_property
    def incident_edges(self) -> list[list[int]]:
        """The edges on each vertex, once for each port."""
        edges: list[list[int]] = [[] for _ in self.vertex_colours]
        for edge, legs in enumerate(self.legs):
            for vertex in legs:
                edges[vertex].append(edge)
        return edges


def rank_values[T: Hashable](values: list[T], key: Callable[[T], Any] | None = None) -> list[int]:
    """For each value, its index among the distinct values in sorted order: a colour."""
    distinct: Any = dict.fromkeys(values)
    ranks = {value: rank for rank, value in enumerate(sorted(distinct, key=key))}
    return [ranks[value] for value in values]


def restrict_legs(legs: Iterable[tuple[int, ...]], vertices: list[int]) -> list[tuple[int, ...]]:
    """Each edge's legs on `vertices`, as indices into that list."""
    indices = {vertex: index for index, vertex in enumerate(vertices)}
    return [tuple([indices[leg] for leg in edge if leg in indices]) for edge in legs]


class Partition:
    """Elements are the vertices, then the edges with over two legs. Cells are slices of `order`.

    A cell is named by its start in `order`: `cell_of` gives an element's, and `ends` a cell's end.
    Cells are split by isomorphism invariants alone, so their starts are invariants too.
    """

    def __init__(self, graph: ColouredGraph) -> None:
        self.vertex_count = len(graph.vertex_colours)
        colours, self._neighbours = _build_weighted_graph(graph)
        size = len(colours)
        self.order = sorted(range(size), key=colours.__getitem__)
        self.positions, self.cell_of, self.ends = [0] * size, [0] * size, [0] * size
        cells, position = [], 0
        for _, elements in groupby(self.order, colours.__getitem__):
            cells.append(start := position)
            for element in elements:
                self.positions[element], self.cell_of[element] = position, start
                position += 1
            self.ends[start] = position
        self._vertex_cell_count = len(set(graph.vertex_colours))
        # The undo log: each split's cell, the slice of `order` split off, and the former count.
        self._splits: list[tuple[int, int, int, int]] = []
        deque(self._refine_cells(cells), maxlen=0)

    @property
    def checkpoint(self) -> int:
        return len(self._splits)

    def rollback(self, checkpoint: int) -> None:
        while len(self._splits) > checkpoint:
            cell, boundary, end, self._vertex_cell_count = self._splits.pop()
            self.ends[cell] = end
            for element in self.order[boundary:end]:
                self.cell_of[element] = cell

    def is_fixed(self, element: int) -> bool:
        """Whether the element is alone in its cell."""
        cell = self.cell_of[element]
        return self.ends[cell] == cell + 1

    def find_largest_cell(self) -> list[int]:
        """The first of the largest cells of vertices."""
        best_start = best_end = start = 0
        while start < self.vertex_count:
            end = self.ends[start]
            if end - start > best_end - best_start:
                best_start, best_end = start, end
            start = end
        return self.order[best_start:best_end]

    def individualise_vertex(self, vertex: int) -> Iterator[int]:
        """Give `vertex` its own cell, and refine. Yields a trace of invariants as it proceeds."""
        return self._refine_cells(self._split_cell(self.cell_of[vertex], [vertex], {vertex: 1}))

    def _refine_cells(self, cells: list[int]) -> Iterator[int]:
        """Split by adjacency to `cells`, and then to each new cell, until nothing splits."""
        order, ends, cell_of, neighbours = self.order, self.ends, self.cell_of, self._neighbours
        for splitter in cells:
            if self._vertex_cell_count == self.vertex_count:
                return
            counts: dict[int, int] = {}
            for element in order[splitter : ends[splitter]]:
                for neighbour, weight in neighbours[element].items():
                    counts[neighbour] = counts.get(neighbour, 0) + weight
            touched: dict[int, list[int]] = {}
            invariant = 0
            for element, count in counts.items():
                cell = cell_of[element]
                invariant += (cell + 1) * count
                if ends[cell] > cell + 1:
                    touched.setdefault(cell, []).append(element)
            yield len(counts)  # less where there is a short cycle, which few vertices are on
            yield invariant
            for cell in sorted(touched):
                cells += self._split_cell(cell, touched[cell], counts)

    def _split_cell(self, cell: int, members: list[int], counts: dict[int, int]) -> list[int]:
        """Move `members` to the end of `cell`, and split them by count. Returns the new cells.

        The elements that keep the name `cell` need not be a splitter again: either the cell is
        still waiting, or its effect follows from that of the new cells.
        """
        order, positions, cell_of, ends = self.order, self.positions, self.cell_of, self.ends
        end = ends[cell]
        members.sort(key=counts.__getitem__)
        if len(members) == end - cell:
            members = _drop_largest_group(members, counts)
            if not members:
                return []
        ends[cell] = position = end - len(members)
        self._splits.append((cell, position, end, self._vertex_cell_count))
        new_cells, previous_count, start = [], None, position
        for element in members:
            if counts[element] != previous_count:
                previous_count = counts[element]
                new_cells.append(start := position)
            displaced, vacated = order[position], positions[element]
            order[vacated], positions[displaced] = displaced, vacated
            order[position], positions[element] = element, position
            cell_of[element] = start
            ends[start] = position = position + 1
        if cell < self.vertex_count:
            self._vertex_cell_count += len(new_cells)
        return new_cells


def _drop_largest_group(members: list[int], counts: dict[int, int]) -> list[int]:
    if counts[members[0]] == counts[members[-1]]:
        return []
    groups = [list(group) for _, group in groupby(members, counts.__getitem__)]
    groups.remove(max(groups, key=len))
    return [element for group in groups for element in group]


def _build_weighted_graph(graph: ColouredGraph) -> tuple[list[int], list[dict[int, int]]]:
    """Each element's colour, and the weights of its neighbours.

    A sum of weights stands for a multiset of ports. If two sums collide, only pruning suffers.
    """
    colours, offset = list(graph.vertex_colours), max(graph.vertex_colours, default=0) + 1
    neighbours: list[dict[int, int]] = [{} for _ in colours]
    for colour, legs in zip(graph.edge_colours, graph.legs):
        if len(legs) > 2:
            arcs = [(leg, len(colours), -1 - port) for port, leg in enumerate(legs)]
            colours.append(offset + colour)
            neighbours.append({})
        else:
            arcs = [(legs[0], legs[-1], colour)] if legs else []
        for source, target, label in arcs:
            forward, backward = _compute_weights(label, source == target)
            neighbours[source][target] = neighbours[source].get(target, 0) + forward
            neighbours[target][source] = neighbours[target].get(source, 0) + backward
    return colours, neighbours


@lru_cache(maxsize=4096)
def _compute_weights(label: int, is_loop: bool) -> tuple[int, int]:
    """Two fixed pseudo-random numbers, by powers modulo a prime."""
    exponent = 4 * label + 2 * is_loop + 1_001
    return pow(48_271, exponent, 1_048_573), pow(48_271, exponent + 1, 1_048_573)
