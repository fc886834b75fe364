"""Types: lists of wires, each carrying a Lambek formula and a winding number.

Formulas and wires are interned, so two of them are equal exactly when they are the same object,
and a tuple of wires compares and hashes by identity.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

from wirework.support.errors import WireworkError, truncate_text

MAX_DEPTH = 100
MAX_ATOMS = 10_000
MAX_SIZE = 50_000_000

UNDER, OVER, TIMES, GAP = "\\", "/", "*", "<>[]"


class Formula:
    """An atom, a connective between two formulas, or a formula marked as a gap.

    `op` is empty for an atom. A gap keeps its formula in `left`. Make formulas with `make_atom`,
    `make_compound` and `make_gap`.
    """

    left: Formula
    right: Formula

    def __init__(self, op: str, name: str, *children: Formula) -> None:
        self.op, self.name, self.children = op, name, children
        self.depth: int = 1 + max((child.depth for child in children), default=0)
        self.size: int = sum(child.size for child in children) or 1
        if self.depth > MAX_DEPTH or self.size > MAX_ATOMS:
            raise WireworkError(
                f"a formula may nest {MAX_DEPTH} deep and hold {MAX_ATOMS:,} atoms; this is larger"
            )
        if children:
            self.left, self.right = children[0], children[-1]
        self._wires: dict[int, Wire] = {}

    @cached_property
    def plain(self) -> Formula:
        """This formula with its gap marks erased."""
        if self.op == GAP:
            return self.left.plain
        return make_compound(self.left.plain, self.op, self.right.plain) if self.op else self

    @cached_property
    def argument(self) -> Formula:
        r"""The `A` of `A\B` or `B/A`."""
        return self.left if self.op == UNDER else self.right

    @cached_property
    def result(self) -> Formula:
        r"""The `B` of `A\B` or `B/A`."""
        return self.right if self.op == UNDER else self.left

    @cached_property
    def parts(self) -> Wires:
        """The two wires that this formula's constructor takes and its destructor gives."""
        return self.left.get_wire(int(self.op == UNDER)), self.right.get_wire(-(self.op == OVER))

    @cached_property
    def sort_key(self) -> tuple[object, ...]:
        """A total order on formulas that is the same in every process."""
        return self.op, self.name, *(child.sort_key for child in self.children)

    def get_wire(self, winding: int = 0) -> Wire:
        """The wire that carries this formula, without its gap marks."""
        wire = self._wires.get(winding)
        if wire is None:
            wire = Wire(self, winding) if self.plain is self else self.plain.get_wire(winding)
            wire = self._wires.setdefault(winding, wire)
        return wire

    def iterate_subformulas(self) -> Iterator[Formula]:
        """This formula and all those inside it."""
        yield self
        for child in self.children:
            yield from child.iterate_subformulas()

    def replace(self, atoms: dict[Formula, Formula]) -> Formula:
        """This formula with some atoms replaced by formulas."""
        if not self.op:
            return atoms.get(self, self)
        return _intern_formula(self.op, "", *(child.replace(atoms) for child in self.children))

    def format_operand(self) -> str:
        """The text of this formula, in brackets if it has a binary connective."""
        return f"({self})" if len(self.children) == 2 else str(self)

    def __str__(self) -> str:
        if self.op == GAP:
            return GAP + self.left.format_operand()
        return (
            self.left.format_operand() + self.op + self.right.format_operand()
            if self.op
            else self.name
        )

    __repr__ = __str__

    def __reduce__(self) -> tuple[object, ...]:
        return _intern_formula, (self.op, self.name, *self.children)


_FORMULAS: dict[tuple[object, ...], Formula] = {}


def _intern_formula(op: str, name: str, *children: Formula) -> Formula:
    key = op, name, children
    return _FORMULAS.get(key) or _FORMULAS.setdefault(key, Formula(op, name, *children))


def make_atom(name: str) -> Formula:
    """The atomic formula with this name."""
    if not isinstance(name, str) or not name:
        raise WireworkError(f"an atom is named by a non-empty string, as in Ty('n'); got {name!r}")
    if UNDER in name or OVER in name:
        raise WireworkError(f"an atom's name has no slash; for a formula, use formula({name!r})")
    if name.endswith((".l", ".r")) or "@" in name:
        raise WireworkError(
            f"{name!r} is not a valid name for an atom; write a type as Ty('n').r @ Ty('s')"
        )
    return _intern_formula("", name)


def make_compound(left: Formula, op: str, right: Formula) -> Formula:
    r"""The formula `left\right`, `left/right` or `left*right`."""
    return _intern_formula(op, "", left, right)


def make_slash(op: str, argument: Formula, result: Formula) -> Formula:
    """The formula that takes `argument` on the side that `op` names, and gives `result`."""
    return (
        make_compound(argument, op, result) if op == UNDER else make_compound(result, op, argument)
    )


def make_gap(inner: Formula) -> Formula:
    """The formula `<>[]inner`: a hypothesis that may sit inside its clause."""
    return _intern_formula(GAP, "", inner)


