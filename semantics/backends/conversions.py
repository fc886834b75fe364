"""Caching converted arrays, so that a change in place to the original is still seen."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .backend import Backend
from .bounds import EntryBound, bound_entries
from .libraries import Array


@dataclass(frozen=True)
class _Conversion:
    snapshot: np.ndarray
    result: np.ndarray

    @cached_property
    def bound(self) -> EntryBound:
        return bound_entries(self.result)


class ConversionCache:
    """Each conversion is reused while its original equals the snapshot taken with it."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._conversions: dict[Hashable, _Conversion] = {}

    def convert(self, key: Hashable, original: Array) -> Array:
        cached = self._conversions.get(key)
        if cached and np.array_equal(cached.snapshot, original):
            return cached.result
        result = self._backend.convert(original)
        # torch and JAX convert at each use, so that the current gradient context applies.
        if result is not original and type(result) is type(original) is np.ndarray:
            self._conversions[key] = _Conversion(original.copy(), result)
        return result

    def get_bound(self, key: Hashable, original: Array) -> EntryBound:
        """The bound on the converted entries."""
        result, cached = self.convert(key, original), self._conversions.get(key)
        return cached.bound if cached else bound_entries(result)
