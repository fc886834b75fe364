"""Union-find. scipy's and networkx's take longer to import than most calls here take to run."""

from collections.abc import Hashable


class DisjointSets[T: Hashable]:
    """Every element starts in a set of its own."""

    def __init__(self) -> None:
        self._parents: dict[T, T] = {}

    def find_root(self, element: T) -> T:
        parents = self._parents
        while element in parents:
            parent = parents[element]
            parents[element] = element = parents.get(parent, parent)
        return element

    def merge(self, first: T, second: T) -> bool:
        """Unite two sets under the root of the first. False if they were already one."""
        first, second = self.find_root(first), self.find_root(second)
        if first != second:
            self._parents[second] = first
        return first != second
