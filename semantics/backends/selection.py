"""Selecting the backend for a collection of arrays and a requested dtype."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import log2

import numpy as np
lazy import jax
lazy import torch

from wirework.support.errors import WireworkError

from .backend import FLOAT64_INTEGER_BITS, Backend, ExactBackend
from .libraries import Array, DType, Library, get_kind, get_library, to_numpy_dtype


def select_backend(arrays: Iterable[Array], dtype: DType = None) -> Backend:
    """The backend for `dtype`, or with no `dtype`, the one that represents all the `arrays`."""
    by_library: dict[Library, list[Array]] = defaultdict(list)
    for array in arrays:
        by_library[get_library(array)].append(array)
    torch_arrays, jax_arrays = by_library[Library.TORCH], by_library[Library.JAX]
    numpy_dtypes = [array.dtype for array in by_library[Library.NUMPY]]
    has_objects = any(numpy_dtype.kind == "O" for numpy_dtype in numpy_dtypes)
    if not (torch_arrays or jax_arrays):
        return _select_numpy(has_objects, dtype)
    if torch_arrays and jax_arrays:
        raise WireworkError("a model holds torch arrays or JAX arrays, not both")
    if has_objects and dtype is None:
        raise WireworkError("exact entries would be rounded by torch or JAX; set dtype=")
    float_dtypes = [numpy_dtype for numpy_dtype in numpy_dtypes if numpy_dtype.kind in "fc"]
    if torch_arrays:
        return _select_torch(torch_arrays, float_dtypes, dtype)
    return _select_jax(jax_arrays, float_dtypes, dtype)


def _select_numpy(has_objects: bool, dtype: DType) -> Backend:
    if dtype is int or dtype is Fraction:
        return ExactBackend(entry_type=dtype)
    if dtype is None:
        return ExactBackend() if has_objects else Backend(None, FLOAT64_INTEGER_BITS)
    selected = _parse_dtype(dtype)
    return (
        ExactBackend() if selected.kind == "O" else Backend(selected, _count_integer_bits(selected))
    )


def _select_torch(tensors: list[Array], numpy_floats: list[np.dtype], dtype: DType) -> Backend:
    device, *other_devices = dict.fromkeys(tensor.device for tensor in tensors)
    if other_devices:
        raise WireworkError(f"the arrays are on several devices: {device}, {other_devices[0]}")
    if dtype is None:
        floats = [tensor.dtype for tensor in tensors if get_kind(tensor.dtype) in "fc"]
        floats += [getattr(torch, numpy_float.name, torch.float64) for numpy_float in numpy_floats]
        dtype = reduce(torch.promote_types, floats or [torch.float64])
        return Backend(dtype, 1 - round(log2(torch.finfo(dtype).eps)), Library.TORCH, device)
    if isinstance(dtype, torch.dtype):
        numpy_dtype = _parse_machine_dtype(to_numpy_dtype(dtype), "torch")
    else:
        numpy_dtype = _parse_machine_dtype(dtype, "torch")
        dtype = getattr(torch, numpy_dtype.name)
    return Backend(dtype, _count_integer_bits(numpy_dtype), Library.TORCH, device)


def _select_jax(arrays: list[Array], numpy_floats: list[np.dtype], dtype: DType) -> Backend:
    if dtype is None:
        floats = map(jax.dtypes.canonicalize_dtype, numpy_floats)
        dtype = jax.numpy.result_type(*arrays, *floats, float)
        return Backend(dtype, 1 + jax.numpy.finfo(dtype).nmant, Library.JAX)
    selected = _parse_machine_dtype(dtype, "JAX")
    if jax.dtypes.canonicalize_dtype(selected) != selected:
        raise WireworkError(f"dtype={selected} needs JAX's option jax_enable_x64")
    return Backend(selected, _count_integer_bits(selected), Library.JAX)


def _count_integer_bits(dtype: np.dtype) -> int | None:
    """The bits of an integer dtype, up to those at which a bound in float64 is itself exact."""
    if dtype.kind not in "iu":
        return None
    return min(FLOAT64_INTEGER_BITS, int(np.iinfo(dtype).max).bit_length())


def _parse_dtype(dtype: DType) -> np.dtype:
    with suppress(TypeError):
        parsed: np.dtype = np.dtype(dtype)
        if get_kind(parsed) in "biufcO":
            return parsed
    if type(dtype).__module__ == "torch":
        raise WireworkError(f"dtype={dtype} needs a torch tensor among the arrays")
    raise WireworkError(f"{dtype!r} is not a numeric dtype, nor int, Fraction or bool")


def _parse_machine_dtype(dtype: DType, library_name: str) -> np.dtype:
    """A dtype that torch and JAX can multiply matrices in: neither Boolean nor exact."""
    parsed = _parse_dtype(dtype)
    if dtype is int or parsed.kind in "bO":
        raise WireworkError(f"dtype={dtype!r} needs numpy arrays, and these are {library_name}'s")
    return parsed
