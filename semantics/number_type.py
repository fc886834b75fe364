"""The number type that a model computes in."""

from collections.abc import Hashable, Iterable
from typing import Self

import numpy as np

from .backends.backend import Backend, ExactBackend
from .backends.libraries import Array, DType, Library, get_kind, get_library, is_contiguous
from .backends.selection import select_backend


class NumberType:
    """A `backend`, with what follows from it and from the dtypes and layouts of a model's arrays.

    `samples` has one array for each combination of the properties that matter, and `dtype` is the
    one that was requested, or None. If the model `has_source`, that generates arrays in float64.
    """

    def __init__(
        self, backend: Backend, samples: list[Array], dtype: DType, has_source: bool
    ) -> None:
        self.backend, self.samples = backend, samples
        self._dtype, self._has_source = dtype, has_source
        self.is_exact = isinstance(backend, ExactBackend)
        self.has_integers = backend.kind in "iu" or any(map(self.is_integer, samples))
        self.widest_dtype = self._narrowest_dtype = backend.dtype
        if backend.dtype is None:
            dtypes = {_to_inexact_dtype(array.dtype) for array in samples}
            dtypes |= {np.dtype(float)} if has_source or not dtypes else set()
            self.widest_dtype = np.result_type(*dtypes)
            self._narrowest_dtype = min(dtypes, key=lambda x: (x.kind == "c", x.itemsize))
        self.has_converted_arrays = not all(map(backend.is_converted, samples))
        self.has_copied_arrays = any(map(self.is_copied, samples))

    @classmethod
    def from_arrays(cls, arrays: Iterable[Array], dtype: DType, has_source: bool) -> Self:
        """The number type that `dtype` names, or with none, the one that holds the `arrays`."""
        samples = list({_classify_array(array): array for array in arrays}.values())
        return cls(select_backend(samples, dtype), samples, dtype, has_source)

    def replace_backend(self, backend: Backend, extra_arrays: Iterable[Array] = ()) -> Self:
        return type(self)(backend, [*self.samples, *extra_arrays], self._dtype, self._has_source)

    def promote_backend(self, extra_arrays: Iterable[Array]) -> Backend:
        """The backend for the model's arrays together with `extra_arrays`."""
        return select_backend([*self.samples, *extra_arrays], self._dtype)

    def is_integer(self, array: Array) -> bool:
        """Whether the entries of `array` are integers, as given or in the backend's dtype."""
        return self.backend.kind in "iu" or get_kind(array.dtype) in "biu"

    def is_copied(self, array: Array) -> bool:
        """Whether a product may have to copy `array`, to reorder it or to widen it."""
        if array.ndim < 2 or get_library(array) is not self.backend.library:
            return False
        if self.backend.dtype is None and _to_inexact_dtype(array.dtype) != self.widest_dtype:
            return True
        return not is_contiguous(array)

    def convert_fixed_array(self, array: np.ndarray) -> Array:
        """A node's fixed tensor, in a dtype that makes no product less exact or wider."""
        if self.backend.dtype is not None:
            return self.backend.convert(array)
        values = array.astype(complex)
        if values.imag.any():
            return values.astype(np.result_type(self._narrowest_dtype, 1j))
        return values.real.astype(self._narrowest_dtype)


def _to_inexact_dtype(dtype: DType) -> np.dtype:
    """The dtype in which a model with no `dtype` computes an array of this one."""
    is_inexact = isinstance(dtype, np.dtype) and dtype.kind in "fc"
    return np.result_type(dtype) if is_inexact else np.dtype(float)


def _classify_array(array: Array) -> Hashable:
    if type(array) is np.ndarray:
        return array.dtype, array.ndim < 2, array.flags.c_contiguous
    library = get_library(array)
    device = array.device if library is Library.TORCH else None
    return library._value_, array.dtype, array.ndim < 2, is_contiguous(array), device
