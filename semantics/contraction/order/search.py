"""Searching for a better order than the greedy one, with effort in proportion to its cost.

The search anneals in rounds of growing length. They start alternately from the cheapest of the
greedy order and some new sweeps, and from the best order so far. Effort is counted in passes of
annealing, which propose one rotation for each operand. Nothing reads a clock and the random
generator has a fixed seed, so the result is repeatable.
"""

from itertools import count
from typing import NamedTuple
lazy from random import Random

from wirework.semantics.contraction.network import Network

from .cost_model import WRITE_COST, Order
lazy from .annealing import ContractionTree
lazy from .masks import IndexMasks, count_mask_bits
lazy from .optimal import MAX_OPTIMAL_OPERAND_COUNT, find_optimal_path
lazy from .sweep import SweepGenerator

# A round may take one rotation for this much of the best cost so far, which is about half of the
# time of contracting in that order.
_COST_PER_ROTATION = 6_000
# The time in passes of setting up a round, of a sweep, and of dynamic programming.
_PASSES_PER_ROUND, _PASSES_PER_SWEEP, _PASSES_PER_OPTIMAL_SEARCH = 24, 16, 2_000
# The fixed time of a pass, which dominates on a few operands.
_ROTATIONS_PER_CALL = 12
# A rotation takes the time of one more for each this many bits in a mask.
_BITS_PER_ROTATION = 4096
_FIRST_PASS_COUNT, _FIRST_SWEEP_COUNT, _MAX_SWEEP_COUNT = 16, 2, 32
# These bound the search at any cost: the second to about two seconds, the third in memory.
_MAX_PASSES_PER_OPERAND, _MAX_ROTATION_COUNT, _MAX_TREE_BITS = 64, 3_000_000, 2**27
# The search stops once this many rounds in a row have together saved less than this percentage.
_STALLED_ROUND_COUNT, _MIN_SAVED_PERCENT = 5, 2


class _Round(NamedTuple):
    """A round of the search. One with no sweeps continues from the best order so far."""

    sweep_count: int
    pass_count: int

    @property
    def total_passes(self) -> int:
        return _PASSES_PER_ROUND + _PASSES_PER_SWEEP * self.sweep_count + self.pass_count


def _get_round(number: int) -> _Round:
    level, is_continuation = divmod(number, 2)
    if is_continuation:
        return _Round(0, 2 * _FIRST_PASS_COUNT * 2**level)
    return _Round(
        min(_MAX_SWEEP_COUNT, _FIRST_SWEEP_COUNT * 2**level), _FIRST_PASS_COUNT * 2**level
    )


_MIN_COST_PER_OPERAND = _get_round(0).total_passes * _COST_PER_ROTATION


def is_worth_searching(network: Network, greedy: Order) -> bool:
    """Whether the cost of the greedy order pays for the first round of a search."""
    min_cost = _MIN_COST_PER_OPERAND * (len(network.terms) + _ROTATIONS_PER_CALL)
    return greedy.cost >= min_cost and greedy.cost - _compute_unavoidable_cost(network) >= min_cost


def search_orders(network: Network, greedy: Order, is_memory_bound: bool = False) -> list[Order]:
    """The greedy order and others, cheapest first.

    If `is_memory_bound`, the aim is an order that fits, so the budget has a minimum.
    """
    operand_count = len(network.terms)
    if operand_count <= 2 or not any(network.terms):
        return [greedy]
    bit_count = count_mask_bits(network)
    if operand_count * bit_count > _MAX_TREE_BITS:
        return [greedy]
    rotations_per_pass = _ROTATIONS_PER_CALL + operand_count * (1 + bit_count // _BITS_PER_ROTATION)
    search = _Search(network, greedy, rotations_per_pass, is_memory_bound)
    free_passes = min(
        _MAX_PASSES_PER_OPERAND * operand_count, _MAX_ROTATION_COUNT // rotations_per_pass
    )
    for search_round in map(_get_round, count()):
        free_passes -= search_round.total_passes
        if free_passes < 0 or search.is_stalled or not search.can_afford(search_round.total_passes):
            break
        search.run_round(search_round)
    if operand_count <= MAX_OPTIMAL_OPERAND_COUNT and search.can_afford(_PASSES_PER_OPTIMAL_SEARCH):
        search.add_optimal_order()
    return sorted(search.orders, key=lambda order: order.cost)


class _Search:
    """`orders` has the greedy order, and then the result of each round."""

    def __init__(
        self, network: Network, greedy: Order, rotations_per_pass: int, is_memory_bound: bool
    ) -> None:
        self._network, self._masks = network, IndexMasks(network)
        self._sweeps, self._rng = SweepGenerator(network), Random(0)
        self._cost_per_pass = _COST_PER_ROTATION * rotations_per_pass
        self._unavoidable_cost = _compute_unavoidable_cost(network)
        self._min_budget = _PASSES_PER_OPTIMAL_SEARCH if is_memory_bound else 0
        self.orders = [greedy]

    def can_afford(self, pass_count: int) -> bool:
        avoidable_cost = min(self.orders).cost - self._unavoidable_cost
        return pass_count <= max(self._min_budget, avoidable_cost // self._cost_per_pass)

    @property
    def is_stalled(self) -> bool:
        earlier_orders = self.orders[:-_STALLED_ROUND_COUNT]
        if not earlier_orders:
            return False
        earlier_cost = min(earlier_orders).cost
        return 100 * (earlier_cost - min(self.orders).cost) < _MIN_SAVED_PERCENT * earlier_cost

    def run_round(self, search_round: _Round) -> None:
        paths = [self._sweeps.generate_path(self._rng) for _ in range(search_round.sweep_count)]
        paths.append(self.orders[0].path if paths else min(self.orders).path)
        trees = (ContractionTree(self._masks, path) for path in paths)
        tree = min(trees, key=ContractionTree.compute_cost)
        tree.anneal(search_round.pass_count, self._rng)
        self.orders.append(tree.to_order())

    def add_optimal_order(self) -> None:
        self.orders.append(
            ContractionTree(self._masks, find_optimal_path(self._network)).to_order()
        )


def _compute_unavoidable_cost(network: Network) -> int:
    """Any order reads each operand and writes the output."""
    output_cost = WRITE_COST * network.count_entries(network.output)
    return output_cost + sum(map(network.count_entries, network.terms))
