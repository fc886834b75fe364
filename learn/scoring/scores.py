"""Scoring a model or a space against judgements, with coverage and a bootstrap interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from wirework.learn.arrays import similarity
from wirework.learn.composition import Combine
from wirework.learn.readers.judgements import Pair, Property, read_judgements
from wirework.learn.space import Space
from wirework.semantics import Model
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import FilePath

from .interpreter import Interpreter
from .statistics import (
    Estimate,
    compute_average_precision,
    compute_pearson,
    compute_spearman,
    estimate_by_bootstrap,
)

_MIN_PAIR_COUNT, _MIN_PROPERTY_COUNT = 3, 2


@dataclass(frozen=True)
class Score:
    """`measures` has each statistic with its 95% interval, over the `covered` items of `total`.

    An item is excluded if it has one of the `unknown` words, or if its vector is zero.
    """

    measures: dict[str, Estimate]
    covered: int
    total: int
    unknown: tuple[str, ...]

    @property
    def value(self) -> float:
        """Spearman's correlation, or for RELPRON the mean average precision."""
        return next(iter(self.measures.values())).value

    def __repr__(self) -> str:
        lines = [
            f"{name} {value:.3f} [{low:.3f}, {high:.3f}]"
            for name, (value, low, high) in self.measures.items()
        ]
        lines.append(f"covered {self.covered} of {self.total}")
        if self.unknown:
            lines.append(f"{len(self.unknown)} unknown: {_format_words(self.unknown)}")
        return "\n".join(lines)


def score(
    meanings: Model | Space,
    judgements: FilePath | Sequence[Pair] | Sequence[Property],
    how: str | Combine | None = None,
    *,
    measure: str = "cosine",
    seed: int = 0,
) -> Score:
    """How well similarity in a model or a space agrees with human judgements.

    `how` composes sentences: as in `compose` for vectors, or by a verb recipe for verbs that
    are matrices. By default, vectors add, matrices are relational, and cubes are contracted.
    """
    is_loaded = isinstance(judgements, list | tuple)
    items = judgements if is_loaded else read_judgements(cast(FilePath, judgements))
    interpreter, rng = Interpreter(meanings, how), np.random.default_rng(seed)
    match items:
        case [Property(), *_]:
            return _score_properties(interpreter, cast(Sequence[Property], items), measure, rng)
        case _:
            return _score_pairs(interpreter, cast(Sequence[Pair], items), measure, rng)


def _score_pairs(
    interpreter: Interpreter, pairs: Sequence[Pair], measure: str, rng: np.random.Generator
) -> Score:
    """The correlations between the pairs' similarities and their ratings."""
    rows = []
    for first_phrase, second_phrase, rating in pairs:
        first, second = map(interpreter.evaluate_phrase, (first_phrase, second_phrase))
        if first is None or second is None:
            continue
        if not np.isnan(predicted_rating := similarity(first, second, measure)):
            rows.append((predicted_rating, rating))
    _require_coverage(len(rows), _MIN_PAIR_COUNT, interpreter)
    samples = np.array(rows).T
    measures = {
        "spearman": estimate_by_bootstrap(compute_spearman, samples, rng),
        "pearson": estimate_by_bootstrap(compute_pearson, samples, rng),
    }
    return Score(measures, len(rows), len(pairs), tuple(interpreter.unknown_words))


def _score_properties(
    interpreter: Interpreter, properties: Sequence[Property], measure: str, rng: np.random.Generator
) -> Score:
    """The mean average precision on RELPRON, where each term ranks all the properties."""
    term_vectors: dict[str, np.ndarray] = {}
    clause_terms, clause_vectors = [], []
    for item in properties:
        term, clause = interpreter.evaluate_phrase((item.term,)), interpreter.evaluate_clause(item)
        if term is not None and clause is not None and term.any() and clause.any():
            term_vectors[item.term] = term
            clause_terms.append(item.term)
            clause_vectors.append(clause)
    _require_coverage(len(clause_vectors), _MIN_PROPERTY_COUNT, interpreter)
    if term_vectors[clause_terms[0]].size != clause_vectors[0].size:
        raise WireworkError(
            f"composing by {interpreter.composition} puts a clause in another space than the term "
            "that it defines, so RELPRON cannot compare them"
        )
    precisions = []
    for name, vector in term_vectors.items():
        similarities = np.array([similarity(vector, clause, measure) for clause in clause_vectors])
        is_relevant = [clause_term == name for clause_term in clause_terms]
        precisions.append(compute_average_precision(similarities, is_relevant))
    measures = {"map": estimate_by_bootstrap(lambda x: x.mean(-1), np.array(precisions), rng)}
    return Score(measures, len(clause_vectors), len(properties), tuple(interpreter.unknown_words))


def _require_coverage(covered_count: int, min_count: int, interpreter: Interpreter) -> None:
    if covered_count < min_count:
        words = _format_words(tuple(interpreter.unknown_words)) or "none"
        raise WireworkError(
            f"only {covered_count} item(s) can be scored; the unknown words are {words}"
        )


def _format_words(words: tuple[str, ...]) -> str:
    return truncate_text(" ".join(words), 200)
