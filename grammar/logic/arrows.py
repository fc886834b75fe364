"""Proofs with one premise, as the arrows of a residuated category."""

from typing import NamedTuple

from wirework.diagrams.types import OVER, TIMES, Formula, make_compound, make_slash

from .normalization import substitute_variable
from .terms import Let, Term, Var, make_abstraction, make_application, make_pair


class Arrow(NamedTuple):
    """The arrow from the type of `premise` to the type of `term`."""

    premise: Var
    term: Term

    def apply_to(self, value: Term) -> Term:
        return substitute_variable(self.term, self.premise, value)


def make_premise(type: Formula) -> Var:
    """The premise of an arrow. Unlike a hypothesis, it has a name."""
    return Var(type, "x")


def make_identity_arrow(type: Formula) -> Arrow:
    """`A -> A`."""
    premise = make_premise(type)
    return Arrow(premise, premise)


def curry_arrow(arrow: Arrow, slash: str) -> Arrow:
    r"""From `A*B -> C`, the arrow `A -> C/B` or `B -> A\C`."""
    left, right = map(make_premise, arrow.premise.type.children)
    premise, argument = (left, right) if slash == OVER else (right, left)
    return Arrow(premise, make_abstraction(slash, argument, arrow.apply_to(make_pair(left, right))))


def uncurry_arrow(arrow: Arrow) -> Arrow:
    r"""From `A -> C/B` or `B -> A\C`, the arrow `A*B -> C`."""
    source, argument = Var(arrow.premise.type), Var(arrow.term.type.argument)
    left, right = (source, argument) if arrow.term.type.op == OVER else (argument, source)
    return _bind_product(left, right, make_application(arrow.apply_to(source), argument))


def multiply_arrows(first: Arrow, second: Arrow) -> Arrow:
    """From `A -> B` and `C -> D`, the arrow `A*C -> B*D`."""
    left, right = Var(first.premise.type), Var(second.premise.type)
    return _bind_product(left, right, make_pair(first.apply_to(left), second.apply_to(right)))


def divide_arrows(slash: str, on_argument: Arrow, on_result: Arrow) -> Arrow:
    r"""From `A -> B` and `C -> D`, the arrow `C/B -> D/A` or `B\C -> A\D`."""
    function = make_premise(make_slash(slash, on_argument.term.type, on_result.premise.type))
    argument = Var(on_argument.premise.type)
    body = on_result.apply_to(make_application(function, on_argument.apply_to(argument)))
    return Arrow(function, make_abstraction(slash, argument, body))


def _bind_product(left: Var, right: Var, body: Term) -> Arrow:
    premise = make_premise(make_compound(left.type, TIMES, right.type))
    return Arrow(premise, Let(body.type, left, right, premise, body))
