"""Word spaces: a vector for each word, sparse as counted or dense as reduced."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
lazy from sklearn.decomposition import NMF
lazy from sklearn.utils.extmath import randomized_svd

from wirework.diagrams.nodes import Word
from wirework.diagrams.types import Ty
from wirework.semantics import Model
from wirework.semantics.model import DEFAULT_MEMORY_BYTES
from wirework.support.errors import WireworkError, format_suggestions

from .arrays import require_length, rescale_vector, similarity, to_floats, to_sparse_floats
from .extras import require_package
from .weighting import apply_weighting

N, S = Ty("N"), Ty("S")


class Space:
    """`vectors` has a row for each of the `words`. For counts, `columns` names the contexts."""

    def __init__(self, words: Sequence[str], vectors: Any, columns: Sequence[str] = ()) -> None:
        self.words, self.columns = list(words), list(columns)
        self.vectors: Any = (
            to_sparse_floats(vectors) if sparse.issparse(vectors) else to_floats(vectors)
        )
        self._row_indices = {word: index for index, word in enumerate(self.words)}
        if (
            self.vectors.ndim != 2
            or not len(self._row_indices) == len(words) == self.vectors.shape[0]
        ):
            raise WireworkError("a space needs distinct words, and a matrix with a row for each")

    @property
    def dim(self) -> int:
        return int(self.vectors.shape[1])

    def __contains__(self, word: str) -> bool:
        return (
            word in self._row_indices
            or unicodedata.normalize("NFC", str(word)) in self._row_indices
        )

    def get_row_index(self, word: str) -> int:
        if word in self._row_indices:
            return self._row_indices[word]
        if word not in self:
            raise WireworkError(
                f"the space has no word {word!r}{format_suggestions(word, self.words)}"
            )
        return self._row_indices[unicodedata.normalize("NFC", word)]

    def __getitem__(self, word: str) -> np.ndarray:
        vector: np.ndarray = self.get_vectors([word])[0]
        return vector

    def get_vectors(self, words: Sequence[str]) -> np.ndarray:
        """The vectors of `words`, as a dense matrix."""
        if 8 * len(words) * self.dim > DEFAULT_MEMORY_BYTES:
            raise WireworkError(
                f"{len(words):,} dense vectors of {self.dim:,} are too large; reduce the space"
            )
        selected_rows = self.vectors[[self.get_row_index(word) for word in words]]
        return np.asarray(
            selected_rows.toarray() if sparse.issparse(selected_rows) else selected_rows
        )

    def frequent(self, least: float = 0, contexts: int | None = None) -> Space:
        """The words whose counts sum to `least` or more, on the most frequent `contexts`."""
        rows = np.flatnonzero(self.vectors.sum(axis=1) >= least)
        columns = np.sort(np.argsort(-self.vectors.sum(axis=0), kind="stable")[:contexts])
        names = [self.columns[index] for index in columns] if self.columns else ()
        return Space([self.words[index] for index in rows], self.vectors[rows][:, columns], names)

    def weighted(self, weighting: str = "ppmi", smoothing: float = 1) -> Space:
        """Counts as "pmi", "ppmi" or "log-likelihood" (Dunning's G²). An unseen pair stays 0.

        For PMI, contexts' counts are raised to the power `smoothing`. A value below 1 lowers the
        weight of rare contexts.
        """
        return Space(self.words, apply_weighting(self.vectors, weighting, smoothing), self.columns)

    def svd(self, dim: int, power: float = 1, seed: int = 0) -> Space:
        """The first `dim` singular directions, each scaled by its value to this `power`."""
        self._require_rank(dim)
        require_package("sklearn")
        left_vectors, singular_values, _ = randomized_svd(
            self.vectors * 1.0, dim, random_state=seed
        )
        return Space(self.words, left_vectors * singular_values**power)

    def nmf(self, dim: int, seed: int = 0) -> Space:
        """Non-negative vectors, by factoring under the Kullback-Leibler divergence."""
        self._require_rank(dim)
        if self.vectors.min() < 0:
            raise WireworkError("NMF needs entries from 0 up, such as positive PMI")
        options = {"solver": "mu", "beta_loss": "kullback-leibler", "tol": 0, "max_iter": 60}
        require_package("sklearn")
        estimator = NMF(dim, init="nndsvda", random_state=seed, **options)
        return Space(self.words, estimator.fit_transform(self.vectors * 1.0))

    def _require_rank(self, dim: int) -> None:
        if not 0 < dim <= min(self.vectors.shape):
            raise WireworkError(
                f"the dimension must be 1 to {min(self.vectors.shape):,} here; got {dim}"
            )

    @cached_property
    def _norms(self) -> np.ndarray:
        magnitudes = abs(self.vectors)
        # Scaled to a largest entry of 1, so that no square overflows.
        max_magnitude = (magnitudes.max() if magnitudes.size else 0) or 1
        magnitudes /= max_magnitude
        return np.asarray(max_magnitude * np.sqrt((magnitudes**2).sum(axis=1)))

    def normalised(self) -> Space:
        """Each vector scaled to length 1, except a zero vector."""
        scale = 1 / np.where(self._norms, self._norms, 1)
        return Space(self.words, self.vectors * scale[:, None], self.columns)

    def similarity(self, first: str, second: str, measure: str = "cosine") -> float:
        return similarity(self[first], self[second], measure)

    def neighbours(self, target: str | np.ndarray, count: int = 10) -> list[tuple[str, float]]:
        """The words nearest to a word or a vector by cosine, with their cosines."""
        vector = self[target] if isinstance(target, str) else to_floats(target)
        require_length(vector, self.dim)
        vector = rescale_vector(vector)
        scale = self._norms * np.linalg.norm(vector)
        dot_products = (self.vectors @ vector.conj()).real
        cosines = np.where(scale, dot_products / np.where(scale, scale, 1), -np.inf)
        if isinstance(target, str):
            cosines[self.get_row_index(target)] = -np.inf
        nearest_indices = np.argsort(-cosines, kind="stable")[:count]
        return [
            (self.words[index], float(cosines[index]))
            for index in nearest_indices
            if cosines[index] > -np.inf
        ]

    def model(self, tensors: Mapping[Any, Any] | None = None, sentence: int | None = None) -> Model:
        """A model with each word as a vector of type `N`, and the arrays in `tensors`."""
        vectors = self.get_vectors(self.words) if sparse.issparse(self.vectors) else self.vectors
        arrays = {Word(word, N): vector for word, vector in zip(self.words, vectors)}
        return Model({N: self.dim, S: sentence or self.dim}, {**arrays, **(tensors or {})})

    @staticmethod
    def from_model(model: Model) -> Space:
        """The vectors among a model's arrays."""
        vectors = {str(key): x for key, x in model.arrays.items() if len(x.shape) == 1}
        if len({x.shape for x in vectors.values()}) != 1:
            raise WireworkError("the model must have word vectors, all of one length")
        return Space(list(vectors), np.array(list(map(to_floats, vectors.values()))))

    def __repr__(self) -> str:
        return f"<Space of {len(self.words):,} words in {self.dim:,} dimensions>"
