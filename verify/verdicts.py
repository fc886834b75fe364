"""The result of `check`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from wirework.diagrams.nodes import Box
from wirework.rewrite import Rule
from wirework.semantics import Model
from wirework.support.errors import truncate_text

# The dimension of each atom, by name.
type Dims = dict[str, int]


@dataclass(frozen=True)
class Counterexample:
    """A model on which the two sides of `rule` have the different values `left` and `right`.

    If the values of the rule that was checked are too large, `rule` has its boundary plugged.
    """

    rule: Rule
    model: Model
    left: np.ndarray
    right: np.ndarray

    @property
    def dims(self) -> Dims:
        dims = self.model.dims
        assert not isinstance(dims, int)
        return dims

    @property
    def arrays(self) -> Mapping[Box | str, Any]:
        return self.model.arrays

    def replay(self) -> tuple[np.ndarray, np.ndarray]:
        """Evaluate both sides again."""
        return self.model(self.rule.lhs), self.model(self.rule.rhs)

    def __str__(self) -> str:
        labelled_arrays = [
            *self.arrays.items(),
            ("left side", self.left),
            ("right side", self.right),
        ]
        lines = [", ".join(f"dim {name} = {size}" for name, size in self.dims.items())]
        lines += [
            f"{name} = {truncate_text(array.tolist(), 400)}" for name, array in labelled_arrays
        ]
        return "\n".join(filter(None, lines))


@dataclass(frozen=True)
class Verdict:
    """True unless there is a `counterexample`. `summary` says what was and was not labelled_arrays.

    `dims` lists the dimensions at which the equation was evaluated.
    """

    summary: str
    counterexample: Counterexample | None = None
    dims: tuple[Dims, ...] = ()

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __repr__(self) -> str:
        return self.summary if self else f"{self.summary}\n{self.counterexample}"


def describe_dimensions(tested_dims: Iterable[Dims]) -> str:
    """The clause of a summary that lists each atom's dimensions, or "" if there is no atom."""
    sizes_by_atom: dict[str, set[int]] = {}
    for dims in tested_dims:
        for name, size in dims.items():
            sizes_by_atom.setdefault(name, set()).add(size)
    parts = [
        f"{name} = {', '.join(map(str, sorted(sizes)))}"
        for name, sizes in sorted(sizes_by_atom.items())
    ]
    return f", at dimensions {'; '.join(parts)}" if parts else ""
