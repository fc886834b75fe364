"""Proofs as directional linear lambda terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from wirework.diagrams.types import OVER, TIMES, Formula, make_compound, make_slash
from wirework.support.trampoline import Recursive, run_recursive

from .recipe import Recipe


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Term:
    """A proof of `type`. Each variable is used exactly once, and is compared by identity.

    It prints as `f ◃ a` and `a ▹ f` for application, with the point towards the function,
    and as `λʳx.` and `λˡx.` for abstraction on the right and on the left.
    """

    type: Formula

    def __repr__(self) -> str:
        return run_recursive(_format_term(self, {}, generate_variable_names(self), False))


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Var(Term):
    """A premise, which has a name, or a hypothesis."""

    name: str = ""


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class App(Term):
    """Slash elimination."""

    function: Term
    argument: Term


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Lam(Term):
    """Slash introduction."""

    variable: Var
    body: Term


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Pair(Term):
    """Product introduction."""

    left: Term
    right: Term


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Let(Term):
    """Product elimination: binds the two components of `value` in `body`."""

    left: Var
    right: Var
    value: Term
    body: Term


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Change(Term):
    """A type-changing rule outside the logic. It means its recipe, or with none is a box."""

    body: Term
    recipe: Recipe | None = None

    @property
    def name(self) -> str:
        return f"{self.body.type} → {self.type}"


def make_application(function: Term, argument: Term) -> App:
    return App(function.type.result, function, argument)


def make_abstraction(slash: str, variable: Var, body: Term) -> Lam:
    return Lam(make_slash(slash, variable.type, body.type), variable, body)


def make_pair(left: Term, right: Term) -> Pair:
    return Pair(make_compound(left.type, TIMES, right.type), left, right)


def get_children(term: Term) -> tuple[Term, ...]:
    """The immediate subterms, in word order."""
    match term:
        case App():
            function, argument = term.function, term.argument
            return (function, argument) if function.type.op == OVER else (argument, function)
        case Lam() | Change():
            return (term.body,)
        case Pair():
            return term.left, term.right
        case Let():
            return term.value, term.body
    return ()


def get_bound_variables(term: Term) -> tuple[Var, ...]:
    """The hypotheses that the last rule of `term` discharges."""
    match term:
        case Lam():
            return (term.variable,)
        case Let():
            return term.left, term.right
    return ()


def iterate_subterms(term: Term) -> Iterator[Term]:
    """`term` and all the terms in it, in preorder."""
    stack = [term]
    while stack:
        yield (term := stack.pop())
        stack += reversed(get_children(term))


def generate_variable_names(term: Term) -> Iterator[str]:
    """Names for hypotheses, distinct from those of the premises of `term`."""
    used = {subterm.name for subterm in iterate_subterms(term) if isinstance(subterm, Var)}
    names = (letter + str(suffix or "") for suffix in count() for letter in "xyzuvw")
    return (name for name in names if name not in used)


def _format_term(
    term: Term, names: dict[Var, str], fresh_names: Iterator[str], is_operand: bool
) -> Recursive[str]:
    if isinstance(term, Var):
        return names.get(term, term.name)
    names.update(zip(get_bound_variables(term), fresh_names))
    parts = []
    for child in get_children(term):
        parts.append((yield _format_term(child, names, fresh_names, isinstance(term, App))))
    match term:
        case App(_, function):
            text = f"{parts[0]} {'◃' if function.type.op == OVER else '▹'} {parts[1]}"
        case Lam(type, variable):
            text = f"λ{'ʳ' if type.op == OVER else 'ˡ'}{names[variable]}.{parts[0]}"
        case Let(_, left, right):
            text = f"let ⟨{names[left]}, {names[right]}⟩ = {parts[0]} in {parts[1]}"
        case Change():
            return f"[{term.name}]({parts[0]})"
        case _:
            return f"⟨{parts[0]}, {parts[1]}⟩"
    return f"({text})" if is_operand else text
