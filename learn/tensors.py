"""Word tensors in closed form. Each function gives arrays for `Space.model`, keyed by word."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import log

import numpy as np
lazy from sklearn.linear_model import Ridge

from wirework.diagrams.nodes import Word
from wirework.semantics import Model

from .counting.triples import triple_counts
from .extras import require_package
from .readers.corpora import validate_corpus
from .space import N, S, Space
from .words import tag_verb

type Tensors = dict[Word, np.ndarray]
type Triples = Iterable[Sequence[str]]


def regression(space: Space, head: int = 0, ridge: float = 1e-3) -> Tensors:
    """Baroni and Zamparelli's matrices, fitted to the observed vectors of phrases like `red_car`.

    With `head` 0 the first word is an adjective, and with 1 the second is an intransitive verb.
    """
    examples: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for phrase in space.words:
        if len(parts := phrase.split("_")) == 2 and parts[1 - head] in space:
            examples[parts[head]].append((parts[1 - head], phrase))
    require_package("sklearn")
    estimator = Ridge(ridge, fit_intercept=False)
    tensors = {}
    for word, pairs in examples.items():
        nouns, phrases = map(space.get_vectors, zip(*pairs))
        matrix = estimator.fit(nouns, phrases).coef_.reshape(space.dim, space.dim)
        tensors[Word(word, N.r @ S if head else N @ N.l)] = matrix.T if head else matrix
    return tensors


def relational(
    triples: Triples, space: Space, verbs: Collection[str] | None = None, pmi: bool = False
) -> Tensors:
    """Each verb, or each of `verbs`, as the sum of `outer(subject, object)` over its triples.

    With `pmi`, each distinct triple is weighted by its positive three-way PMI, not its count.
    """
    counts = Counter(map(tuple, validate_corpus(triples, "triple", 3)))
    weights = _compute_positive_pmi(counts) if pmi else counts
    arguments_by_verb = defaultdict(list)
    for (subject, verb, obj), weight in weights.items():
        if subject in space and obj in space and (verbs is None or verb in verbs):
            arguments_by_verb[verb].append((subject, obj, weight))
    tensors = {}
    for verb, arguments in arguments_by_verb.items():
        subjects, objects, verb_weights = zip(*arguments)
        weighted_subjects = space.get_vectors(subjects).T * verb_weights
        tensors[Word(verb, N @ N)] = weighted_subjects @ space.get_vectors(objects)
    return tensors


def _compute_positive_pmi(counts: Counter[tuple[str, ...]]) -> dict[tuple[str, ...], float]:
    """The three-way PMI of each triple, or 0 if that is negative."""
    subject_counts, verb_counts, object_counts = Counter[str](), Counter[str](), Counter[str]()
    for (subject, verb, obj), count in counts.items():
        subject_counts[subject] += count
        verb_counts[verb] += count
        object_counts[obj] += count
    total, weights = counts.total(), {}
    for triple, count in counts.items():
        subject, verb, obj = triple
        expected_count = subject_counts[subject] * verb_counts[verb] * object_counts[obj] / total**2
        weights[triple] = max(0, log(count / expected_count))
    return weights


def kronecker(space: Space, verbs: Iterable[str]) -> Tensors:
    """Each verb that the space has, as the outer product of its vector with itself."""
    tensors = {}
    for verb in verbs:
        name = tag_verb(verb) if tag_verb(verb) in space else verb
        if name in space:
            tensors[Word(verb, N @ N)] = np.outer(space[name], space[name])
    return tensors


def latent_core(
    triples: Triples, dim: int, verbs: Collection[str] | None = None, seed: int = 0
) -> Model:
    """The model of Van de Cruys et al.: NMF nouns, and the core that is left when the tensor of
    triples, weighted by PMI, is projected on them. Use it with the relational recipe."""
    triples = list(triples)
    nouns = triple_counts(triples).weighted("ppmi").nmf(dim, seed).normalised()
    return nouns.model(relational(triples, nouns, verbs, pmi=True))
