"""`normalize` and `derive`: the built-in laws, and then users' rules, until none applies."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.types import Ty
from wirework.support.errors import (
    BudgetExceeded,
    WireworkError,
    format_suggestions,
    require_instance,
    require_integer,
)
from wirework.support.garbage_collection import pause_gc

from .derivation import Derivation
from .driver import NewestFirst, rewrite_exhaustively
from .encodings import COLLAPSED, EXPLICIT, CollapsedGraph, decode_normal_form
from .explicit import open_explicit
from .laws import FAMILIES, apply_laws
from .log import RewriteLog
from .normal_form import compute_normal_form
from .protocol import Match
from .rule import Rule, get_matcher, open_for_rules, to_rules
from .steps import Step, list_steps

# Rules may add this many boxes and ports for each step of the budget, which bounds the memory.
_GROWTH_PER_STEP = 10


@pause_gc
def normalize(
    diagram: Diagram | Ty,
    rules: Rule | Iterable[Rule] = (),
    *,
    convex: bool = False,
    budget: int | None = None,
) -> Diagram:
    """The normal form under yanking, fusion and cut, and then under `rules`.

    `budget` caps the applications of rules, by default at 100,000 and 20 more for each box.

    >>> from wirework import Spider
    >>> n = Ty("n")
    >>> print(normalize(Spider(1, 2, n) >> Spider(2, 3, n)))
    Spider(1, 3, n)
    """
    normal = compute_normal_form(to_diagram(diagram))
    if not rules:
        return normal
    rules = to_rules(rules)
    with suppress(BudgetExceeded):
        return _normalize_by_rules(normal, rules, convex, budget)
    # No log was kept, to save memory. The same run with one raises the error with its steps.
    return _derive_by_rules(normal, [], normal, rules, convex, budget).result


def _normalize_by_rules(
    normal: Diagram, rules: list[Rule], convex: bool, budget: int | None
) -> Diagram:
    graph = open_for_rules(normal, convex)
    last_match = deque(_apply_rules(graph, rules, convex, budget), maxlen=1)
    if not last_match:
        return normal
    # Release each part of the graph once it is no longer read, to lower the peak memory.
    graph.vertex_ports.clear()
    hypergraph = graph.freeze()
    del graph
    return decode_normal_form(hypergraph)


@pause_gc
def derive(
    diagram: Diagram | Ty,
    rules: Rule | Iterable[Rule] = (),
    *,
    families: str | Iterable[str] = FAMILIES,
    convex: bool = False,
    budget: int | None = None,
    seed: int | None = None,
) -> Derivation:
    """The named steps to the normal form.

    `families` limits the built-in laws to some of "yank", "fuse" and "cut". With a `seed`, they
    are applied in a random order. Rules match modulo all the laws, whatever the families.
    """
    diagram, rules = to_diagram(diagram), to_rules(rules)
    require_instance(families, Iterable, "families is a name or a list of names")
    families = [families] if isinstance(families, str) else list(families)
    for family in families:
        if family not in FAMILIES:
            raise WireworkError(
                f"unknown family of laws {family!r}{format_suggestions(str(family), FAMILIES)}; "
                f"expected one of {', '.join(FAMILIES)}"
            )
    seed = None if seed is None else require_integer(seed, "seed")
    matches = list(apply_laws(open_explicit(diagram), families, seed))
    steps = list_steps(RewriteLog(diagram, EXPLICIT, matches))
    if not rules:
        return Derivation(diagram, steps)
    # Which match comes first depends on the order of the nodes, so it is that of `normalize`.
    return _derive_by_rules(diagram, steps, compute_normal_form(diagram), rules, convex, budget)


def _derive_by_rules(
    start: Diagram,
    law_steps: list[Step],
    normal: Diagram,
    rules: list[Rule],
    convex: bool,
    budget: int | None,
) -> Derivation:
    """Continue `law_steps`, which lead from `start` to `normal`, by rewriting with `rules`."""
    matches: list[Match] = []

    def build_derivation() -> Derivation:
        steps = list_steps(RewriteLog(normal, COLLAPSED, matches))
        return Derivation(start, law_steps + steps, rules)

    try:
        matches += _apply_rules(open_for_rules(normal, convex), rules, convex, budget)
    except BudgetExceeded as error:
        error.derivation = build_derivation()
        raise
    return build_derivation()


def _apply_rules(
    graph: CollapsedGraph, rules: list[Rule], convex: bool, budget: int | None
) -> Iterator[Match]:
    """Rewrite until no rule matches, yielding each match, or until the budget runs out."""
    default_budget = 100_000 + 20 * (len(graph.edge_nodes) - 1)
    budget = default_budget if budget is None else require_integer(budget, "budget", 0)
    max_growth, growth = _GROWTH_PER_STEP * max(budget, default_budget), 0
    growths = {id(rule): rule.right_pattern.size - rule.left_pattern.size for rule in rules}
    matchers, recent_names = [get_matcher(rule, convex) for rule in rules], deque[str](maxlen=100)
    for step_count, match in enumerate(rewrite_exhaustively(graph, matchers, NewestFirst(graph))):
        growth += growths[id(match.rewrite)]
        recent_names.append(match.rewrite.name)
        if step_count >= budget or growth > max_growth:
            added = f" and {growth:,} added boxes and ports" if growth > max_growth else ""
            raise BudgetExceeded(
                f"still rewriting after {step_count:,} steps{added}, most recently by "
                f"{', '.join(dict.fromkeys(recent_names))}; these rules may not terminate. The "
                "steps so far are in this error's .derivation; budget= allows more"
            )
        yield match
