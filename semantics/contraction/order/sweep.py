"""Sweeps: one tensor absorbs the others in turn, while its boundary is kept small.

This is Sloan's ordering for the wavefront of a sparse matrix. The next operand is the one that
enlarges the boundary least, with a bias away from a target operand, which keeps the boundary
straight. On a lattice, some choice of start and target gives a sweep by rows.
"""

from heapq import heappop, heappush
from math import log2
from random import Random

from wirework.semantics.contraction.network import Network, Path

# The weights of distance against growth of the boundary, relative to the mean weight of an index.
_DISTANCE_WEIGHTS = 0.01, 0.25, 1.0
# Distance from the start only breaks ties.
_TIE_WEIGHT = 1e-4


class SweepGenerator:
    """Generates sweeps of one network, in random directions."""

    def __init__(self, network: Network) -> None:
        self._terms, self._use_counts = network.terms, network.count_uses()
        self._operands_of_index = network.list_operands_by_index()
        self._weights = list(map(log2, network.sizes))
        self._mean_weight = sum(self._weights) / len(self._weights)
        self._term_weights = [sum(map(self._weights.__getitem__, term)) for term in network.terms]
        self._distances: dict[int, dict[int, int]] = {}
        self._components: list[list[int]] = []
        visited: set[int] = set()
        for operand in range(len(network.terms)):
            if operand not in visited:
                self._components.append(list(self._get_distances(operand)))
                visited.update(self._components[-1])

    def generate_path(self, rng: Random) -> Path:
        """A sweep of each connected component, and then the product of their results."""
        path: Path = []

        def absorb_all(tensors: list[int]) -> int:
            product = tensors[0]
            for tensor in tensors[1:]:
                path.append((product, tensor))
                product = len(self._terms) + len(path) - 1
            return product

        absorb_all([absorb_all(self._sweep_component(part, rng)) for part in self._components])
        return path

    def _get_distances(self, source: int) -> dict[int, int]:
        """The distance from `source` to each operand of its component, in increasing order."""
        if source not in self._distances:
            distances, queue, visited_indices = {source: 0}, [source], set()
            for operand in queue:
                for index in self._terms[operand]:
                    if index not in visited_indices:
                        visited_indices.add(index)
                        for neighbour in self._operands_of_index[index]:
                            if neighbour not in distances:
                                distances[neighbour] = distances[operand] + 1
                                queue.append(neighbour)
            self._distances[source] = distances
        return self._distances[source]

    def _find_farthest(self, source: int) -> int:
        return next(reversed(self._get_distances(source)))

    def _sweep_component(self, component: list[int], rng: Random) -> list[int]:
        start, target = self._find_farthest(rng.choice(component)), rng.choice(component)
        if rng.random() < 0.5:
            target = self._find_farthest(target)
        weight = rng.choice(_DISTANCE_WEIGHTS) * self._mean_weight
        from_target = self._get_distances(target)
        priorities = {
            operand: self._term_weights[operand]
            + weight * (distance - from_target[operand])
            + _TIE_WEIGHT * distance
            for operand, distance in self._get_distances(start).items()
        }
        return self._absorb_by_priority(start, priorities)

    def _absorb_by_priority(self, start: int, priorities: dict[int, float]) -> list[int]:
        """The operands in order. `priorities` has those that remain, and the least goes first.

        An index counts against an operand until it joins the boundary, and counts for the operand
        once that is its last use.
        """
        heap, order, absorbed_counts = [(0.0, start)], [], dict[int, int]()
        while heap:
            _, operand = heappop(heap)
            if priorities.pop(operand, None) is None:
                continue
            order.append(operand)
            for index in self._terms[operand]:
                count = absorbed_counts[index] = absorbed_counts.get(index, 0) + 1
                change_count = (count == 1) + (count == self._use_counts[index] - 1)
                for neighbour in self._operands_of_index[index] if change_count else ():
                    if neighbour in priorities:
                        priorities[neighbour] -= change_count * self._weights[index]
                        heappush(heap, (priorities[neighbour], neighbour))
        return order
