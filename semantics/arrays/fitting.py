"""Factoring a dense array with tensorly."""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np
lazy from tensorly import decomposition

from wirework.semantics.backends.backend import Backend
from wirework.semantics.backends.libraries import Array, Library, get_library, to_numpy
from wirework.semantics.backends.selection import select_backend
from wirework.support.errors import WireworkError, require_integer

type Ranks = int | Sequence[int]


def fit_cp(array: Array, rank: int) -> list[Array]:
    """A matrix for each axis. The weights are multiplied into the first."""
    rank = require_integer(rank, "the rank", 1)
    weights, factors = _decompose_array("parafac", array, rank, random_state=0, init="random")
    return _convert_factors([factors[0] * weights, *factors[1:]], array)


def fit_tucker(array: Array, rank: Ranks) -> list[Array]:
    """The core, and then a matrix for each axis."""
    ranks = _require_ranks(rank)
    ranks = [ranks] * array.ndim if isinstance(ranks, int) else ranks
    if len(ranks) != array.ndim:
        raise WireworkError(f"expected a rank for each of {array.ndim} axes; got {ranks}")
    # The rank of an axis is at most its size, and at most the product of the other ranks.
    ranks = [min(axis_rank, size) for axis_rank, size in zip(ranks, array.shape)]
    ranks = [min(axis_rank, prod(ranks) // axis_rank) for axis_rank in ranks]
    core, factors = _decompose_array("tucker", array, ranks, random_state=0)
    return _convert_factors([core, *factors], array)


def fit_tensor_train(array: Array, rank: Ranks) -> list[Array]:
    return _convert_factors(_decompose_array("tensor_train", array, _require_ranks(rank)), array)


def _require_ranks(rank: Any) -> int | list[int]:
    if np.ndim(rank):
        return [require_integer(axis_rank, "a rank", 1) for axis_rank in rank]
    return require_integer(rank, "the rank", 1)


def _convert_factors(factors: Sequence[np.ndarray], original: Array) -> list[Array]:
    """The factors in the library, and on the device, of the `original` array."""
    if get_library(original) is Library.NUMPY:
        return list(factors)
    return list(map(select_backend([original]).convert, factors))


def _decompose_array(method_name: str, array: Array, rank: Ranks, **options: object) -> Any:
    try:
        decompose = getattr(decomposition, method_name)
    except ImportError:
        raise WireworkError("factoring needs tensorly: install wirework's `factor` extra") from None
    values = to_numpy(array)
    dtype = np.result_type(float if values.dtype == object else values.dtype, np.float32)
    values = Backend(dtype).convert(values)
    if not np.isfinite(values).all():
        raise WireworkError("cannot factor an array with an entry that is not finite")
    try:
        return decompose(values, rank, **options)
    except (ValueError, IndexError) as error:
        raise WireworkError(f"cannot factor at rank {rank}: {error}") from None
