"""The productions of each goal: the inference rules, read from conclusion to premises."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from wirework.diagrams.types import GAP, OVER, TIMES, UNDER, Formula
from wirework.grammar.logic.calculus import is_associative_calculus
from wirework.grammar.logic.forest import Forest, Production
from wirework.grammar.logic.gaps import normalize_marks
from wirework.grammar.logic.structures import (
    Segment,
    Structure,
    add_bracket,
    iterate_segments,
    list_leaves,
    replace_segment,
    strip_bracket,
)

from .goals import (
    Abstraction,
    Application,
    Axiom,
    Coercion,
    Gap,
    Gaps,
    Goal,
    Neutral,
    Normal,
    Opening,
    Pairing,
    Rule,
    partition_gaps,
)
from .pruning import PrefixBounds, Pruner
from .subformulas import SubformulaIndex

type Productions = Iterator[Production[Goal, Rule]]
type Antecedent = tuple[Structure, Gaps]

# Most productions are applications, and a lookup is faster than a constructor.
_get_application = lru_cache(maxsize=4096)(Application)


class Search:
    """The proofs of `formula` from words that each have one or more types with normalised marks."""

    def __init__(
        self, words: Sequence[Sequence[Formula]], formula: Formula, calculus: str, budget: int
    ) -> None:
        self.formula = normalize_marks(formula, is_goal=True)
        self._is_associative = is_associative_calculus(calculus)
        self.forest: Forest[Goal, Rule] = Forest(
            self._expand_goal, budget, _count_abstracted_leaves
        )
        types = dict.fromkeys(type for word in words for type in word)
        self.subformulas = SubformulaIndex(self.formula, types)
        self._pruner = Pruner(self.subformulas.formulas)
        self._item_of_types: dict[tuple[Formula, ...], int] = {}
        self._types_of_item: dict[int | Structure, tuple[Formula, ...]] = {}
        self._word_items = [self._intern_item(*word) for word in words]

    def _intern_item(self, *types: Formula) -> int:
        if types not in self._item_of_types:
            self._item_of_types[types] = item = len(self._item_of_types)
            self._types_of_item[item] = types
            self._pruner.add_item(item, types)
        return self._item_of_types[types]

    def make_root(self, tokens: Sequence[int | str], formula: Formula) -> Normal:
        """The goal of proving `formula` from `tokens`: indices of words, "(" and ")"."""
        stack: list[list[int | Structure]] = [[]]
        for token in tokens:
            if isinstance(token, int):
                stack[-1].append(self._word_items[token])
            elif not self._is_associative and token == "(":
                stack.append([])
            elif not self._is_associative:
                bracket = add_bracket(tuple(stack.pop()))
                stack[-1] += bracket
        structure = strip_bracket(tuple(stack[0]))
        all_leaves = (1 << len(list_leaves(structure))) - 1 if self.subformulas.products else 0
        return Normal(structure, (), formula, fresh_leaves=all_leaves)

    def _expand_goal(self, goal: Goal) -> Productions:
        return (
            self._expand_neutral(goal) if isinstance(goal, Neutral) else self._expand_normal(goal)
        )

    def _expand_neutral(self, goal: Neutral) -> Productions:
        structure, gaps, formula = goal
        if marked := self.subformulas.marked_atoms.get(formula):
            yield Production(Coercion(), (Neutral(structure, gaps, marked),))
        if len(structure) == 1 and not gaps:
            if formula in self._types_of_item[structure[0]]:
                yield Production(Axiom(), ())
        elif functions := self.subformulas.functions.get(formula):
            bounds = self._pruner.compute_prefix_bounds(structure)
            for function in functions:
                yield from self._expand_applications(goal, bounds, function)

    def _expand_applications(
        self, goal: Neutral, bounds: PrefixBounds, function: Formula
    ) -> Productions:
        is_forward, argument = function.op == OVER, function.argument
        sides = (function, argument) if is_forward else (argument, function)
        argument_goal = _select_goal_class(argument)
        for count, mask, left, right in self._split_antecedent(goal, bounds, *sides):
            (head, head_gaps), (rest, rest_gaps) = (left, right) if is_forward else (right, left)
            subgoals = Neutral(head, head_gaps, function), argument_goal(rest, rest_gaps, argument)
            yield Production(_get_application(count, mask), subgoals)

    def _expand_normal(self, goal: Normal) -> Productions:
        structure, gaps, formula = goal.structure, goal.gaps, goal.formula
        if formula.op in (OVER, UNDER):
            yield Production(Abstraction(), (self._assume_argument(goal),))
            return
        if goal.fresh_leaves or any(gap.is_fresh for gap in gaps):
            yield from self._expand_openings(goal)
        neutral = Neutral(structure, _clear_freshness(gaps), formula)
        if formula.op != TIMES:
            yield Production(Coercion(), (neutral,))
            return
        bounds = self._pruner.compute_prefix_bounds(structure)
        for count, mask, left, right in self._split_antecedent(neutral, bounds, *formula.children):
            first = _select_goal_class(formula.left)(*left, formula.left)
            second = _select_goal_class(formula.right)(*right, formula.right)
            yield Production(Pairing(count, mask), (first, second))

    def _assume_argument(self, goal: Normal) -> Normal:
        """The premise of `Abstraction`."""
        structure, gaps, formula, fresh_leaves, _ = goal
        # Freshness only restricts openings. With no product, it would split the memo table.
        argument, is_fresh = formula.argument, bool(self.subformulas.products)
        if argument.op == GAP:
            hypothesis = self.subformulas.marked_atoms.get(argument.left, argument.left)
            gap = Gap(self._intern_item(hypothesis), formula.op, is_fresh)
            return Normal(structure, (*gaps, gap), formula.result, fresh_leaves)
        item = self._intern_item(argument)
        if not self._is_associative:
            structure = add_bracket(structure)
        if formula.op == UNDER:
            return Normal((item, *structure), gaps, formula.result, fresh_leaves << 1 | is_fresh)
        if is_fresh:
            fresh_leaves |= 1 << len(list_leaves(structure))
        return Normal((*structure, item), gaps, formula.result, fresh_leaves)

    def _split_antecedent(
        self, goal: Neutral, bounds: PrefixBounds, left_formula: Formula, right_formula: Formula
    ) -> Iterator[tuple[int, int, Antecedent, Antecedent]]:
        """Each split whose sides can balance the formulas, after its leaf count and gap mask."""
        (structure, gaps, _), pruner = goal, self._pruner
        # Testing eight cuts costs about as much as one production.
        self.forest.budget.consume(1 + (len(structure) // 8 << len(gaps)))
        for gap_mask in range(1 << len(gaps)):
            left_gaps, right_gaps = partition_gaps(gaps, gap_mask)
            left_weight = pruner.compute_weight(left_formula, left_gaps)
            right_weight = pruner.compute_weight(right_formula, right_gaps)
            for cut in pruner.find_cuts(bounds, left_weight, right_weight):
                left = _make_branch(structure[:cut], left_gaps, UNDER)
                right = _make_branch(structure[cut:], right_gaps, OVER)
                if left and right:
                    leaf_count = cut if self._is_associative else len(list_leaves(structure[:cut]))
                    yield leaf_count, gap_mask, left, right

    def _expand_openings(self, goal: Normal) -> Productions:
        """Each `Opening` that could not have come earlier in the proof."""
        max_start = self._find_product_leaf(goal.structure)
        for segment in iterate_segments(goal.structure):
            self.forest.budget.consume(1)
            if segment.end > goal.last_opening and segment.start <= max_start:
                for gap_mask in range(1 << len(goal.gaps)):
                    yield from self._open_segment(goal, segment, gap_mask)

    def _find_product_leaf(self, structure: Structure) -> int:
        """The index of the first leaf that has only product types, or else the leaf count.

        No opening may start after it: openings go from left to right, and no other rule uses it.
        """
        leaves = list_leaves(structure)
        for index, item in enumerate(leaves):
            if all(type.op == TIMES for type in self._types_of_item[item]):
                return index
        return len(leaves)

    def _open_segment(self, goal: Normal, segment: Segment, gap_mask: int) -> Productions:
        """An `Opening` for each product that `segment` and the gaps in `gap_mask` may prove."""
        used_gaps, other_gaps = partition_gaps(goal.gaps, gap_mask)
        has_fresh_leaf = _slice_bits(goal.fresh_leaves, segment.start, segment.end)
        if not has_fresh_leaf and not any(gap.is_fresh for gap in used_gaps):
            return
        elements = segment.bracket[segment.indices]
        for product in self.subformulas.products:
            weight = self._pruner.compute_weight(product, used_gaps)
            if self._pruner.can_balance(elements, weight):
                components = self._intern_item(product.left), self._intern_item(product.right)
                value = Neutral(elements, _clear_freshness(used_gaps), product)
                body = Normal(
                    replace_segment(segment, components, self._is_associative),
                    other_gaps,
                    goal.formula,
                    fresh_leaves=_mark_components(goal.fresh_leaves, segment),
                    last_opening=segment.start,
                )
                yield Production(Opening(segment.start, segment.end, gap_mask), (value, body))


def _count_abstracted_leaves(goal: Goal) -> int:
    """The number of leaves that a goal puts under a new hypothesis. Rank 0 minimises the total."""
    is_abstraction = isinstance(goal, Normal) and goal.formula.op in (OVER, UNDER)
    return len(list_leaves(goal.structure)) if is_abstraction else 0


def _select_goal_class(formula: Formula) -> type[Goal]:
    """The goal for any proof of `formula`. With nothing fresh, that of an atom is neutral."""
    return Neutral if formula.op in ("", GAP) else Normal


def _make_branch(elements: Structure, gaps: Gaps, slash: str) -> Antecedent | None:
    """One side of a split. With no elements, it must be a single gap that `slash` introduced."""
    if elements:
        return strip_bracket(elements) if len(elements) == 1 else elements, gaps
    return ((gaps[0].item,), ()) if len(gaps) == 1 and gaps[0].slash == slash else None


def _clear_freshness(gaps: Gaps) -> Gaps:
    return tuple([Gap(gap.item, gap.slash, False) if gap.is_fresh else gap for gap in gaps])


def _slice_bits(mask: int, start: int, end: int) -> int:
    return (mask >> start) & ((1 << (end - start)) - 1)


def _mark_components(fresh_leaves: int, segment: Segment) -> int:
    """The mask of fresh leaves after two fresh components replace `segment`."""
    before, after = _slice_bits(fresh_leaves, 0, segment.start), fresh_leaves >> segment.end
    return before | (0b11 << segment.start) | (after << (segment.start + 2))
