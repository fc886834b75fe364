"""The dimensions that a model gives to atoms, and the shapes that follow from them."""

from collections.abc import Mapping
from functools import cache
from numbers import Integral
from typing import Any

from wirework.diagrams.graphs.node import Node
from wirework.diagrams.syntax import to_formula
from wirework.diagrams.types import Formula, Ty, make_type
from wirework.support.errors import WireworkError, format_suggestions

from .contraction.network import Shape

# The keys are atoms or their names. `Mapping` is invariant in its key, so no union describes them.
type Dims = Mapping[Any, int] | int

# A user's atom cannot contain a slash, so these names never collide with one.
_RANK_PREFIX = "rank/"


@cache
def get_rank_atom(size: int) -> Formula:
    """The atom of an inner wire of a factored word. Its dimension is `size` in every model."""
    return Formula("", f"{_RANK_PREFIX}{size}")


class Dimensions(dict[str, int]):
    """Each atom's dimension, by name. `dims` is the argument, validated and keyed by name."""

    def __init__(self, dims: Dims) -> None:
        self.dims: dict[str, int] | int
        if isinstance(dims, Mapping):
            self.dims = {
                _get_atom_name(key): _require_dimension(size, key) for key, size in dims.items()
            }
            self.update(self.dims)
        else:
            self.dims = _require_dimension(dims, "every atom")

    def __missing__(self, name: str) -> int:
        if name.startswith(_RANK_PREFIX):
            size = int(name.removeprefix(_RANK_PREFIX))
        elif isinstance(self.dims, int):
            size = self.dims
        else:
            raise WireworkError(
                f"the model has no dimension for {name!r}{format_suggestions(name, self.dims)}; "
                f"it has {', '.join(map(repr, self.dims)) or 'none'}"
            )
        self[name] = size
        return size

    def get_shape(self, node: Node) -> Shape:
        """The shape of a node's array: an axis for each atom of its domain, then its codomain."""
        wires = node.ins + node.outs
        return tuple([self[atom.formula.name] for wire in wires for atom in wire.atoms])

    def require_shape(self, node: Node, shape: Shape) -> None:
        if shape != self.get_shape(node):
            raise WireworkError(
                f"the array for {node} has shape {tuple(shape)}, "
                f"but its type {make_type(node.ins)} -> {make_type(node.outs)} "
                f"needs {self.get_shape(node)}"
            )


def _get_atom_name(key: object) -> str:
    if isinstance(key, str):
        return key
    if not isinstance(key, Ty) or to_formula(key).op:
        raise WireworkError(f"dimensions are keyed by an atom or its name; got {key}")
    return to_formula(key).name


def _require_dimension(size: object, key: object) -> int:
    if not isinstance(size, Integral) or int(size) < 1:
        raise WireworkError(f"the dimension of {key} must be an integer from 1 up; got {size!r}")
    return int(size)
