"""Bounds on a contraction's entries: their bits for exactness, and their bytes for memory."""

from collections.abc import Iterable, Sequence
from math import log2

from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box

from .backends.bounds import INTEGER_BYTES, bound_entries
from .backends.libraries import Array, to_numpy
from .contraction.network import Network
from .contraction.plan import Plan
from .operands import Operands

# The bytes of sympy expression that one multiplication leaves in the result.
_EXPRESSION_BYTES = 320
# Python stores 30 bits of an integer in 4 bytes.
_BITS_PER_BYTE = 7.5


def may_round_integers(
    operands: Operands,
    network: Network,
    candidates_by_operand: Iterable[Sequence[Node]],
    stacks: Sequence[Array] = (),
) -> bool:
    """Whether the operands may all be integers, with entries too large to rule out rounding.

    The operands are one edge from each list of candidates, and one row of each stack.
    """
    exact_bits = operands.number_type.backend.exact_bits
    if exact_bits is None or not all(map(operands.number_type.is_integer, stacks)):
        return False
    integer_candidates = []
    for candidates in candidates_by_operand:
        if not operands.number_type.has_integers and isinstance(candidates[0], Box):
            return False
        integer_candidates.append(list(filter(operands.is_integer, candidates)))
        if not integer_candidates[-1]:
            return False
    bits = [bound_entries(to_numpy(stack)).bits for stack in stacks]
    for candidates in integer_candidates:
        bits.append(max(operands.bound_entries(edge).bits for edge in candidates))
    return _bound_result_bits(network, bits) >= exact_bits


def bound_entry_bytes(operands: Operands, plan: Plan, edges: Sequence[Node]) -> int:
    """The bytes of one exact entry, rounded up to limit the number of distinct plans."""
    bound_by_key = {
        key: operands.bound_entries(edge) for key, edge in {x.key: x for x in edges}.items()
    }
    bounds, network = [bound_by_key[edge.key] for edge in edges], plan.network
    byte_count = max((bound.base_bytes for bound in bounds), default=INTEGER_BYTES)
    byte_count += int(_bound_result_bits(network, [x.bits for x in bounds]) / _BITS_PER_BYTE)
    if any(bound.is_symbolic for bound in bounds):
        # An expression keeps every product that went into it.
        total_bytes = plan.operation_count * (_EXPRESSION_BYTES + 8 * len(bounds))
        byte_count += total_bytes // network.count_entries(network.output)
    return -(-byte_count // 16) * 16


def _bound_result_bits(network: Network, operand_bits: Iterable[float]) -> float:
    """The bits of any partial sum: those of one summand, and of the number of summands."""
    summed_sizes = (size for index, size in enumerate(network.sizes) if index not in network.output)
    return (sum(operand_bits) + sum(map(log2, summed_sizes))) * (1 + 1e-9)  # covers log2's rounding
