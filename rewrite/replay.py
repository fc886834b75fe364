"""Re-verifying the steps of a derivation, trusting nothing but its rules."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from wirework.diagrams.canonical.form import compute_canonical_form
from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.equality import equal
from wirework.support.errors import BudgetExceeded, WireworkError
from wirework.support.files import add_error_context

from .encodings import COLLAPSED, open_collapsed
from .explicit import close_explicit, open_explicit
from .laws import LAWS, Law
from .log import Cursor
from .rule import Rule, get_matcher
from .steps import BY_THE_LAWS, LoggedStep, Step, make_step

MAX_MATCH_COUNT = 100_000


def replay_steps(steps: Iterable[Step], rules: Sequence[Rule]) -> None:
    rules_by_name: dict[str, list[Rule]] = {}
    for rule in *rules, *(-rule for rule in rules):
        rules_by_name.setdefault(rule.name, []).append(rule)
    for number, step in enumerate(steps, 1):
        with add_error_context(f"step {number} ({step.rule})"):
            cited = rules_by_name.get(step.rule, [])
            if not cited and step.rule not in (*LAWS, BY_THE_LAWS):
                raise WireworkError("the derivation has no rule of that name")
            if not (_check_logged_match(step, rules_by_name) or _search_for_match(step, cited)):
                raise WireworkError("no application of the rule gives the next diagram")


def _check_logged_match(step: Step, rules_by_name: dict[str, list[Rule]]) -> bool:
    """Whether the step records a valid match of a law or a listed rule. The cost is the match's."""
    if not isinstance(step, LoggedStep):
        return False
    rewrite = step.match.rewrite
    if not isinstance(rewrite, Law) and rewrite not in rules_by_name.get(rewrite.name, ()):
        return False
    with step.log.open_state(step.index) as graph:
        return rewrite.check_match(graph, step.match)


def _search_for_match(step: Step, cited: list[Rule]) -> bool:
    before, after, positions = step.before, step.diagram, step.positions
    if any(find_step(rule, before, after, hint=positions) for rule in cited):
        return True
    if step.rule == BY_THE_LAWS:
        return equal(before, after)
    if step.rule not in LAWS:
        return False
    cursor, edges = Cursor(open_explicit(before), can_undo=True), {x + 1 for x in positions}
    for match in LAWS[step.rule].find_matches(cursor.graph):
        if edges == set(match.edges):
            cursor.apply_match(match)
            if close_explicit(cursor.graph) == after:
                return True
            cursor.rewind(0)
    return False


def find_step(
    rule: Rule, before: Diagram, after: Diagram, convex: bool = False, hint: Collection[int] = ()
) -> Step | None:
    """One application of `rule` that turns `before` into `after`, if there is one.

    Matches on the nodes whose indices are in `hint` are tried first.
    """
    if before.get_boundaries() != after.get_boundaries():
        return None
    cursor, matcher = Cursor(open_collapsed(before), can_undo=True), get_matcher(rule, convex)
    graph, goal = cursor.graph, compute_canonical_form(encode_collapsed(after))
    ids = COLLAPSED.take_initial_snapshot(before).ids
    edges = {edge for index in hint if (edge := ids[index]) is not None}
    hinted = (x for edge in sorted(edges) for x in matcher.find_matches(graph, edge))
    matches = chain((x for x in hinted if edges == set(x.edges)), matcher.find_matches(graph))
    for match_count, match in enumerate(matches):
        if match_count == MAX_MATCH_COUNT:
            raise BudgetExceeded(
                f"not checked: rule {rule.name} has over {MAX_MATCH_COUNT:,} matches"
            )
        cursor.apply_match(match)
        if compute_canonical_form(graph.freeze()) == goal:
            return make_step(rule.name, match.edges, before, after)
        cursor.rewind(0)
    return None
