"""Best-first search from both ends, for a proof that two diagrams are equal under users' rules."""

from collections.abc import Iterable
from heapq import heappop, heappush

from wirework.diagrams.canonical.form import CanonicalForm, compute_canonical_form
from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.types import Ty
from wirework.rewrite.derivation import Derivation
from wirework.rewrite.encodings import COLLAPSED
from wirework.rewrite.log import Cursor, RewriteLog
from wirework.rewrite.matching.convexity import is_plain_wire
from wirework.rewrite.protocol import Match, Matcher
from wirework.rewrite.rule import Rule, get_matcher, open_for_rules, require_parallel, to_rules
from wirework.rewrite.steps import BY_THE_LAWS, Step, list_steps, make_step
from wirework.support.budget import Budget

_BUDGET_MESSAGE = (
    "no proof found in {limit:,} rewrites; the diagrams may still be equal. "
    "Raise budget=, or add a lemma to the rules"
)

type _Path = tuple[Match, ...]


def prove_equal(
    first: Diagram | Ty,
    second: Diagram | Ty,
    rules: Rule | Iterable[Rule] = (),
    *,
    convex: bool = False,
    budget: int = 20_000,
) -> Derivation | None:
    """A derivation of `second` from `first`, using the rules in both directions.

    The search runs from both ends, smallest diagrams first. None means that it exhausted the
    diagrams reachable from one end, so these rules prove no such equation. After `budget` rewrites
    it raises `BudgetExceeded`, which decides nothing.
    """
    first, second, rules = to_diagram(first), to_diagram(second), to_rules(rules)
    require_parallel(first, second, "the two diagrams")
    matchers = [get_matcher(rule, convex) for rule in (*rules, *(-rule for rule in rules))]
    forward, backward = _Frontier(first, convex), _Frontier(second, convex)
    form = _expand_frontiers(forward, backward, matchers, Budget(budget, _BUDGET_MESSAGE))
    return None if form is None else Derivation(first, _join_paths(forward, backward, form), rules)


def _expand_frontiers(
    forward: _Frontier, backward: _Frontier, matchers: list[Matcher], budget: Budget
) -> CanonicalForm | None:
    """The first diagram that both frontiers reach, expanding each in turn."""
    if forward.record_state() == (form := backward.record_state()):
        return form
    active, other = forward, backward
    while active.queue and other.queue:
        cursor = active.move_to_best_state()
        depth = len(cursor.matches)
        for match in (x for matcher in matchers for x in matcher.find_matches(cursor.graph)):
            budget.consume(1)
            cursor.apply_match(match)
            if (form := active.record_state()) in other.paths:
                return form
            cursor.rewind(depth)
        active, other = other, active
    return None


class _Frontier:
    """The diagrams reached from `root`, on one graph that moves among them through its undo log."""

    def __init__(self, root: Diagram, convex: bool) -> None:
        self.root, self._cursor = root, Cursor(open_for_rules(root, convex), can_undo=True)
        self.paths: dict[CanonicalForm, _Path] = {}
        self.queue: list[tuple[int, int, _Path]] = []

    def record_state(self) -> CanonicalForm:
        """The form of the current graph, which is queued if it is new."""
        graph = self._cursor.graph
        form = compute_canonical_form(graph.freeze())
        if form not in self.paths:
            self.paths[form] = path = tuple(self._cursor.matches)
            vertices = (x for x, label in enumerate(graph.vertex_labels) if label is not None)
            spider_count = sum(not is_plain_wire(graph, vertex) for vertex in vertices)
            cost = 2 * (len(form.keys) + spider_count) + len(path)
            heappush(self.queue, (cost, len(self.paths), path))
        return form

    def move_to_best_state(self) -> Cursor:
        path, cursor, shared_count = heappop(self.queue)[2], self._cursor, 0
        for applied, match in zip(cursor.matches, path):
            if applied is not match:
                break
            shared_count += 1
        cursor.rewind(shared_count)
        for match in path[shared_count:]:
            cursor.apply_match(match)
        return cursor


def _join_paths(forward: _Frontier, backward: _Frontier, form: CanonicalForm) -> list[Step]:
    """The steps from the first root to the diagram with `form`, and on to the second root."""
    near, far = (
        list_steps(RewriteLog(x.root, COLLAPSED, x.paths[form])) for x in (forward, backward)
    )
    middle = near[-1].diagram if near else forward.root
    if far or middle == backward.root:
        return near + [step.reverse(()) for step in reversed(far)]
    return [*near, make_step(BY_THE_LAWS, (), middle, backward.root)]
