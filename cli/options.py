"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
FigureFile = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", help="Draw to this file: png, pdf, svg, tikz, tex, gif, html or txt."
    ),
]
LexiconFile = Annotated[
    Path | None,
    typer.Option("--lexicon", "-l", help="A lexicon file, in place of the built-in one."),
]
Goal = Annotated[
    str | None, typer.Option("--goal", "-g", help="The type to reach. By default s, np or n.")
]
Seed = Annotated[int, typer.Option(min=0, help="The seed of all that is random.")]
Budget = Annotated[int, typer.Option(min=1, help="The most steps that a search may take.")]
ReadingNumber = Annotated[
    int, typer.Option("--reading", "-r", min=1, help="Which reading to show.")
]
ProofFile = Annotated[
    Path | None, typer.Option("--save", help="Save the proof to this .json file.")
]
ProofName = Annotated[
    str | None, typer.Option("--proof", help="Draw only this proof of a chyp file.")
]
