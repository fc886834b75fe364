"""Converting vectors to wide floats, and comparing them."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from wirework.semantics.backends.backend import Backend
from wirework.semantics.backends.libraries import to_numpy
from wirework.semantics.backends.validation import to_array
from wirework.support.errors import WireworkError

_WIDE_DTYPES = tuple(map(np.dtype, ["float64", "float32", "complex128"]))


def to_floats(values: object) -> np.ndarray:
    """Any array as numpy's, with a dtype wide enough for sums of products."""
    array = to_numpy(to_array(values))
    if array.dtype in _WIDE_DTYPES:
        return array
    return np.asarray(Backend(_widen_dtype(array.dtype)).convert(array))


def to_sparse_floats(matrix: Any) -> Any:
    """A scipy sparse matrix as a CSR array of floats, with duplicate entries summed."""
    if matrix.format == "csr" and matrix.dtype in _WIDE_DTYPES and matrix.has_canonical_format:
        return sparse.csr_array(matrix)
    entries = matrix.tocoo()
    values = entries.data.astype(_widen_dtype(entries.dtype))
    return sparse.csr_array((values, entries.coords), entries.shape)


def _widen_dtype(dtype: np.dtype) -> np.dtype:
    return dtype if dtype in _WIDE_DTYPES else np.dtype(complex if dtype.kind == "c" else float)


def rescale_vector(vector: np.ndarray) -> np.ndarray:
    """`vector` with a largest entry of 1, so that no square overflows or underflows."""
    return np.asarray(vector / (np.abs(vector).max(initial=0) or 1))


def require_length(vector: ArrayLike, length: int) -> None:
    if np.shape(vector) != (length,):
        raise WireworkError(
            f"expected a vector of {length:,} entries to compare; got shape {np.shape(vector)}"
        )


def similarity(first: np.ndarray, second: np.ndarray, measure: str = "cosine") -> float:
    """The "cosine", or Lin's measure "lin": the weight on shared features, over the total weight.

    It is NaN if a vector is zero.
    """
    first, second = (np.ravel(to_floats(vector)) * np.float64(1) for vector in (first, second))
    require_length(second, len(first))
    match measure:
        case "cosine":
            first, second = rescale_vector(first), rescale_vector(second)
            numerator = np.vdot(first, second).real
            denominator = np.linalg.norm(first) * np.linalg.norm(second)
        case "lin":
            first, second = first.clip(0), second.clip(0)
            numerator = (first + second) @ ((first > 0) & (second > 0))
            denominator = first.sum() + second.sum()
        case _:
            raise WireworkError(f"the measure is 'cosine' or 'lin'; got {measure!r}")
    return float(numerator / denominator) if first.any() and second.any() else float("nan")
