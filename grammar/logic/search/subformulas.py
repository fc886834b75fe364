"""The subformulas of a sequent, which are the only formulas that its normal proofs contain."""

from collections import defaultdict
from collections.abc import Iterable

from wirework.diagrams.types import GAP, OVER, TIMES, UNDER, Formula


class SubformulaIndex:
    """The subformulas of `goal` and `premises`, by the role that each can have in a proof."""

    def __init__(self, goal: Formula, premises: Iterable[Formula]) -> None:
        # The slashes that can be eliminated, by their results.
        self.functions: dict[Formula, list[Formula]] = defaultdict(list)
        # The products that can be opened.
        self.products: list[Formula] = []
        # The marked form of each atom that is proved or supplied with its mark.
        self.marked_atoms: dict[Formula, Formula] = {}
        queue = [(goal, True), *((premise, False) for premise in premises)]
        visited: dict[tuple[Formula, bool], None] = {}
        for occurrence in queue:
            if occurrence not in visited:
                visited[occurrence] = None
                queue += self._add_formula(*occurrence)
        self.formulas = list(dict.fromkeys(formula for formula, _ in visited))

    def _add_formula(self, formula: Formula, is_goal: bool) -> list[tuple[Formula, bool]]:
        """Index `formula`, and return its children, each with whether it is a goal."""
        if formula.op in (OVER, UNDER):
            argument = formula.argument
            if not is_goal:
                self.functions[formula.result].append(formula)
            elif argument.op == GAP:
                argument = argument.left
            return [(argument, not is_goal), (formula.result, is_goal)]
        if formula.op == GAP:
            self.marked_atoms[formula.left] = formula
        elif formula.op == TIMES and not is_goal:
            self.products.append(formula)
        return [(child, is_goal) for child in formula.children]
