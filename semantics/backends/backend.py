"""The arithmetic that plans run in.

One class serves numpy, torch and JAX through the array API standard, and a subclass serves exact
entries. Beyond the standard, an array needs only its `reshape` and `conj` methods.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from operator import matmul
from typing import Any

import numpy as np

from wirework.support.errors import WireworkError

from .libraries import (
    Array,
    DType,
    Library,
    get_kind,
    get_library,
    is_traced,
    load_namespace,
    to_numpy,
    to_numpy_dtype,
)

# float64 represents every integer of at most this many bits.
FLOAT64_INTEGER_BITS = 53


@dataclass(frozen=True)
class Backend:
    """Arithmetic in one library, in one dtype and on one device.

    Only numpy may have no `dtype`: floats then keep theirs, and integers become float64.
    `exact_bits` is the size up to which integer arithmetic in this dtype is exact. It is None
    where integers need no check: the arithmetic is exact at any size, or the user chose floats.
    """

    dtype: DType = None
    exact_bits: int | None = None
    library: Library = Library.NUMPY
    device: object = None
    multiply_vector: Callable[[Array, Array], Array] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        # For a small numpy matrix and a vector, `dot` is faster than `@`.
        product = np.ndarray.dot if self.library is Library.NUMPY else matmul
        object.__setattr__(self, "multiply_vector", product)

    @property
    def xp(self) -> Any:
        """The library's array API namespace."""
        return load_namespace(self.library._value_)

    @property
    def kind(self) -> str:
        """numpy's kind character for the dtype."""
        return "f" if self.dtype is None else get_kind(self.dtype)

    def is_converted(self, array: Array) -> bool:
        """Whether `convert` returns `array` itself."""
        if get_library(array) is not self.library:
            return False
        return bool(array.dtype.kind in "fc" if self.dtype is None else array.dtype == self.dtype)

    def convert(self, array: Array) -> Array:
        """`array` in this backend. Floats may be rounded; any other change of value is an error."""
        if self.dtype is None:
            return array if array.dtype.kind in "fc" else array.astype(np.float64)
        if self.library is Library.NUMPY:
            return _cast_checked(array, self.dtype)
        if get_library(array) is self.library:
            if array.dtype == self.dtype:
                return array
            # torch and JAX cast without any check, so they do only the casts that need none.
            if self.kind == "c" or (self.kind == "f" and get_kind(array.dtype) != "c"):
                return self.xp.astype(array, self.dtype)
            if is_traced(array):
                raise WireworkError(
                    f"converting it to the dtype {self.dtype} would lose its gradient"
                )
        values = _cast_checked(to_numpy(array), to_numpy_dtype(self.dtype))
        # torch rejects negative strides and read-only arrays, which a copy does not have.
        return self.xp.asarray(np.array(values, order="C"), dtype=self.dtype, device=self.device)

    def convert_integers(self, array: np.ndarray) -> Array:
        """An exact integer result in this dtype. With no dtype, large integers stay as they are."""
        if self.dtype is None:
            fits_float64 = all(abs(entry) <= 2**FLOAT64_INTEGER_BITS for entry in array.ravel())
            return array.astype(float) if fits_float64 else array
        with suppress(WireworkError):
            result = self.convert(array)
            if to_numpy(result).ravel().tolist() == array.ravel().tolist():
                return result
        raise WireworkError(
            f"the integer result does not fit the dtype {self.dtype}; "
            "use numpy arrays with dtype=int, or choose a float dtype"
        )

    def create_ones(self, shape: tuple[int, ...], operands: Sequence[Array]) -> Array:
        """Ones that do not widen the dtype of a product of the `operands`."""
        dtype = operands[0].dtype if self.dtype is None and operands else self.dtype
        return self.xp.ones(shape, dtype=dtype, device=self.device)

    def take_diagonal(self, array: Array, first_axis: int, second_axis: int) -> Array:
        """The diagonal of two axes, as the last axis."""
        xp = self.xp
        return xp.linalg.diagonal(xp.moveaxis(array, (first_axis, second_axis), (-2, -1)))

    def concatenate_rows(self, parts: Sequence[Array]) -> Array:
        """The `parts` joined along their first axis. A single part is not copied."""
        return parts[0] if len(parts) == 1 else self.xp.concat(parts)

    def apply_dagger(self, stack: Array, input_axis_count: int) -> Array:
        """The conjugate transpose of each array of a stack."""
        axes = range(1, stack.ndim)
        permutation = 0, *axes[input_axis_count:], *axes[:input_axis_count]
        return self.xp.permute_dims(stack, permutation).conj()

    def apply_mask(self, array: Array, mask: np.ndarray) -> Array:
        """`array` broadcast to the shape of `mask`, with zeros wherever `mask` is false."""
        xp = self.xp
        zero = xp.zeros((), dtype=array.dtype, device=self.device)
        return xp.where(xp.asarray(mask, device=self.device), array, zero)


@dataclass(frozen=True)
class Magnitudes(Backend):
    """Absolute values in float64. A diagram's value on them bounds its partial sums."""

    dtype: DType = field(default=np.dtype(float))

    def is_converted(self, array: Array) -> bool:
        return False

    def convert(self, array: Array) -> Array:
        return np.asarray(np.abs(_cast_checked(to_numpy(array), np.dtype(complex))))


@dataclass(frozen=True)
class ExactBackend(Backend):
    """Python objects in numpy arrays: integers of any size, fractions and sympy expressions.

    Entries are converted to `entry_type`, unless that is `object`.
    """

    dtype: DType = field(default=np.dtype(object))
    entry_type: type = object

    def is_converted(self, array: Array) -> bool:
        return False

    def convert(self, array: Array) -> Array:
        array = to_numpy(array)
        if array.dtype.kind == "f" and array.itemsize < 8:
            array = array.astype(str).astype(float)  # so that each entry still prints the same
        return np.asarray(np.frompyfunc(self._convert_entry, 1, 1)(array), dtype=object)

    def _convert_entry(self, entry: Any) -> object:
        entry = entry.item() if isinstance(entry, np.generic) else entry
        if getattr(entry, "is_commutative", True) is False:
            raise WireworkError(f"{entry} is not commutative; a diagram does not order its factors")
        if self.entry_type is object:
            return int(entry) if isinstance(entry, bool) else entry
        try:
            # A float is read as the decimal that it prints as, so that 0.1 is one tenth.
            fraction = Fraction(str(entry)) if isinstance(entry, float) else Fraction(entry)
        except TypeError, ValueError:
            raise WireworkError(f"{entry} is not a rational number") from None
        if self.entry_type is int and fraction.denominator != 1:
            raise WireworkError(f"{entry} is not an integer; use dtype=Fraction")
        return self.entry_type(fraction)


def _cast_checked(array: np.ndarray, dtype: np.dtype) -> np.ndarray:
    if dtype.kind == "b" or np.can_cast(array.dtype, dtype):
        return array.astype(dtype, copy=False)
    with (
        suppress(TypeError, ValueError, ArithmeticError),
        np.errstate(over="raise", invalid="ignore"),
    ):
        if array.dtype.kind != "c" or dtype.kind == "c":
            result = array.astype(dtype)
        elif not array.imag.any():
            result = array.real.astype(dtype)
        else:
            raise ValueError("the imaginary part is not zero")
        if dtype.kind in "fc" or np.array_equal(result, array):
            return result
    raise WireworkError(f"its entries do not fit the dtype {dtype}")
