"""Planning a network: apply words to their arguments, order what remains, and slice if needed."""

from collections.abc import Set
from functools import lru_cache

from .network import Network, Path, Term, renumber_indices
from .order.application import find_application_path
from .plan import Plan, Select
from .vector_products import build_vector_products
lazy from .builder import build_plan
lazy from .order.greedy import find_greedy_order
lazy from .order.search import is_worth_searching, search_orders
lazy from .simplification import simplify_network
lazy from .slicing import fit_plan

# A word with more entries is left to the general strategies, as its order matters more.
_MAX_APPLIED_ENTRIES = 2**18


def plan_network(network: Network, max_entries: int, copied_operands: Set[int]) -> Plan:
    """A plan that holds at most `max_entries` entries at once, or the best found if none does.

    A product must copy the `copied_operands`, for their layout or their dtype.
    """
    # Applying a word holds at most a copy of it, a smaller result, and a vector on each index.
    max_word_entries = min(_MAX_APPLIED_ENTRIES, max_entries // 2 - sum(network.sizes))
    path = find_application_path(network, max_word_entries)
    plan, terms, held_entries = build_vector_products(network, path, copied_operands)
    # Each product eliminates one operand and one index. If one of each is left, it is the result.
    is_one_vector_left = len(network.terms) == len(network.sizes) == len(path) + 1
    if path and is_one_vector_left and len(network.output) == 1:
        return plan
    return _append_remainder(plan, path, terms, held_entries, max_entries)


def _append_remainder(
    plan: Plan, path: Path, terms: list[Term], held_entries: int, max_entries: int
) -> Plan:
    """`plan`, which follows `path`, and then the steps for the tensors that the path leaves."""
    network, copied_operands = plan.network, plan.copied_operands
    used_operands = {operand for pair in path for operand in pair}
    operands = [operand for operand in range(len(terms)) if operand not in used_operands]
    summed_indices = {terms[vector][0] for _, vector in path}
    # The remainder is renumbered, so that sentences with like remainders share one plan.
    remainder = renumber_indices(
        [terms[operand] for operand in operands],
        network.output,
        {index: size for index, size in enumerate(network.sizes) if index not in summed_indices},
    )
    copied_terms = [
        term for operand, term in zip(operands, remainder.terms) if operand in copied_operands
    ]
    remainder_plan = _plan_remainder(remainder, max_entries - held_entries, tuple(copied_terms))
    return Plan(
        network,
        [*plan.steps, Select(operands), *remainder_plan.steps],
        plan.operation_count + remainder_plan.operation_count,
        max(plan.peak_entries, held_entries + remainder_plan.peak_entries),
        copied_operands,
    )


@lru_cache(maxsize=4096)
def _plan_remainder(network: Network, max_entries: int, copied_terms: tuple[Term, ...]) -> Plan:
    return fit_plan(find_unsliced_plan(network, max_entries), max_entries, copied_terms)


@lru_cache(maxsize=4096)
def find_unsliced_plan(network: Network, max_entries: int) -> Plan:
    """The cheapest plan found that fits in `max_entries`, or else the one with the lowest peak."""
    simplification = simplify_network(network)
    simplified = simplification.network
    greedy = find_greedy_order(simplified)
    if network.count_entries(network.output) > max_entries:  # so no order fits
        return build_plan(simplification, greedy.path)
    is_cheap = not is_worth_searching(simplified, greedy)
    if is_cheap:
        plan = build_plan(simplification, greedy.path)
        if plan.peak_entries <= max_entries:
            return plan
    plans = []
    for order in search_orders(simplified, greedy, is_memory_bound=is_cheap):
        plans.append(build_plan(simplification, order.path))
        if plans[-1].peak_entries <= max_entries:
            return plans[-1]
    return min(plans, key=lambda plan: plan.peak_entries)
