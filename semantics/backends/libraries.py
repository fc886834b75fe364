"""The array libraries. Identifying an array's library imports neither torch nor JAX."""

from enum import Enum
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
lazy import jax
lazy import torch

from wirework.support.errors import WireworkError

# An array or a dtype of numpy, torch or JAX. The three have no common static type.
type Array = Any
type DType = Any


class Library(Enum):
    """An array library. The value is the module of its array API namespace."""

    # numpy implements the standard itself, and its wrapper takes 0.1 s more to import.
    NUMPY = "numpy"
    TORCH = "array_api_compat.torch"
    JAX = "jax.numpy"


@cache
def load_namespace(module_name: str) -> Any:
    return import_module(module_name)


def get_library(array: Array) -> Library:
    """The library that `array` belongs to. Lists and scalars count as numpy's."""
    if type(array) is np.ndarray:
        return Library.NUMPY
    if hasattr(array, "requires_grad"):
        return Library.TORCH
    return Library.JAX if type(array).__module__.startswith("jax") else Library.NUMPY


def is_traced(array: Array) -> bool:
    """Whether torch's autograd or a JAX transformation is recording operations on `array`."""
    match get_library(array):
        case Library.TORCH:
            return bool(array.requires_grad) and torch.is_grad_enabled()
        case Library.JAX:
            return isinstance(array, jax.core.Tracer)
        case Library.NUMPY:
            return False


def is_contiguous(array: Array) -> bool:
    """Whether `array` is in C order, so that reshaping it never copies it."""
    match get_library(array):
        case Library.NUMPY:
            return bool(array.flags.c_contiguous)
        case Library.TORCH:
            return bool(array.is_contiguous())
        case Library.JAX:
            return True


def copy_array(array: Array) -> Array:
    """A differentiable copy in C order. The array API guarantees neither property."""
    match get_library(array):
        case Library.NUMPY:
            return np.array(array, order="C")
        case Library.TORCH:
            return array.clone(memory_format=torch.contiguous_format)
        case Library.JAX:
            return array  # JAX arrays are immutable


def take_rows(array: Array, rows: np.ndarray) -> Array:
    """`array[rows]`. The standard's `take` copies all of a strided numpy array, and its torch
    wrapper doubles the time of a small selection."""
    if get_library(array) is Library.TORCH:
        return array.index_select(0, torch.as_tensor(rows, device=array.device))
    return array[rows]


def get_kind(dtype: DType) -> str:
    """numpy's kind character for a dtype of any library. bfloat16 and float8 are "f"."""
    if isinstance(dtype, np.dtype):
        # Reading `name` is slow, so it is read only for a dtype that numpy does not define.
        return "f" if dtype.kind not in "biufcO" and "float" in dtype.name else dtype.kind
    return "c" if dtype.is_complex else "f" if dtype.is_floating_point else "i"


def to_numpy_dtype(dtype: DType) -> np.dtype:
    """The numpy dtype of the same name as a torch or JAX one. bfloat16 and float8 give float32."""
    name = str(dtype).removeprefix("torch.")
    return np.dtype("float32" if name.startswith(("bfloat", "float8")) else name)


def to_numpy(array: Array) -> np.ndarray:
    """The values of `array`, with no gradient. Floats that numpy lacks become float32."""
    if get_library(array) is Library.TORCH:
        if array.is_meta:
            raise WireworkError("a tensor on the meta device has no values")
        if array.is_floating_point() and array.itemsize < 4 and array.dtype != torch.float16:
            array = array.float()
        array = array.numpy(force=True)
    elif is_traced(array):
        raise WireworkError("a traced JAX array has no values; use floats inside a transformation")
    result = np.asarray(array)
    is_foreign_float = result.dtype.kind != "f" and get_kind(result.dtype) == "f"
    return result.astype(np.float32) if is_foreign_float else result
