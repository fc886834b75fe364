"""Sets of indices as bit masks, whose population count gives the size of a tensor."""

from collections.abc import Iterable
from math import log2

from wirework.semantics.contraction.network import Network

# The most bits for an index of the smallest size, and the relative error in a logarithm to aim at.
_MAX_SMALLEST_WIDTH, _TOLERANCE = 32, 0.01
# Estimates saturate at this power of two, so that their sums stay finite.
_MAX_LOG_ENTRIES = 960


class IndexMasks:
    """The masks of a network's `terms` and `output`.

    An index has bits in proportion to the logarithm of its size, so a tensor with the indices
    `mask` has about `estimated_entries[mask.bit_count()]` entries.
    """

    def __init__(self, network: Network) -> None:
        log_per_bit, widths = _choose_widths(network)
        # For each size, the lowest bit of each index of that size.
        self._lowest_bits = dict.fromkeys(widths, 0)
        index_masks, bit_count = [], 0
        for size in network.sizes:
            index_masks.append((1 << widths[size]) - 1 << bit_count)
            self._lowest_bits[size] |= 1 << bit_count
            bit_count += widths[size]
        self.terms = [sum(map(index_masks.__getitem__, term)) for term in network.terms]
        self.output = sum(map(index_masks.__getitem__, network.output))
        finite_count = min(bit_count, int(_MAX_LOG_ENTRIES / log_per_bit))
        self.estimated_entries = [2 ** (log_per_bit * bits) for bits in range(finite_count + 1)]
        self.estimated_entries += self.estimated_entries[-1:] * (bit_count - finite_count)

    def count_entries(self, masks: Iterable[int]) -> int:
        """The exact total of the entries of tensors with these indices."""
        total = 0
        for mask in masks:
            entry_count = 1
            for size, lowest_bits in self._lowest_bits.items():
                entry_count *= size ** (mask & lowest_bits).bit_count()
            total += entry_count
        return total


def count_mask_bits(network: Network) -> int:
    """The length of the longest mask that `IndexMasks` would create."""
    _, widths = _choose_widths(network)
    return sum([widths[size] for size in network.sizes])


def _choose_widths(network: Network) -> tuple[float, dict[int, int]]:
    """The log2 that one bit stands for, and the bits of an index of each size.

    The unit is the largest that divides each logarithm within the tolerance, or else a small one.
    """
    sizes = sorted(set(network.sizes))
    logs = [log2(size) for size in sizes if size > 1]
    for smallest_width in range(1, _MAX_SMALLEST_WIDTH + 1):
        unit = logs[0] / smallest_width
        if all(abs(round(log / unit) * unit - log) <= _TOLERANCE * log for log in logs):
            break
    return unit, {size: round(log2(size) / unit) for size in sizes}
