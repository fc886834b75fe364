"""`wirework draw`."""

from pathlib import Path
from typing import Annotated

import typer

from wirework.cli.files import check_output_paths, is_chyp_path, select_figures
from wirework.cli.options import FigureFile, ProofName
from wirework.support.errors import WireworkError
lazy from wirework.formats import check_chyp, load
lazy from wirework.render import Style, draw


def run_draw(
    file: Annotated[Path, typer.Argument(help="A file that `save` wrote, or a .chyp file.")],
    output: FigureFile = None,
    part: Annotated[str | None, typer.Option(help="Of a proof: deduction, net or diagram.")] = None,
    proof: ProofName = None,
    format: Annotated[
        str | None,
        typer.Option(help="The format, if the suffix does not say: bussproofs, for one."),
    ] = None,
    direction: Annotated[str, typer.Option(help="down, up, right or left.")] = "down",
    colours: Annotated[bool, typer.Option("--colours", help="Colour wires by type.")] = False,
    labels: Annotated[bool, typer.Option(help="Label wires with their types.")] = True,
    merge: Annotated[
        bool, typer.Option("--merge", help="Show a run of one rule as one step.")
    ] = False,
    size: Annotated[float, typer.Option(help="The font size, in points.")] = 10,
    width: Annotated[
        float | None, typer.Option(help="The most width, in points. Derivations wrap at it.")
    ] = None,
    dpi: Annotated[float | None, typer.Option(help="The resolution of a PNG or a GIF.")] = None,
) -> None:
    """Draw a saved diagram, rule, proof or derivation. With no output file, it prints as text.

    Example: wirework draw proof.json --part net -o net.tikz
    """
    check_output_paths([file], [output])
    figure, has_labels = _load_figure(file, output, proof)
    if part:
        figure = _select_part(figure, part, file)
    style = Style(
        size=size,
        direction=direction,
        colours=colours,
        labels=labels and has_labels,
        width=width,
        merge=merge,
        dpi=dpi,
    )
    picture = draw(figure, output, style=style, format=format)
    if not output:
        print(picture.format_as(format or "txt"), end="")


def _load_figure(path: Path, output: Path | None, proof_name: str | None) -> tuple[object, bool]:
    """The value to draw, and whether its wires have types to label them with."""
    if not is_chyp_path(path):
        return load(path), True
    if not (theory := check_chyp(path)):
        raise WireworkError(theory.errors[0])
    check_output_paths(theory.paths, [output])
    return select_figures(theory.proofs, theory.rules, proof_name), theory.is_typed


def _select_part(proof: object, part: str, path: Path) -> object:
    if part not in ("deduction", "net", "diagram") or not hasattr(proof, part):
        raise WireworkError(f"{path} has no part {part!r}; a proof has deduction, net and diagram")
    return getattr(proof, part)
