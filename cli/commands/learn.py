"""`wirework learn`."""

from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple

import typer
lazy import numpy as np

from wirework.cli.files import check_output_paths, is_model_path
from wirework.cli.options import AsJson, Seed
from wirework.cli.reporting import print_report
from wirework.diagrams.nodes import Box, Word
from wirework.support.errors import WireworkError
lazy from wirework import learn
lazy from wirework.formats import save
lazy from wirework.learn.space import N
lazy from wirework.semantics import TwoMatrices


class Method(StrEnum):
    WINDOW = "window"
    SKIPGRAM = "skipgram"
    PATHS = "paths"
    DEPENDENCIES = "dependencies"
    TRIPLES = "triples"
    RELATIONAL = "relational"
    KRONECKER = "kronecker"
    CORE = "core"
    VERB_SKIPGRAM = "verb-skipgram"


_VERB_METHODS = Method.RELATIONAL, Method.KRONECKER, Method.CORE, Method.VERB_SKIPGRAM
_METHOD_HELP = (
    "From text: window, skipgram. From CoNLL-U: paths, dependencies. From triples: triples, "
    "and with verb tensors relational, kronecker, core, verb-skipgram."
)


class _Settings(NamedTuple):
    method: Method
    dim: int
    window: int
    weighting: str
    epochs: int
    seed: int


def run_learn(
    corpus: Path,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .npz model, or else word2vec text.")
    ],
    method: Annotated[Method | None, typer.Option(help=_METHOD_HELP, show_choices=False)] = None,
    dim: Annotated[
        int, typer.Option(min=1, help="The dimension, or less if the corpus is small.")
    ] = 100,
    window: Annotated[
        int, typer.Option(min=1, help="How many words on each side are context.")
    ] = 5,
    weighting: Annotated[str, typer.Option(help="ppmi, pmi, log-likelihood or none.")] = "ppmi",
    epochs: Annotated[int, typer.Option(min=1, help="For the skip-gram methods.")] = 5,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn word vectors, or a model with verb tensors, from a corpus.

    Example: wirework learn triples.tsv --method relational -o model.npz
    """
    method = method or (Method.PATHS if corpus.suffix.lower() == ".conllu" else Method.WINDOW)
    if method in _VERB_METHODS and not is_model_path(output):
        raise WireworkError(
            f"{method} gives verb tensors, which need a model file: end {output} in .npz"
        )
    check_output_paths([corpus], [output])
    settings = _Settings(method, dim, window, weighting, epochs, seed)
    space, relations = _learn_space(corpus, settings)
    verbs = _learn_verbs(corpus, space, settings) if method in _VERB_METHODS else {}
    if is_model_path(output):
        save(space.model({**verbs, **relations}), output)
    else:
        learn.write_vectors(space, output)
    report = {"words": len(space.words), "verb_tensors": len(verbs), "dimension": space.dim}
    print_report(report, as_json)


def _learn_space(corpus: Path, settings: _Settings) -> tuple[learn.Space, dict[Box, np.ndarray]]:
    """The word vectors, and the matrix of each dependency relation if the method has them."""
    dim, window, epochs, seed = settings.dim, settings.window, settings.epochs, settings.seed
    match settings.method:
        case Method.SKIPGRAM:
            sentences = learn.read_sentences(corpus)
            space = learn.skipgram_words(
                sentences, dim, window, seed=seed, epochs=epochs, progress=True
            )
            return space, {}
        case Method.DEPENDENCIES:
            space, matrices, _ = learn.skipgram_dependencies(
                learn.read_trees(corpus), dim, seed=seed, epochs=epochs, progress=True
            )
            return space, {Box(name, N, N): matrix for name, matrix in matrices.items()}
        case Method.WINDOW:
            counts = learn.window_counts(learn.read_sentences(corpus), window, progress=True)
        case Method.PATHS:
            counts = learn.path_counts(learn.read_trees(corpus), progress=True)
        case _:
            counts = learn.triple_counts(learn.read_triples(corpus), progress=True)
    return _reduce_counts(counts, settings), {}


def _reduce_counts(counts: learn.Space, settings: _Settings) -> learn.Space:
    weighted_counts = counts.weighted(settings.weighting)
    dim = min(settings.dim, *counts.vectors.shape)
    if settings.method is Method.CORE:
        return weighted_counts.nmf(dim, settings.seed).normalised()
    return weighted_counts.svd(dim, power=0.5, seed=settings.seed).normalised()


def _learn_verbs(
    corpus: Path, space: learn.Space, settings: _Settings
) -> Mapping[Word, np.ndarray | TwoMatrices]:
    triples = list(learn.read_triples(corpus))
    match settings.method:
        case Method.KRONECKER:
            return learn.kronecker(space, dict.fromkeys(verb for _, verb, _ in triples))
        case Method.VERB_SKIPGRAM:
            return learn.skipgram_verbs(
                triples, space, seed=settings.seed, epochs=settings.epochs, progress=True
            )
        case _:
            return learn.relational(triples, space, pmi=settings.method is Method.CORE)
