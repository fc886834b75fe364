"""`wirework score`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wirework.cli.files import is_model_path, load_model
from wirework.cli.options import AsJson, Seed
from wirework.cli.reporting import print_report
lazy from wirework import learn


def run_score(
    meanings: Annotated[Path, typer.Argument(help="A saved model, or word2vec or GloVe text.")],
    judgements: Annotated[
        Path, typer.Argument(help="Rated pairs of words or of triples, or RELPRON.")
    ],
    compose: Annotated[
        str | None,
        typer.Option(
            help="add, multiply, convolve, roles; relational, copy-subject, copy-object; tensor."
        ),
    ] = None,
    measure: Annotated[str, typer.Option(help="cosine or lin.")] = "cosine",
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Score word meanings against people's judgements, with coverage and a 95% interval.

    Example: wirework score model.npz GS2011data.txt --compose copy-object
    """
    items = learn.read_judgements(judgements)
    source = load_model(meanings) if is_model_path(meanings) else learn.read_vectors(meanings)
    result = learn.score(source, items, compose, measure=measure, seed=seed)
    if as_json:
        print_report(asdict(result), as_json)
    else:
        print(result)
