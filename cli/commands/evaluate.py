"""`wirework eval`."""

import re
import sys
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from wirework.cli.files import check_output_paths, load_model
from wirework.cli.options import AsJson, Goal, LexiconFile, Seed
from wirework.cli.reporting import print_error
from wirework.diagrams.diagram import Diagram
from wirework.grammar.readings import Reading
from wirework.support.errors import WireworkError
from wirework.support.files import add_error_context, write_atomically
lazy from wirework.cli.comparison import compare_with_reference
lazy from wirework.cli.sentences import open_sentences
lazy from wirework.cli.writers import Row, select_writer
lazy from wirework.rewrite import normalize
lazy from wirework.semantics import Model
lazy from wirework.support.workers import track_progress


def run_eval(
    file: Annotated[Path, typer.Argument(help="Sentences, one a line, or a CCG parser's output.")],
    model: Annotated[Path | None, typer.Option("--model", "-m", help="A saved model.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write to this .tsv, .jsonl or .npy file.")
    ] = None,
    dims: Annotated[
        str | None, typer.Option(help="Use a random model of these dimensions, such as N=3,S=4.")
    ] = None,
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help="Compare each value with the dense reference's for the diagram before rewriting.",
        ),
    ] = False,
    lexicon: LexiconFile = None,
    goal: Goal = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Take each sentence through its diagram and its normal form to its vector.

    A sentence that fails is reported, the rest go on, and the exit status is 1.

    Example: wirework eval parses.json --dims N=3,S=4 --check -o vectors.tsv
    """
    if (model is None) == (dims is None):
        raise WireworkError("give a saved model by --model, or --dims for a random one")
    check_output_paths([file, model, lexicon], [output])
    write_rows = select_writer(output, as_json)
    meanings = load_model(model) if model else Model.random(_parse_dimensions(dims or ""), seed)
    statistics = Counter[str]()
    readings, sentence_count = open_sentences(file, lexicon, goal, statistics)
    rows = _evaluate_readings(readings, meanings, file, check, statistics)
    if output or not sys.stdout.isatty():
        rows = track_progress(rows, "Evaluating", sentence_count)
    with write_atomically(output) if output else nullcontext(sys.stdout.buffer) as stream:
        write_rows(rows, stream)
        if not statistics["evaluated"]:
            raise WireworkError(f"no sentence of {file} could be evaluated")
    print("; ".join(f"{count:,} {label}" for label, count in statistics.items()), file=sys.stderr)
    if statistics["failed"]:
        raise typer.Exit(1)


def _parse_dimensions(text: str) -> dict[str, int] | int:
    if re.fullmatch(r"\d{1,9}", text):
        return int(text)
    if not re.fullmatch(r"(\s*\w+\s*=\s*\d{1,9}\s*(,|$))+", text):
        raise WireworkError(f"--dims is one number, or a list such as N=3,S=4; got {text!r}")
    return {name: int(size) for name, size in re.findall(r"(\w+)\s*=\s*(\d+)", text)}


def _evaluate_readings(
    readings: Iterable[Reading | WireworkError],
    model: Model,
    path: Path,
    should_compare: bool,
    statistics: Counter[str],
) -> Iterator[Row | None]:
    """A row for each reading, in order, with None for each that failed."""
    # `Model.map` reads ahead. These readings have no row yet; None stands for one that failed.
    pending: deque[Reading | None] = deque()

    def generate_normal_forms() -> Iterator[Diagram]:
        for reading in readings:
            try:
                if isinstance(reading, WireworkError):
                    raise reading
                with add_error_context(f"{path}, line {reading.line}"):
                    normal_form = normalize(reading.diagram)
                    _require_evaluable(normal_form, model)
            except WireworkError as error:
                print_error(error)
                statistics["failed"] += 1
                pending.append(None)
            else:
                pending.append(reading)
                yield normal_form

    for value in model.map(generate_normal_forms()):
        while (reading := pending.popleft()) is None:
            yield None
        statistics.update(["evaluated", f"of type {reading.goal}"])
        if should_compare:
            with add_error_context(f"{path}, line {reading.line}"):
                compare_with_reference(value, reading.diagram, model)
            statistics["agree with the dense reference"] += 1
        yield Row(reading, value)
    yield from [None] * len(pending)


def _require_evaluable(diagram: Diagram, model: Model) -> None:
    """Raise now the errors that would otherwise stop `Model.map` for all the sentences."""
    for box in model.prepare_diagram(diagram)[1]:
        model.get_array(box)