class Wire:
    """A formula and a winding number. Get one from `Formula.get_wire`."""

    def __init__(self, formula: Formula, winding: int) -> None:
        self.formula, self.winding = formula, winding

    @cached_property
    def r(self) -> Wire:
        return self.formula.get_wire(self.winding + 1)

    @cached_property
    def l(self) -> Wire:
        return self.formula.get_wire(self.winding - 1)

    @cached_property
    def atoms(self) -> Wires:
        """The atomic wires that this one flattens to."""
        return (
            shift_windings(flatten_wires(self.formula.parts), self.winding)
            if self.formula.op
            else (self,)
        )

    @cached_property
    def sort_key(self) -> tuple[object, ...]:
        """A total order on wires, which differs from every formula's key."""
        return "wire", self.formula.sort_key, self.winding

    def __str__(self) -> str:
        if not self.winding:
            return str(self.formula)
        return self.formula.format_operand() + (".r" if self.winding > 0 else ".l") * abs(
            self.winding
        )

    __repr__ = __str__

    def __reduce__(self) -> tuple[object, ...]:
        return Formula.get_wire, (self.formula, self.winding)


type Wires = tuple[Wire, ...]


def shift_windings(wires: Wires, turns: int) -> Wires:
    """The right adjoint taken `turns` times, or the left one if that is negative."""
    shifted = tuple([wire.formula.get_wire(wire.winding + turns) for wire in wires])
    return shifted[::-1] if turns % 2 else shifted


def flatten_wires(wires: Wires) -> Wires:
    """The atomic wires that a list of wires flattens to."""
    return tuple([leaf for wire in wires for leaf in wire.atoms])


class Ty:
    """A list of wires. `Ty()` is the unit, `@` concatenates, and `.l` and `.r` are adjoints.

    >>> print((Ty("n") @ Ty("s")).r)
    s.r @ n.r
    """

    __slots__ = ("_left", "_right", "wires")
    wires: Wires
    _left: Ty | None
    _right: Ty | None

    def __init__(self, *names: str) -> None:
        self.wires = tuple([make_atom(name).get_wire() for name in names])
        self._left = self._right = None

    @property
    def l(self) -> Ty:
        if self._left is None:
            self._left = make_type(shift_windings(self.wires, -1))
        return self._left

    @property
    def r(self) -> Ty:
        if self._right is None:
            self._right = make_type(shift_windings(self.wires, 1))
        return self._right

    def flatten(self) -> Ty:
        """This type with each formula expanded into its atoms: the axes of a tensor."""
        return make_type(flatten_wires(self.wires))

    def __matmul__(self, other: Ty) -> Ty:
        return make_type(self.wires + other.wires) if type(other) is Ty else NotImplemented

    def __pow__(self, exponent: int) -> Ty:
        if not 0 <= exponent * (len(self.wires) or 1) <= MAX_SIZE:
            raise WireworkError(
                f"a type may have 0 to {MAX_SIZE:,} wires; got the power {exponent}"
            )
        return make_type(self.wires * exponent)

    def __len__(self) -> int:
        return len(self.wires)

    def __getitem__(self, index: int | slice) -> Ty:
        return make_type(self.wires[index] if isinstance(index, slice) else (self.wires[index],))

    def __iter__(self) -> Iterator[Ty]:
        return (make_type((wire,)) for wire in self.wires)

    def __eq__(self, other: object) -> bool:
        return self.wires == other.wires if isinstance(other, Ty) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.wires)

    def __str__(self) -> str:
        return " @ ".join(map(str, self.wires)) or "Ty()"

    def __repr__(self) -> str:
        return " @ ".join(map(_format_as_code, self.wires)) or "Ty()"

    def __reduce__(self) -> tuple[Callable[[Wires], Ty], tuple[Wires]]:
        return make_type, (self.wires,)


def make_type(wires: Wires) -> Ty:
    """The type with these wires."""
    result = object.__new__(Ty)
    result.wires = wires
    result._left = result._right = None
    return result


def require_wires(value: object, role: str) -> Wires:
    """The wires of a user's type. `role` names the argument in the error."""
    if type(value) is not Ty:
        raise WireworkError(f"{role} must be a type, such as Ty('n'); got {value!r}")
    return value.wires


def describe_mismatch(actual: Wires, expected: Wires) -> str:
    """The first difference between two unequal lists of wires."""
    if len(actual) != len(expected):
        return (
            f"got {len(actual)} wire(s), {truncate_text(make_type(actual))}; "
            f"expected {len(expected)}, {truncate_text(make_type(expected))}"
        )
    index = next(index for index, wire in enumerate(actual) if wire is not expected[index])
    return f"wire {index + 1} is {actual[index]}, expected {expected[index]}"


def _format_as_code(wire: Wire) -> str:
    base = f"formula(r'{wire.formula}')" if wire.formula.op else f"Ty({wire.formula.name!r})"
    return base + (".r" if wire.winding > 0 else ".l") * abs(wire.winding)
