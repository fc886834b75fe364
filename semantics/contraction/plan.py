"""A plan: the list of steps that evaluates a network. It depends on shapes alone.

The steps act on a list of arrays, which starts as the network's operands. A product releases its
two operands and appends its result. After the last step, the last array is the network's value.
An array always has its entries in the order of its term, but each step reshapes what it reads.
"""

from collections.abc import Sequence, Set
from typing import NamedTuple

from .network import Network, Shape


class View(NamedTuple):
    """How to read an array: permute the axes of `full_shape` if there is a `permutation`, reshape
    to `shape`, and transpose that matrix if `is_transposed`. Only a permutation copies."""

    full_shape: Shape
    permutation: tuple[int, ...] | None
    shape: Shape
    is_transposed: bool = False


class VectorProduct(NamedTuple):
    """Append the contraction of a vector with the first or the last axis of a tensor.

    The result is flat. If `is_matrix`, the tensor's array has two axes and needs no reshaping.
    """

    tensor: int
    vector: int
    is_last_axis: bool
    is_matrix: bool


class Product(NamedTuple):
    """Append the matrix product, or else the entrywise product, of views of two arrays."""

    left: int
    right: int
    left_view: View
    right_view: View
    is_matmul: bool
    result_shape: Shape


class Select(NamedTuple):
    """Keep only these arrays, and renumber them from 0."""

    operands: Sequence[int]


class Diagonal(NamedTuple):
    """Replace an operand by its diagonal on each pair of axes in turn, reshaped to `shape`."""

    operand: int
    axis_pairs: Sequence[tuple[int, int]]
    shape: Shape


class Ones(NamedTuple):
    """Append a vector of ones. A product with it sums an index."""

    size: int


class Slice(NamedTuple):
    """Append the value of the whole network, evaluated on each half of one index.

    The two values are concatenated if that index is in the output, and are added if it is not.
    """

    sliced_index: int
    halves: tuple[Plan, Plan]


class Arrange(NamedTuple):
    """Replace the last array by a view of it, or by a copy. With no array, append the scalar 1."""

    view: View
    is_copy: bool


class Broadcast(NamedTuple):
    """Broadcast the last array to `shape`, with zeros off the diagonal of each pair of axes."""

    shape: Shape
    axis_pairs: Sequence[tuple[int, int]]


type Step = VectorProduct | Product | Select | Diagonal | Ones | Slice | Arrange | Broadcast


class Plan(NamedTuple):
    """The steps that evaluate `network`. Plans are compared by identity.

    `operation_count` counts multiplications, and `peak_entries` the most entries held at once
    beyond the operands. A product must copy the `copied_operands`, for their layout or dtype.
    """

    network: Network
    steps: Sequence[Step]
    operation_count: int
    peak_entries: int
    copied_operands: Set[int] = frozenset()

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def __hash__(self) -> int:
        return id(self)

    @property
    def is_sliced(self) -> bool:
        return isinstance(self.steps[-1], Slice)

    @property
    def products(self) -> list[Product]:
        return [step for step in self.steps if isinstance(step, Product)]
