"""A diagram's value written with indices: as an einsum, as text and as LaTeX."""

from collections import Counter
from itertools import count
from typing import NamedTuple

from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.types import Ty
from wirework.support.tex import escape_tex

_LETTERS = "ijklmnpqrstuvwxyzabcdefghoIJKLMNPQRSTUVWXYZABCDEFGHO"
_FIRST_EXTRA_CODE_POINT = 256


class IndexFormula(NamedTuple):
    """`result` with indices `free` is the sum over `bound` of the product of the `factors`.

    A factor is a name and its indices. `δ` ties an output to an earlier one, and `1` is a vector
    of ones for an index on no box; so `einsum` is always one that numpy accepts, up to its 52
    indices.
    """

    result: str
    free: tuple[str, ...]
    bound: tuple[str, ...]
    factors: tuple[tuple[str, tuple[str, ...]], ...]

    @property
    def einsum(self) -> str:
        return ",".join("".join(letters) for _, letters in self.factors) + "->" + "".join(self.free)

    @property
    def latex(self) -> str:
        total = rf"\sum{_format_latex_subscript(self.bound)} " if self.bound else ""
        product = r"\, ".join(_format_latex_factor(*factor) for factor in self.factors) or "1"
        return f"{_format_latex_factor(self.result, self.free)} = {total}{product}"

    @property
    def text(self) -> str:
        total = "Σ " if self.bound else ""
        product = " ".join(_format_text_factor(*factor) for factor in self.factors) or "1"
        return f"{_format_text_factor(self.result, self.free)} = {total}{product}"

    def __repr__(self) -> str:
        names = "".join(f", {name}" for name, _ in self.factors)
        return f'{self.text}\neinsum("{self.einsum}"{names})\n{self.latex}'


def index_formula(diagram: Diagram | Ty, name: str | None = None) -> IndexFormula:
    """The formula for a diagram's value. By default the result is named after its one output.

    >>> from wirework import Box, Word
    >>> n = Ty("n")
    >>> index_formula(Word("v", n) >> Box("f", n, n)).text
    'n_j = Σ v_i f_ij'
    """
    hypergraph = encode_collapsed(to_diagram(diagram))
    boundary = hypergraph.inputs + hypergraph.outputs
    edge_indices = dict.fromkeys(index for legs in hypergraph.legs for index in legs)
    all_indices = edge_indices | dict.fromkeys(range(len(hypergraph.labels)))
    unused_letters = map(_get_letter, count())
    letters = {index: next(unused_letters) for index in all_indices}
    factors = [
        (str(node), tuple(letters[index] for index in legs))
        for node, legs in zip(hypergraph.nodes, hypergraph.legs)
    ]
    free, boundary_counts = [], Counter[int]()
    for index in boundary:
        boundary_counts[index] += 1
        if boundary_counts[index] == 1:
            free.append(letters[index])
        else:
            free.append(next(unused_letters))
            factors.append(("δ", (letters[index], free[-1])))
    factors += [
        ("1", (letter,))
        for index, letter in letters.items()
        if index not in edge_indices and boundary_counts[index] < 2
    ]
    bound = tuple(letter for index, letter in letters.items() if index not in boundary_counts)
    name = name or (hypergraph.labels[boundary[0]].name.lower() if len(boundary) == 1 else "T")
    return IndexFormula(name, tuple(free), bound, tuple(factors))


def _get_letter(number: int) -> str:
    if number < len(_LETTERS):
        return _LETTERS[number]
    return chr(_FIRST_EXTRA_CODE_POINT + number - len(_LETTERS))


def _format_text_factor(name: str, letters: tuple[str, ...]) -> str:
    return f"{name}_{''.join(letters)}" if letters else name


def _format_latex_factor(name: str, letters: tuple[str, ...]) -> str:
    base = r"\delta" if name == "δ" else rf"\textbf{{{escape_tex(name)}}}"
    return base + _format_latex_subscript(letters)


def _format_latex_subscript(letters: tuple[str, ...]) -> str:
    """The letters beyond the Latin alphabet are written as `i_1`, `i_2` and so on."""
    parts = [
        letter if letter in _LETTERS else f"i_{{{ord(letter) - _FIRST_EXTRA_CODE_POINT + 1}}}"
        for letter in letters
    ]
    return f"_{{{''.join(parts)}}}" if parts else ""
