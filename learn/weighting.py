"""Association measures that replace the co-occurrence counts of words and contexts."""

from typing import Any

import numpy as np
from scipy import sparse
lazy from scipy.special import xlogy

from wirework.support.errors import WireworkError

WEIGHTINGS = "pmi", "ppmi", "log-likelihood", "none"


def apply_weighting(counts: Any, weighting: str, smoothing: float) -> Any:
    """The sparse matrix with each nonzero entry of `counts`, dense or sparse, weighted."""
    if weighting not in WEIGHTINGS:
        raise WireworkError(f"the weighting is one of {', '.join(WEIGHTINGS)}; got {weighting!r}")
    matrix = sparse.coo_array(counts, dtype=float, copy=True)
    matrix.eliminate_zeros()
    if (matrix.data < 0).any():
        raise WireworkError("only counts can be weighted, and these have negative entries")
    match weighting:
        case "pmi":
            matrix.data = _compute_pmi(matrix, smoothing)
        case "ppmi":
            matrix.data = _compute_pmi(matrix, smoothing).clip(0)
        case "log-likelihood":
            matrix.data = _compute_log_likelihood(matrix)
    matrix.eliminate_zeros()
    return matrix


def _compute_pmi(matrix: Any, smoothing: float) -> np.ndarray:
    """log p(context | word) / p(context), for each entry of a COO matrix."""
    word_counts, context_weights = matrix.sum(axis=1), matrix.sum(axis=0) ** smoothing
    context_probabilities = context_weights / context_weights.sum()
    conditional_probabilities = matrix.data / word_counts[matrix.row]
    return np.asarray(np.log(conditional_probabilities / context_probabilities[matrix.col]))


def _compute_log_likelihood(matrix: Any) -> np.ndarray:
    """Dunning's G² of the 2 by 2 contingency table of each entry of a COO matrix."""
    joint, total = matrix.data, matrix.data.sum()
    word, context = matrix.sum(axis=1)[matrix.row], matrix.sum(axis=0)[matrix.col]
    table = joint, word - joint, context - joint, total - word - context + joint
    margins = word, context, total - word, total - context
    return np.asarray(2 * (_sum_x_log_x(*table, total) - _sum_x_log_x(*margins)))


def _sum_x_log_x(*counts: np.ndarray) -> Any:
    # Rounding can make a count that should be 0 slightly negative.
    return sum(xlogy(count, np.abs(count)) for count in counts)
