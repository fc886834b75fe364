"""Cutting a plan into stages, wherever its contraction narrows to a vector.

An adjective on its noun is a stage, and so is a verb on its arguments. A stage's network has one
numbering whatever plan it is from, so that like stages of different sentences can run together.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wirework.semantics.contraction.network import Network, Term, renumber_indices
from wirework.semantics.contraction.plan import Ones, Plan, Product, Select, VectorProduct

# An array with at most this many entries is cheaper to stack for each row than to sort rows by.
MAX_STACKED_ENTRIES = 512
# The size of the batch index for the purpose of choosing an order.
_NOMINAL_BATCH_SIZE = 2


class Kernel(NamedTuple):
    """A network over a batch of rows.

    Its first `shared_count` operands are large, and are the same in each row. The others have the
    batch index first, as the output has. If all the inputs are large, one more operand of ones
    carries the batch index.
    """

    network: Network
    shared_count: int


class Stage(NamedTuple):
    """A kernel and its `inputs`, which number the plan's operands and then the earlier stages."""

    kernel: Kernel
    inputs: tuple[int, ...]


class _Group(NamedTuple):
    """The inputs that a product so far combines, and their axis count on each open index."""

    inputs: list[int]
    open_indices: dict[int, int]


@lru_cache(maxsize=4096)
def split_stages(plan: Plan, is_stacked: tuple[bool, ...]) -> list[Stage]:
    """The stages of an unsliced plan. `is_stacked` marks the operands that come as stacks."""
    builder = _StageBuilder(plan.network, is_stacked)
    groups = [_Group([operand], Counter(term)) for operand, term in enumerate(plan.network.terms)]
    remaining_products = sum(isinstance(step, Product | VectorProduct) for step in plan.steps)
    for step in plan.steps:
        match step:
            case Select(operands):
                groups = [groups[operand] for operand in operands]
            case Ones():
                groups.append(_Group([], {}))
            case VectorProduct(first, second) | Product(first, second):
                remaining_products -= 1
                group = builder.merge_groups(groups[first], groups[second])
                if remaining_products and len(group.open_indices) <= 1:
                    group = builder.close_group(group)
                groups.append(group)
    builder.add_last_stage(groups[-1].inputs)
    return builder.stages


class _StageBuilder:
    """`_terms` and `_is_shared` describe each operand, and then the result of each stage."""

    def __init__(self, network: Network, is_stacked: Sequence[bool]) -> None:
        self._network, self._use_counts = network, network.count_uses()
        self._terms = list(network.terms)
        self._is_shared = [
            len(term) > 1 and network.count_entries(term) > MAX_STACKED_ENTRIES and not is_stack
            for term, is_stack in zip(network.terms, is_stacked)
        ]
        self.stages: list[Stage] = []

    def merge_groups(self, first: _Group, second: _Group) -> _Group:
        axis_counts = dict(first.open_indices)
        for index, count in second.open_indices.items():
            axis_counts[index] = axis_counts.get(index, 0) + count
        open_indices = {
            index: count
            for index, count in axis_counts.items()
            if count < self._use_counts[index] and self._network.sizes[index] > 1
        }
        return _Group(first.inputs + second.inputs, open_indices)

    def close_group(self, group: _Group) -> _Group:
        """The group as one input: the result of a new stage, if it has anything to compute."""
        result = tuple(group.open_indices)
        if [self._terms[member] for member in group.inputs] in ([], [result]):
            return group
        self._add_stage(group.inputs, result)
        return group._replace(inputs=[len(self._terms) - 1])

    def add_last_stage(self, inputs: list[int]) -> None:
        circles = [index for index, use_count in enumerate(self._use_counts) if not use_count]
        self._add_stage(inputs, self._network.output, circles)

    def _add_stage(self, inputs: list[int], result: Term, circles: Sequence[int] = ()) -> None:
        inputs = self._sort_inputs(inputs)
        shared_count = sum(self._is_shared[member] for member in inputs)
        batch_index, terms = len(self._network.sizes), [self._terms[member] for member in inputs]
        stacked_terms = [(batch_index, *term) for term in terms[shared_count:] or [()]]
        indices = [batch_index, *(index for term in terms for index in term), *result, *circles]
        sizes = {index: self._network.sizes[index] for index in indices[1:]}
        network = renumber_indices(
            terms[:shared_count] + stacked_terms,
            (batch_index, *result),
            {batch_index: _NOMINAL_BATCH_SIZE} | sizes,
        )
        kernel = Kernel(network._replace(batch_index=0), shared_count)
        self.stages.append(Stage(kernel, tuple(inputs)))
        self._terms.append(result)
        self._is_shared.append(False)

    def _sort_inputs(self, inputs: list[int]) -> list[int]:
        """The shared inputs, or else the one with most axes; then the rest, by their axis on it."""
        terms, is_shared = self._terms, self._is_shared
        inputs = sorted(inputs, key=lambda member: (not is_shared[member], -len(terms[member])))
        head_count = max(1, sum(is_shared[member] for member in inputs))
        head_term = terms[inputs[0]]

        def list_head_axes(member: int) -> list[int]:
            return [head_term.index(index) for index in terms[member] if index in head_term]

        return inputs[:head_count] + sorted(inputs[head_count:], key=list_head_axes)
