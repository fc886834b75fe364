"""`wirework derive`."""

from pathlib import Path
from typing import Annotated

import typer

from wirework.cli.files import check_output_paths, load_model, write_proof
from wirework.cli.options import (
    AsJson,
    Budget,
    FigureFile,
    Goal,
    LexiconFile,
    ProofFile,
    ReadingNumber,
    Seed,
)
from wirework.cli.reporting import print_report
from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.grammar import Proof, parse
from wirework.grammar.logic.forest import DEFAULT_BUDGET
from wirework.grammar.readings import Reading
lazy from wirework.cli.comparison import compare_with_reference
lazy from wirework.rewrite import Derivation, derive
lazy from wirework.semantics import Model, index_formula


def run_derive(
    phrase: str,
    output: FigureFile = None,
    lexicon: LexiconFile = None,
    goal: Goal = None,
    calculus: Annotated[str | None, typer.Option(help="L, NL or pregroup.")] = None,
    reading: ReadingNumber = 1,
    model: Annotated[
        Path | None, typer.Option("--model", "-m", help="Print the value in this saved model.")
    ] = None,
    steps: Annotated[
        Path | None, typer.Option(help="Draw the rewriting steps to this file.")
    ] = None,
    save: ProofFile = None,
    seed: Seed = 0,
    budget: Budget = DEFAULT_BUDGET,
    as_json: AsJson = False,
) -> None:
    """Parse a phrase, normalise its diagram, and check that its value is unchanged.

    Example: wirework derive "paper that Bob rejected" -o paper.png
    """
    check_output_paths([lexicon, model], [output, steps, save])
    readings = parse(phrase, lexicon, goal, calculus=calculus, budget=budget)
    proof = readings[reading - 1]
    derivation = derive(proof.diagram)
    report = {
        "reading": reading if as_json else f"{reading} of {readings.count:,}",
        **_describe_reading(proof),
        **_describe_derivation(derivation),
        "check": _check_normal_form(proof.diagram, derivation.result, seed),
    }
    if model:
        value = load_model(model)(derivation.result).tolist()
        report["value"] = value if as_json else str(value)
    if as_json:
        report["readings"] = readings.count
    write_proof(proof, output, save)
    if steps:
        derivation.draw(steps)
    print_report(report, as_json)


def _describe_reading(reading: Reading) -> dict[str, object]:
    report: dict[str, object] = {
        "types": [f"{word} : {type}" for word, type in zip(reading.words, reading.types)],
        "goal": str(reading.goal),
    }
    if isinstance(reading, Proof):
        report |= {"term": str(reading.term), "meaning": str(reading.meaning)}
    return report


def _describe_derivation(derivation: Derivation) -> dict[str, object]:
    formula = index_formula(derivation.result)
    return {
        "steps": [f"{step.rule}: {', '.join(map(str, step.matched))}" for step in derivation],
        "index_formula": formula.text,
        "einsum": formula.einsum,
        "latex": formula.latex,
    }


def _check_normal_form(diagram: Diagram, normal_form: Diagram, seed: int) -> str:
    """Compare the two values on a random model, and describe the comparison."""
    atoms = sorted({atom.name for atom in encode_collapsed(diagram).labels})
    dims = {name: 3 + index % 3 for index, name in enumerate(atoms)}
    model = Model.random(dims, seed)
    error = compare_with_reference(model(normal_form), diagram, model)
    dims_text = ", ".join(f"{name}={size}" for name, size in dims.items())
    return f"the value is unchanged, to {error:.0e}, on a random model ({dims_text}, seed {seed})"
