"""Upper bounds on an array's entries: their bits for exactness, and their bytes for memory."""

from math import lcm, log2
from numbers import Rational
from typing import NamedTuple

import numpy as np

# The bytes of a pointer and a Python object, without the digits of its integers.
INTEGER_BYTES, _FRACTION_BYTES, _OBJECT_BYTES = 48, 136, 256
# Past this many bits, a common denominator is bounded by the product of the denominators.
_MAX_LCM_BITS = 10_000


class EntryBound(NamedTuple):
    """Over a common denominator, an array's numerators and denominator have at most `bits` bits.

    `base_bytes` is the size of one entry without those bits.
    """

    bits: float
    base_bytes: int = INTEGER_BYTES
    is_symbolic: bool = False


def bound_entries(array: np.ndarray) -> EntryBound:
    """The bound for an array of integers or of Python objects."""
    if array.dtype != object:
        return EntryBound(log2(max(1, int(array.max()), -int(array.min()))))
    rationals = [entry for entry in array.ravel() if isinstance(entry, Rational)]
    bits = log2(max((abs(int(entry.numerator)) or 1 for entry in rationals), default=1))
    common_denominator = 1
    for denominator in sorted({int(entry.denominator) for entry in rationals}):
        if common_denominator.bit_length() < _MAX_LCM_BITS:
            common_denominator = lcm(common_denominator, denominator)
        else:
            bits += 2 * log2(denominator)
    bits += 2 * log2(common_denominator)
    if len(rationals) < array.size:
        others = (entry for entry in array.ravel() if not isinstance(entry, Rational))
        return EntryBound(bits, _OBJECT_BYTES, any(hasattr(x, "free_symbols") for x in others))
    is_integer = all(type(entry) is int for entry in array.ravel())
    return EntryBound(bits, INTEGER_BYTES if is_integer else _FRACTION_BYTES)
