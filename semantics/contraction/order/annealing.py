"""Improving an order by simulated annealing on the rotations of its contraction tree.

A rotation turns `(a b) c` into `(a c) b`. It changes one intermediate tensor, so its effect on
the cost is found in constant time.
"""

from random import Random

from wirework.semantics.contraction.network import Path

from .cost_model import WRITE_COST, Order
from .masks import IndexMasks

# A rotation that multiplies the cost of its two products by r is accepted with probability
# r ** -beta. Beta rises linearly between these values.
_FIRST_BETA, _LAST_BETA = 1.0, 9.0


class ContractionTree:
    """A complete path as a mutable binary tree. Its leaves are the operands; its root is last."""

    def __init__(self, masks: IndexMasks, path: Path) -> None:
        self._masks, self._leaf_count = masks, len(masks.terms)
        self._children = [(-1, -1)] * self._leaf_count + path
        # First, the indices of all the leaves under each node.
        self._indices = indices = list(masks.terms)
        for left, right in path:
            indices.append(indices[left] | indices[right])
        # Then, from the root down, only those that are also used elsewhere.
        indices[-1] &= masks.output
        for node in reversed(range(self._leaf_count, len(indices))):
            left, right = self._children[node]
            indices[left] &= indices[right] | indices[node]
            indices[right] &= indices[left] | indices[node]

    def compute_cost(self) -> int:
        indices, products = self._indices, self._children[self._leaf_count :]
        count_entries = self._masks.count_entries
        operation_count = count_entries(
            [indices[left] | indices[right] for left, right in products]
        )
        return operation_count + WRITE_COST * count_entries(indices[self._leaf_count :])

    def anneal(self, pass_count: int, rng: Random) -> None:
        for pass_index in range(pass_count):
            beta = _FIRST_BETA + (_LAST_BETA - _FIRST_BETA) * (pass_index + 1) / pass_count
            self._rotate_each_node(1 / beta, rng)

    def _rotate_each_node(self, temperature: float, rng: Random) -> None:
        """At each node `(a b) c`, propose `(a c) b`, and accept it by the Metropolis rule."""
        children, indices, entry_counts = (
            self._children,
            self._indices,
            self._masks.estimated_entries,
        )
        leaf_count, random = self._leaf_count, rng.random
        for node in reversed(range(leaf_count, len(children))):
            inner, c = children[node]
            if inner < leaf_count or (c >= leaf_count and random() < 0.5):
                inner, c = c, inner
            if inner < leaf_count:
                continue
            a, b = children[inner]
            if random() < 0.5:
                a, b = b, a
            new_indices = (indices[a] | indices[c]) & (indices[b] | indices[node])
            old_cost = (
                entry_counts[(indices[a] | indices[b]).bit_count()]
                + entry_counts[(indices[inner] | indices[c]).bit_count()]
                + WRITE_COST * entry_counts[indices[inner].bit_count()]
            )
            new_cost = (
                entry_counts[(indices[a] | indices[c]).bit_count()]
                + entry_counts[(new_indices | indices[b]).bit_count()]
                + WRITE_COST * entry_counts[new_indices.bit_count()]
            )
            if new_cost <= old_cost or new_cost * random() ** temperature < old_cost:
                children[node], children[inner], indices[inner] = (inner, b), (a, c), new_indices

    def to_order(self) -> Order:
        """The products in depth-first order, which holds few intermediate tensors at once."""
        products, stack = [], [len(self._children) - 1]
        while stack:
            if (node := stack.pop()) >= self._leaf_count:
                products.append(node)
                stack += self._children[node]
        numbers, path = list(range(len(self._children))), []
        for number, node in enumerate(reversed(products), self._leaf_count):
            left, right = self._children[node]
            numbers[node] = number
            path.append((numbers[left], numbers[right]))
        return Order(self.compute_cost(), path)
