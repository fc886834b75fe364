"""Logical words as operations on subspaces, after Widdows."""

import numpy as np
lazy from scipy import linalg

from wirework.support.errors import WireworkError

from .arrays import require_length, to_floats

_TOLERANCE = 1e-9


class Subspace:
    """The span of `vectors`. `a | b` is OR, the span of both; `a & b` is AND, their intersection;
    and `~a` is NOT, the orthogonal complement.

    >>> (Subspace([1, 0, 0], [0, 1, 0]) & ~Subspace([1, 0, 0])).similarity([0, 2, 0])
    1.0
    """

    def __init__(self, *vectors: np.ndarray | list[float]) -> None:
        if len({np.shape(vector) for vector in vectors}) != 1 or np.ndim(vectors[0]) != 1:
            raise WireworkError("a subspace is spanned by one or more vectors of one length")
        columns = np.array(list(map(to_floats, vectors)), float).T
        # Orthonormal columns.
        self.basis: np.ndarray = linalg.orth(columns, _TOLERANCE)

    @property
    def dim(self) -> int:
        return int(self.basis.shape[1])

    def _build_span(self, columns: np.ndarray) -> Subspace:
        """The span of `columns`. The zero vector gives the length if there are none."""
        return Subspace(np.zeros(len(self.basis)), *columns.T)

    def _require_same_space(self, other: Subspace) -> None:
        if len(self.basis) != len(other.basis):
            raise WireworkError(
                f"cannot combine subspaces of vectors of {len(self.basis)} and {len(other.basis)}"
            )

    def __or__(self, other: Subspace) -> Subspace:
        self._require_same_space(other)
        return self._build_span(np.hstack([self.basis, other.basis]))

    def __invert__(self) -> Subspace:
        return self._build_span(linalg.svd(self.basis)[0][:, self.dim :])

    def __and__(self, other: Subspace) -> Subspace:
        self._require_same_space(other)
        # The intersection is spanned by the principal directions whose angle is 0.
        directions, cosines, _ = np.linalg.svd(self.basis.T @ other.basis, full_matrices=False)
        return self._build_span(self.basis @ directions[:, cosines > 1 - _TOLERANCE])

    def project(self, vector: np.ndarray | list[float]) -> np.ndarray:
        require_length(vector, len(self.basis))
        return np.asarray(self.basis @ (self.basis.T @ to_floats(vector)))

    def similarity(self, vector: np.ndarray | list[float]) -> float:
        """The cosine between a vector and its projection."""
        return float(np.linalg.norm(self.project(vector)) / np.linalg.norm(to_floats(vector)))


def negate(vector: np.ndarray, *excluded: np.ndarray) -> np.ndarray:
    """`vector NOT (a OR b ...)`: `vector` minus its projection on the span of `excluded`."""
    return np.asarray(to_floats(vector) - Subspace(*excluded).project(vector))
