"""The deferred form of a graph: a tree whose inner nodes record `>>` and `@`."""

from typing import Any

from wirework.diagrams.types import MAX_SIZE, Wire, Wires
from wirework.support.errors import WireworkError

# Operands, how many of them count, and whether they are composed in sequence or in parallel.
# A longer composite may have appended to the same list. A plain tuple keeps `>>` fast.
type Composite = tuple[list[Part], int, bool]


class Part:
    """A node, an identity, a `PortGraph` or a composite. `flatten_part` gives its graph."""

    __slots__ = ("_cod", "_dom", "_form", "_size")

    # None for a node, the width for an identity, a `PortGraph`, or a `Composite`.
    _form: object
    # Both are None for a large parallel composite until `get_boundaries` is called.
    _dom: Wires | None
    _cod: Wires | None
    # An upper bound on the number of nodes and ports.
    _size: int

    def set_form(self, form: object, dom: Wires | None, cod: Wires | None, size: int) -> None:
        self._form, self._dom, self._cod, self._size = form, dom, cod, size

    def get_boundaries(self) -> tuple[Wires, Wires]:
        """The domain and the codomain."""
        if self._dom is not None and self._cod is not None:
            return self._dom, self._cod
        check_size(self._size)
        dom: list[Wire] = []
        cod: list[Wire] = []
        stack: list[Any] = [self]
        while stack:
            part = stack.pop()
            # Another thread may flatten the part between these two tests, which sets `_dom`.
            if part._dom is None and type(form := part._form) is tuple:
                stack += form[0][form[1] - 1 :: -1]
            else:
                dom += part._dom
                cod += part._cod
        self._cod, self._dom = tuple(cod), tuple(dom)
        return self._dom, self._cod


def make_part(form: object, dom: Wires | None, cod: Wires | None, size: int) -> Part:
    part = Part()
    part.set_form(form, dom, cod, size)
    return part


def extend_composite(first: Part, second: Part, is_sequential: bool) -> Composite:
    """A run of one operator fills one list, so it leaves the garbage collector little to trace."""
    form = first._form
    if type(form) is tuple and form[2] is is_sequential:
        parts, count, _ = form
        if len(parts) == count:
            parts.append(second)
            if parts[count] is second:  # false if another thread appended first
                return parts, count + 1, is_sequential
    return [first, second], 2, is_sequential


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise WireworkError(f"a diagram may have {MAX_SIZE:,} nodes and ports; this has {size:,}")
