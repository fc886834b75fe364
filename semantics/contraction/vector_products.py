"""The steps for a path in which every product contracts a vector with an outer axis of a tensor.

These need no transposition and no layout, so they take a fraction of the time to build.
"""

from collections.abc import Set

from .network import Network, Path, Term
from .plan import Plan, Step, VectorProduct


def build_vector_products(
    network: Network, path: Path, copied_operands: Set[int]
) -> tuple[Plan, list[Term], int]:
    """The plan so far, the terms of its operands and products, and the entries it ends with."""
    terms, operand_count, sizes = [*network.terms], len(network.terms), network.sizes
    # The entries that the plan allocates for each array, which are none for an operand.
    allocated = [0] * operand_count
    steps: list[Step] = []
    operation_count = held_entries = peak_entries = 0
    for tensor, vector in path:
        term, (index,) = terms[tensor], terms[vector]
        is_last_axis, is_matrix = term[-1] == index, tensor < operand_count and len(term) == 2
        steps.append(VectorProduct(tensor, vector, is_last_axis, is_matrix))
        result_term = term[:-1] if is_last_axis else term[1:]
        tensor_entries = allocated[tensor] or network.count_entries(term)
        result_entries = tensor_entries // sizes[index]
        terms.append(result_term)
        allocated.append(result_entries)
        operation_count += tensor_entries
        held_entries += result_entries
        copied_entries = tensor_entries if tensor in copied_operands else 0
        if held_entries + copied_entries > peak_entries:
            peak_entries = held_entries + copied_entries
        held_entries -= allocated[tensor] + allocated[vector]
    return Plan(network, steps, operation_count, peak_entries, copied_operands), terms, held_entries
