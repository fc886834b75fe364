"""Correlations, average precision and bootstrap intervals. Samples lie along the last axis."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
lazy from scipy.stats import rankdata

_RESAMPLE_COUNT = 1_000
_RESAMPLE_BATCH_SIZE = 50


class Estimate(NamedTuple):
    """A statistic, and the bounds of its 95% interval."""

    value: float
    low: float
    high: float


def compute_pearson(samples: np.ndarray) -> np.ndarray:
    """The correlation of `samples[0]` with `samples[1]`, or NaN where either is constant."""
    x, y = samples - samples.mean(axis=-1, keepdims=True)
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray((x * y).sum(-1) / np.sqrt((x * x).sum(-1) * (y * y).sum(-1)))


def compute_spearman(samples: np.ndarray) -> np.ndarray:
    return compute_pearson(rankdata(samples, axis=-1))


def compute_average_precision(scores: np.ndarray, is_relevant: list[bool]) -> float:
    """The mean precision at the rank of each relevant item. Ties share the worst of their ranks."""
    relevant_scores = scores[is_relevant]
    precisions = [(relevant_scores >= x).sum() / (scores >= x).sum() for x in relevant_scores]
    return float(np.mean(precisions))


def estimate_by_bootstrap(
    statistic: Callable[[np.ndarray], np.ndarray], samples: np.ndarray, rng: np.random.Generator
) -> Estimate:
    """`statistic(samples)`, with a percentile interval over the resamples where it is defined."""
    sample_count = samples.shape[-1]
    batches = []
    for _ in range(_RESAMPLE_COUNT // _RESAMPLE_BATCH_SIZE):
        indices = rng.integers(sample_count, size=(_RESAMPLE_BATCH_SIZE, sample_count))
        batches.append(statistic(samples[..., indices]))
    values = np.concatenate(batches)
    values = values[~np.isnan(values)]
    low, high = np.percentile(values, [2.5, 97.5]) if len(values) else (np.nan, np.nan)
    return Estimate(float(statistic(samples)), float(low), float(high))
