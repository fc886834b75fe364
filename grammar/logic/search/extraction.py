"""From the rules of one solution to its term."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wirework.diagrams.types import GAP, OVER, Formula
from wirework.grammar.logic.forest import Forest
from wirework.grammar.logic.terms import Lam, Let, Term, Var, make_application, make_pair
from wirework.support.trampoline import Recursive, run_recursive

from .goals import (
    Abstraction,
    Application,
    Axiom,
    Coercion,
    Goal,
    Opening,
    Pairing,
    Rule,
    partition_gaps,
)


class Solution(NamedTuple):
    """An eta-long `term`, and for each word its variable and the type that the search chose."""

    premises: list[Var]
    types: list[Formula]
    term: Term


def extract_solution(
    forest: Forest[Goal, Rule], root: Goal, rank: int, names: Sequence[Mapping[Formula, str]]
) -> Solution:
    """The solution of this `rank`. `names` has each word's spelling at each of its types."""
    extractor, indices = _Extractor(forest, names), range(len(names))
    term = run_recursive(extractor.build_term(root, rank, _Scope(tuple(indices), ())))
    premises = [extractor.premises[index] for index in indices]
    return Solution(premises, [extractor.types[index] for index in indices], term)


class _Scope(NamedTuple):
    """What the leaves and the gaps of a goal stand for: indices of words, and hypotheses."""

    leaves: tuple[int | Var, ...]
    gaps: tuple[Var, ...]


class _Extractor:
    def __init__(self, forest: Forest[Goal, Rule], names: Sequence[Mapping[Formula, str]]) -> None:
        self._forest, self._names = forest, names
        self.premises: dict[int, Var] = {}
        self.types: dict[int, Formula] = {}

    def build_term(self, goal: Goal, rank: int, scope: _Scope) -> Recursive[Term]:
        rule, subgoals = self._forest.select_production(goal, rank)
        formula = goal.formula
        match rule:
            case Axiom():
                return self._resolve_leaf(scope.leaves[0], formula)
            case Application(leaf_count, gap_mask):
                left, right = _split_scope(scope, leaf_count, gap_mask)
                is_forward = subgoals[0][0].formula.op == OVER
                function = yield self.build_term(*subgoals[0], left if is_forward else right)
                argument = yield self.build_term(*subgoals[1], right if is_forward else left)
                return make_application(function, argument)
            case Coercion():
                term: Term = yield self.build_term(*subgoals[0], scope)
                return term
            case Abstraction():
                variable = Var(formula.argument.plain)
                body = yield self.build_term(*subgoals[0], _extend_scope(scope, formula, variable))
                return Lam(formula.plain, variable, body)
            case Pairing(leaf_count, gap_mask):
                left, right = _split_scope(scope, leaf_count, gap_mask)
                first = yield self.build_term(*subgoals[0], left)
                return make_pair(first, (yield self.build_term(*subgoals[1], right)))
            case Opening(start, end, gap_mask):
                x, y = (Var(component.plain) for component in subgoals[0][0].formula.children)
                leaves, (used_gaps, other_gaps) = scope.leaves, partition_gaps(scope.gaps, gap_mask)
                value = yield self.build_term(*subgoals[0], _Scope(leaves[start:end], used_gaps))
                body_scope = _Scope((*leaves[:start], x, y, *leaves[end:]), other_gaps)
                body = yield self.build_term(*subgoals[1], body_scope)
                return Let(formula.plain, x, y, value, body)

    def _resolve_leaf(self, leaf: int | Var, type: Formula) -> Var:
        if isinstance(leaf, Var):
            return leaf
        self.premises[leaf], self.types[leaf] = Var(type.plain, self._names[leaf][type]), type
        return self.premises[leaf]


def _extend_scope(scope: _Scope, formula: Formula, variable: Var) -> _Scope:
    """The scope under the abstraction that proves `formula`."""
    leaves, gaps = scope
    if formula.argument.op == GAP:
        return _Scope(leaves, (*gaps, variable))
    return _Scope((*leaves, variable) if formula.op == OVER else (variable, *leaves), gaps)


def _split_scope(scope: _Scope, leaf_count: int, gap_mask: int) -> list[_Scope]:
    """The left and the right side of a split. A gap that is alone on its side becomes a leaf."""
    sides = scope.leaves[:leaf_count], scope.leaves[leaf_count:]
    return [
        _Scope(leaves, gaps) if leaves else _Scope(gaps, ())
        for leaves, gaps in zip(sides, partition_gaps(scope.gaps, gap_mask))
    ]
