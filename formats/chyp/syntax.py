"""The abstract syntax of a chyp file.

The records include the constructs that the checker does not support. It reports each of them at
its `line` and continues, whereas a parse error rejects the whole file.
"""

from enum import StrEnum
from typing import NamedTuple

from wirework.support.errors import WireworkError

type Type = UntypedWires | TypedWires
type Term = Reference | Identity | Permutation | Redistribution | Composition | Tensor
type ProofCommand = Apply | RewriteSide
type Statement = Generator | Let | Definition | Axiom | Rewrite | Theorem | Show | Import | Family


class UnsupportedSyntaxError(WireworkError):
    """A construct of chyp's language that the checker does not implement."""

    def __init__(self, construct: str) -> None:
        super().__init__(f"unsupported: {construct}")


class WireType(NamedTuple):
    """`A`, `A^2`, or `A^n`, whose `size` is the name of a variable."""

    name: str
    size: int | str = 1


class UntypedWires(NamedTuple):
    """A type written as a number: `2`."""

    wire_count: int


class TypedWires(NamedTuple):
    """`A * B^2`"""

    wires: tuple[WireType, ...]


class Reference(NamedTuple):
    """The name of a generator or of another term."""

    name: str


class Identity(NamedTuple):
    """`id[A * B]`, `id0`, or `id`, whose `type` is inferred."""

    type: Type | None


class Permutation(NamedTuple):
    """`sw[A * B][1, 0]`. Without `dom`, the types are inferred."""

    dom: TypedWires | None
    order: tuple[int, ...]


class Redistribution(NamedTuple):
    """`rd[A][2 to 1, 1]`"""

    wire_name: str | None
    input_sizes: tuple[int, ...]
    output_sizes: tuple[int, ...]


class Composition(NamedTuple):
    """`left ; right`"""

    left: Term
    right: Term


class Tensor(NamedTuple):
    """`left * right`"""

    left: Term
    right: Term


class TacticCall(NamedTuple):
    """`name(arguments)`, or a bare `name` or `-name`, whose `arguments` are None."""

    line: int
    is_reversed: bool
    name: str
    arguments: tuple[str, ...] | None


class ChainStep(NamedTuple):
    """`= term by tactic`. The hole `?` is a `term` of None."""

    line: int
    relation: str
    term: Term | None
    tactic: TacticCall | None


class Side(StrEnum):
    """A side of the goal of a proof."""

    LHS = "LHS"
    RHS = "RHS"


class Apply(NamedTuple):
    """`apply tactic`"""

    line: int
    tactic: TacticCall


class RewriteSide(NamedTuple):
    """`rewrite LHS = ... = ...`"""

    line: int
    side: Side
    steps: tuple[ChainStep, ...]


class ProofBlock(NamedTuple):
    """`proof ... qed`"""

    commands: tuple[ProofCommand, ...]
    qed_line: int


class Equation(NamedTuple):
    """`lhs = rhs`, or the same with a one-way `relation`."""

    lhs: Term
    relation: str
    rhs: Term


class Generator(NamedTuple):
    """`gen name : dom -> cod`"""

    line: int
    name: str
    dom: Type
    cod: Type


class Let(NamedTuple):
    """`let name = term`, an abbreviation."""

    line: int
    name: str
    term: Term


class Definition(NamedTuple):
    """`def name = term`, a generator with the rule `name_def`."""

    line: int
    name: str
    term: Term


class Axiom(NamedTuple):
    """`rule name : equation`"""

    line: int
    name: str
    equation: Equation


class Rewrite(NamedTuple):
    """`rewrite name : start = ... = ...`, a theorem that equates the two ends of a chain."""

    line: int
    is_converse: bool
    name: str
    start: Term
    steps: tuple[ChainStep, ...]


class Theorem(NamedTuple):
    """`theorem name : equation proof ... qed`, or the same with `lemma` or `proposition`."""

    line: int
    name: str
    equation: Equation
    proof: ProofBlock | None


class Show(NamedTuple):
    """`show rule_name`"""

    line: int
    rule_name: str


class Import(NamedTuple):
    """`import module as namespace(name = term, ...)`. `bindings` replace its generators."""

    line: int
    module: str
    namespace: str | None
    bindings: tuple[Let, ...]


class Family(NamedTuple):
    """The keyword `family`."""

    line: int
