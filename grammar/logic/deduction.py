"""A term read as a natural deduction tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wirework.diagrams.drawable import Drawable
from wirework.diagrams.types import OVER, Formula
from wirework.support.trampoline import Recursive, run_recursive

from .terms import (
    App,
    Change,
    Lam,
    Let,
    Term,
    Var,
    generate_variable_names,
    get_bound_variables,
    get_children,
)

# A binary tree of variables, written out with "(" and ")" around each inner node.
type Context = list[Var | str]


@dataclass(frozen=True, eq=False, repr=False)
class Deduction(Drawable):
    """The sequent `context ⊢ type`, by `rule` from `premises`.

    `hypotheses` names those of the context that are not yet discharged. A leaf has no rule.
    `numbers` has a hypothesis's number, or those that a rule discharges.
    """

    context: str
    hypotheses: tuple[str, ...]
    type: Formula
    rule: str
    numbers: tuple[int, ...]
    premises: tuple[Deduction, ...]

    def iterate_steps(self) -> Iterator[tuple[int, Deduction]]:
        """Each step and its depth, conclusions first and premises from right to left."""
        stack = [(0, self)]
        while stack:
            depth, step = stack.pop()
            yield depth, step
            stack += [(depth + 1, premise) for premise in step.premises]

    def __repr__(self) -> str:
        lines = []
        for depth, step in self.iterate_steps():
            sequent, numbers = f"{step.context} ⊢ {step.type}", ",".join(map(str, step.numbers))
            if step.rule:
                sequent += f"   [{step.rule}]{numbers}"
            elif numbers:
                sequent = f"[{sequent}]{numbers}"
            lines.append("  " * depth + sequent)
        return "\n".join(reversed(lines))


def build_deduction(term: Term, show_brackets: bool) -> Deduction:
    """The deduction tree of `term`. Brackets in contexts are significant only in NL."""
    return run_recursive(_DeductionBuilder(term, show_brackets).visit_term(term))[0]


class _Hypothesis(NamedTuple):
    name: str
    number: int


class _DeductionBuilder:
    def __init__(self, root: Term, show_brackets: bool) -> None:
        self._show_brackets = show_brackets
        self._fresh_names = generate_variable_names(root)
        self._hypotheses: dict[Var | str, _Hypothesis] = {}

    def visit_term(self, term: Term) -> Recursive[tuple[Deduction, Context]]:
        hypotheses, numbered = self._hypotheses, get_bound_variables(term)
        for variable in numbered:
            hypotheses[variable] = _Hypothesis(next(self._fresh_names), len(hypotheses) + 1)
        steps, contexts = list[Deduction](), list[Context]()
        for child in get_children(term):
            step, context = yield self.visit_term(child)
            steps.append(step)
            contexts.append(context)
        match term:
            case Var():
                rule, context, numbered = "", [term], (term,) if term in hypotheses else ()
            case Lam(type, variable):
                rule, context = f"{type.op}I", _remove_leaf(contexts[0], variable)
                extended = [*context, variable] if type.op == OVER else [variable, *context]
                if context:
                    steps[0] = self._permute_context(steps[0], ["(", *extended, ")"])
            case Let(_, left, right):
                rule, context = "*E", _remove_leaf(contexts[1], right)
                index = context.index(left)
                before, after = context[:index], context[index + 1 :]
                steps[1] = self._permute_context(steps[1], [*before, "(", left, right, ")", *after])
                context = [*before, *contexts[0], *after]
            case Change():
                rule, context = "lex", contexts[0]
            case App(_, function):
                rule, context = f"{function.type.op}E", ["(", *contexts[0], *contexts[1], ")"]
            case _:
                rule, context = "*I", ["(", *contexts[0], *contexts[1], ")"]
        numbers = tuple(hypotheses[variable].number for variable in numbered)
        return self._make_step(context, term.type, rule, numbers, steps), context

    def _permute_context(self, step: Deduction, context: Context) -> Deduction:
        """`step`, followed by the structural rule if its hypotheses must move to `context`."""
        permuted = self._make_step(context, step.type, "perm", (), [step])
        return step if permuted.context == step.context else permuted

    def _make_step(
        self,
        context: Context,
        type: Formula,
        rule: str,
        numbers: tuple[int, ...],
        premises: Sequence[Deduction],
    ) -> Deduction:
        hypotheses = self._hypotheses
        tokens = [
            token if isinstance(token, str) else hypotheses.get(token, token).name
            for token in context[1:-1] or context
            if self._show_brackets or isinstance(token, Var)
        ]
        text = " ".join(tokens).replace("( ", "(").replace(" )", ")")
        names = tuple(hypotheses[token].name for token in context if token in hypotheses)
        return Deduction(text, names, type, rule, numbers, tuple(premises))


def _remove_leaf(context: Context, variable: Var) -> Context:
    """`context` without `variable`, and without the brackets around it and its sibling."""
    index = context.index(variable)
    if len(context) == 1:
        return []
    direction = 1 if context[index - 1] == "(" else -1
    depth, end = 0, index + direction
    while depth := depth + direction * ((context[end] == "(") - (context[end] == ")")):
        end += direction
    removed = index, index - direction, end + direction
    return [token for position, token in enumerate(context) if position not in removed]
