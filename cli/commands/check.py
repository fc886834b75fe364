"""`wirework check`."""

from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from wirework.cli.files import check_output_paths, is_chyp_path, load_model, select_figures
from wirework.cli.options import AsJson, FigureFile, ProofName, Seed
from wirework.cli.reporting import print_error, print_report
from wirework.support.errors import WireworkError
lazy from wirework.formats import check_chyp, load
lazy from wirework.render import draw
lazy from wirework.rewrite import Derivation, Rule
lazy from wirework.semantics import Model
lazy from wirework.verify import check


class _CheckResult(NamedTuple):
    """What to print, and the `figure` to draw if there are no `errors`."""

    report: dict[str, object]
    errors: list[str]
    figure: object = None
    has_labels: bool = True


def run_check(
    file: Annotated[Path, typer.Argument(help="A .chyp file, or one that `save` wrote.")],
    output: FigureFile = None,
    proof: ProofName = None,
    model: Annotated[
        Path | None, typer.Option("--model", "-m", help="Test rules in this saved model.")
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Check each step of a chyp file or a saved derivation, or test a saved rule on random models.

    Example: wirework check frobenius.chyp -o proofs.pdf
    """
    check_output_paths([file, model], [output])
    try:
        if is_chyp_path(file):
            result = _check_chyp_file(file, output, proof)
        else:
            result = _check_saved_file(file, model, seed)
    except WireworkError as error:
        result = _CheckResult({}, errors=[str(error)])
    status = {"ok": not result.errors, "errors": result.errors} if as_json else {}
    print_report(result.report | status, as_json)
    for message in result.errors:
        print_error(message)
    if result.errors:
        raise typer.Exit(1)
    if output:
        draw(result.figure, output, labels=result.has_labels)


def _check_chyp_file(path: Path, output: Path | None, proof_name: str | None) -> _CheckResult:
    theory = check_chyp(path)
    check_output_paths(theory.paths, [output])
    figure = select_figures(theory.proofs, theory.rules, proof_name) if output else None
    summaries = [f"{name}, in {len(proof)} step(s)" for name, proof in theory.proofs.items()]
    return _CheckResult({"proved": summaries}, list(theory.errors), figure, theory.is_typed)


def _check_saved_file(path: Path, model_path: Path | None, seed: int) -> _CheckResult:
    content = load(path)
    model = load_model(model_path) if model_path else None
    values = content if isinstance(content, list) else [content]
    summaries = [_check_value(value, model, seed) for value in values]
    return _CheckResult({"checked": summaries}, errors=[], figure=content)


def _check_value(value: object, model: Model | None, seed: int) -> str:
    """A summary of what holds of a loaded `value`. A false equation raises a `WireworkError`."""
    match value:
        case Derivation() if model is None:
            assumptions = "".join(f"\nassuming {rule}" for rule in value.rules)
            summary = f"all {len(value)} step(s) replay, from {value.start} to {value.result}"
            return summary + assumptions
        case Rule() | Derivation():
            if not (verdict := check(value, model, seed=seed)):
                raise WireworkError(repr(verdict))
            return repr(verdict)
        case _:
            return f"a well-formed {type(value).__name__.lower()}"
