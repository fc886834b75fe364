"""The input and output files of commands."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from wirework.diagrams.drawable import Drawable
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import is_stream
lazy from wirework.formats import load, save
lazy from wirework.rewrite import Derivation, Rule
lazy from wirework.semantics import Model


def check_output_paths(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    """Reject an output that is one of the `inputs`, or that is named twice."""
    reserved_paths = [(path, "the input") for path in inputs if path]
    for output in (path for path in outputs if path):
        for path, role in reserved_paths:
            if _is_same_file(output, path):
                raise WireworkError(f"{output} is {role} {path}; write to another file")
        if not is_stream(output):
            reserved_paths.append((output, "already the output"))


def _is_same_file(first: Path, second: Path) -> bool:
    if os.path.exists(first) and os.path.exists(second):
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


def load_model(path: Path) -> Model:
    if not isinstance(model := load(path), Model):
        raise WireworkError(f"{path} holds a {type(model).__name__.lower()}, not a model")
    return model


def is_model_path(path: Path) -> bool:
    return path.suffix.lower() in (".npz", ".ww", ".json")


def is_chyp_path(path: Path) -> bool:
    return path.suffix.lower() == ".chyp"


def select_figures(
    proofs: Mapping[str, Derivation], rules: Mapping[str, Rule], proof_name: str | None
) -> Mapping[str, Derivation | Rule]:
    """What to draw of a chyp file: the named proof, or all its proofs, or else its rules."""
    if not proof_name:
        return dict(proofs) or dict(rules)
    if proof_name not in proofs:
        names = truncate_text(", ".join(proofs), 300)
        raise WireworkError(f"no proof that checks is called {proof_name!r}; there are {names}")
    return {proof_name: proofs[proof_name]}


def write_proof(proof: Drawable, figure_path: Path | None, save_path: Path | None) -> None:
    if figure_path:
        proof.draw(figure_path)
    if save_path:
        save(proof, save_path)
