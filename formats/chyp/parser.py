"""The grammar of chyp files, and its translation into the records of `syntax`."""

from typing import Any

from wirework.support.parsing import TextParser

from . import syntax

_GRAMMAR = r"""
file: _statement*
_statement: generator | let | definition | axiom | rewrite | theorem | show | import_ | family
generator: "gen" NAME ":" type "->" type _COLOUR~0..2
let: "let" NAME "=" term
definition: "def" NAME "=" term _COLOUR~0..2
axiom: "rule" NAME ":" equation
rewrite: "rewrite" [MINUS] NAME ":" term step*
theorem: ("theorem" | "lemma" | "proposition") NAME ":" equation [proof]
show: "show" [MINUS] NAME
import_: "import" NAME ["as" NAME] ("(" binding ("," binding)* ")")?
binding: NAME "=" term -> let
family: FAMILY

equation: term RELATION term
proof: "proof" (apply | rewrite_side)* QED
apply: "apply" tactic
rewrite_side: "rewrite" SIDE step*
step: RELATION (term | hole) ["by" tactic]
hole: HOLE
tactic: [MINUS] NAME [arguments]
arguments: OPEN (ARGUMENT ("," ARGUMENT)*)? ")"

?term: parallel | term ";" parallel -> composition
?parallel: unit | parallel "*" unit -> tensor
?unit: "(" term ")" | NAME -> reference | ID ["[" type "]"] -> identity | ID0 -> empty
    | SW ["[" typed_wires "]"] ["[" numbers "]"] -> permutation
    | RD ["[" NAME "]"] "[" numbers "to" numbers "]" -> redistribution
numbers: NUMBER ("," NUMBER)*
?type: typed_wires | NUMBER -> untyped_wires
typed_wires: wire ("*" wire)*
wire: NAME -> simple_wire | NAME "^" NUMBER -> sized_wire | NAME "^" NAME -> variable_wire

RELATION: "==" | "=" | "<=" | "~>"
SIDE: "LHS" | "RHS"
MINUS: "-"
HOLE: "?"
OPEN: "("
QED: "qed"
ID: "id"
ID0: "id0"
SW: "sw"
RD.2: /rd(?=\s*\[)/
FAMILY.2: /family\b/
NAME: /[^\W\d][\w.]*/
ARGUMENT: /[-+]?\s*[^\W\d][\w.]*/
NUMBER: /[0-9]{1,9}/
_COLOUR: /"[0-9a-fA-F]{6}"/
%ignore /\s+|#[^\n]*/
"""


# What lark passes for a rule: its tokens and the values of its subrules, with None for an absent
# `[...]`.
type _Children = list[Any]


class _Actions:
    """One method for each rule of the grammar. A record's line is that of its first child."""

    def file(self, children: _Children) -> list[syntax.Statement]:
        return children

    def generator(self, children: _Children) -> syntax.Generator:
        name, dom, cod = children
        return syntax.Generator(name.line, str(name), dom, cod)

    def let(self, children: _Children) -> syntax.Let:
        name, term = children
        return syntax.Let(name.line, str(name), term)

    def definition(self, children: _Children) -> syntax.Definition:
        name, term = children
        return syntax.Definition(name.line, str(name), term)

    def axiom(self, children: _Children) -> syntax.Axiom:
        name, equation = children
        return syntax.Axiom(name.line, str(name), equation)

    def rewrite(self, children: _Children) -> syntax.Rewrite:
        minus, name, start, *steps = children
        return syntax.Rewrite((minus or name).line, bool(minus), str(name), start, tuple(steps))

    def theorem(self, children: _Children) -> syntax.Theorem:
        name, equation, proof = children
        return syntax.Theorem(name.line, str(name), equation, proof)

    def show(self, children: _Children) -> syntax.Show:
        minus, name = children
        return syntax.Show((minus or name).line, str(name))

    def import_(self, children: _Children) -> syntax.Import:
        module, namespace, *bindings = children
        return syntax.Import(
            module.line, str(module), namespace and str(namespace), tuple(bindings)
        )

    def family(self, children: _Children) -> syntax.Family:
        return syntax.Family(children[0].line)

    def equation(self, children: _Children) -> syntax.Equation:
        lhs, relation, rhs = children
        return syntax.Equation(lhs, str(relation), rhs)

    def proof(self, children: _Children) -> syntax.ProofBlock:
        *commands, qed = children
        return syntax.ProofBlock(tuple(commands), qed.line)

    def apply(self, children: _Children) -> syntax.Apply:
        (tactic,) = children
        return syntax.Apply(tactic.line, tactic)

    def rewrite_side(self, children: _Children) -> syntax.RewriteSide:
        side, *steps = children
        return syntax.RewriteSide(side.line, syntax.Side(side), tuple(steps))

    def step(self, children: _Children) -> syntax.ChainStep:
        relation, term, tactic = children
        return syntax.ChainStep(relation.line, str(relation), term, tactic)

    def hole(self, children: _Children) -> None:
        return None

    def tactic(self, children: _Children) -> syntax.TacticCall:
        minus, name, arguments = children
        return syntax.TacticCall((minus or name).line, bool(minus), str(name), arguments)

    def arguments(self, children: _Children) -> tuple[str, ...]:
        """The arguments, without the whitespace that may follow a sign."""
        _, *arguments = children
        return tuple("".join(argument.split()) for argument in arguments)

    def composition(self, children: _Children) -> syntax.Composition:
        return syntax.Composition(*children)

    def tensor(self, children: _Children) -> syntax.Tensor:
        return syntax.Tensor(*children)

    def reference(self, children: _Children) -> syntax.Reference:
        return syntax.Reference(str(children[0]))

    def identity(self, children: _Children) -> syntax.Identity:
        _, declared_type = children
        return syntax.Identity(declared_type)

    def empty(self, children: _Children) -> syntax.Identity:
        return syntax.Identity(syntax.UntypedWires(0))

    def permutation(self, children: _Children) -> syntax.Permutation:
        _, dom, order = children
        return syntax.Permutation(dom, order or (1, 0))

    def redistribution(self, children: _Children) -> syntax.Redistribution:
        _, wire_name, input_sizes, output_sizes = children
        return syntax.Redistribution(wire_name and str(wire_name), input_sizes, output_sizes)

    def numbers(self, children: _Children) -> tuple[int, ...]:
        return tuple(map(int, children))

    def untyped_wires(self, children: _Children) -> syntax.UntypedWires:
        return syntax.UntypedWires(int(children[0]))

    def typed_wires(self, children: _Children) -> syntax.TypedWires:
        return syntax.TypedWires(tuple(children))

    def simple_wire(self, children: _Children) -> syntax.WireType:
        return syntax.WireType(str(children[0]))

    def sized_wire(self, children: _Children) -> syntax.WireType:
        name, size = children
        return syntax.WireType(str(name), int(size))

    def variable_wire(self, children: _Children) -> syntax.WireType:
        name, variable = children
        return syntax.WireType(str(name), str(variable))


_PARSER = TextParser(_GRAMMAR, _Actions(), "file")


def parse_statements(text: str) -> list[syntax.Statement]:
    statements: list[syntax.Statement] = _PARSER.parse(text, first_line=1)
    return statements
