"""The gap mark `<>[]`. A marked formula derives the plain one, but not conversely."""

from functools import cache

from wirework.diagrams.types import GAP, TIMES, Formula, make_compound, make_gap, make_slash
from wirework.support.errors import WireworkError


@cache
def keep_hypothesis_marks(formula: Formula) -> Formula:
    """The formula with marks only on hypotheses, for a type that copied a mark by substitution."""
    return _filter_marks(formula, is_goal=False, keep_atoms=False)


@cache
def normalize_marks(formula: Formula, is_goal: bool = False) -> Formula:
    """The formula as the search takes it, with marks only on hypotheses and on atoms."""
    return _filter_marks(formula, is_goal, keep_atoms=True)


def _filter_marks(formula: Formula, is_goal: bool, keep_atoms: bool) -> Formula:
    if formula.op == GAP:
        if any(part.op == TIMES for part in formula.iterate_subformulas()):
            raise WireworkError(f"a gap cannot hold a product, as {formula} does")
        if keep_atoms and not formula.left.op:
            return formula
        if keep_atoms and is_goal:
            raise WireworkError(f"cannot search for {formula}: only a marked atom can be proved")
        return _filter_marks(formula.left, is_goal, keep_atoms)
    if not formula.op:
        return formula
    if formula.op == TIMES:
        left, right = (_filter_marks(part, is_goal, keep_atoms) for part in formula.children)
        return make_compound(left, TIMES, right)
    argument = _filter_marks(formula.argument, not is_goal, keep_atoms)
    if is_goal and formula.argument.op == GAP and argument.op != GAP:
        argument = make_gap(argument)
    return make_slash(formula.op, argument, _filter_marks(formula.result, is_goal, keep_atoms))
