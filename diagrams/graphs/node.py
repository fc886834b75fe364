"""The base class of every kind of node."""

from collections.abc import Hashable
from typing import Any, ClassVar

from wirework.diagrams.types import Formula, Wires
from wirework.support.errors import WireworkError

from .part import Part

type NodeKey = tuple[str, Wires, Wires, Hashable]

# Skips `Node.__setattr__`, for the constructors that are on a hot path.
set_field = object.__setattr__


class Node(Part):
    """A frozen generator, with inputs `ins` and outputs `outs`. Each field can be set only once.

    Two nodes are the same generator if their `key`s are equal. `shape` is the part of the key
    that a contraction plan depends on. Each kind of node inherits from `Node` and `Diagram`.
    """

    __slots__ = ("key", "n_in", "n_out", "name", "shape")

    _form = None
    # The slots of the boundaries, under public names.
    ins: Wires = vars(Part)["_dom"]
    outs: Wires = vars(Part)["_cod"]
    name: str
    n_in: int
    n_out: int
    key: NodeKey
    shape: Hashable
    # False for a `SymmetricNode`. Hot loops read this, which is faster than `isinstance`.
    has_ordered_legs: ClassVar[bool] = True

    def __init__(
        self, name: str, ins: Wires, outs: Wires, parameters: tuple[Hashable, ...] = ()
    ) -> None:
        """`parameters` completes the node's identity, and must be determined by its `repr`."""
        key = name, ins, outs, parameters
        self._set_fields(key, key)

    def _set_fields(self, key: NodeKey, shape: Hashable) -> None:
        name, ins, outs, _ = key
        set_field(self, "name", name)
        set_field(self, "ins", ins)
        set_field(self, "outs", outs)
        set_field(self, "n_in", n_in := len(ins))
        set_field(self, "n_out", n_out := len(outs))
        set_field(self, "key", key)
        set_field(self, "shape", shape)
        set_field(self, "_size", n_in + n_out + 1)

    @property
    def parameters(self) -> Any:
        return self.key[3]

    @property
    def short_text(self) -> str:
        """The node's text where its wires are listed beside it."""
        return self.name

    def dagger(self) -> Node:
        """The node whose tensor is the conjugate transpose."""
        raise WireworkError(f"{self} has no dagger")

    def retype(self, ins: Wires, outs: Wires) -> Node:
        """The corresponding node on the wires that a functor gives for `ins` and `outs`."""
        if (ins, outs) != (self.ins, self.outs):
            raise WireworkError(f"a functor cannot change the types of {self}")
        return self

    def __str__(self) -> str:
        return self.short_text

    def __reduce__(self) -> tuple[object, ...]:
        return _restore_node, (type(self), self.key)

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            raise AttributeError(f"cannot set {name!r}: a {type(self).__name__} is immutable")
        set_field(self, name, value)

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"cannot delete {name!r}: a {type(self).__name__} is immutable")


class SymmetricNode(Node):
    """A node whose legs all carry `formula`, and may be permuted: the base class of spiders."""

    __slots__ = ("formula",)

    formula: Formula
    has_ordered_legs = False


def _restore_node(kind: type[Node], key: NodeKey) -> Node:
    node = object.__new__(kind)
    node._set_fields(key, key)
    return node


def compute_sort_key(key: NodeKey) -> tuple[object, ...]:
    """A total order on nodes' keys that is the same in every process."""
    name, ins, outs, parameters = key
    return name, [x.sort_key for x in ins], [x.sort_key for x in outs], repr(parameters)
