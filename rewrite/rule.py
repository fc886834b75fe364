"""Users' own equations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.drawable import Drawable
from wirework.diagrams.types import Ty, describe_mismatch
from wirework.support.errors import (
    BudgetExceeded,
    WireworkError,
    require_instance,
    require_integer,
    truncate_text,
)
from wirework.support.garbage_collection import pause_gc

from .encodings import COLLAPSED, CollapsedGraph, open_collapsed
from .log import RewriteLog
from .matching.contexts import iterate_cuts
from .matching.convexity import is_always_convex, is_convex, require_monoidal
from .matching.embeddings import iterate_embeddings
from .matching.pattern import Pattern
from .matching.replacement import replace_match
from .matching.validation import is_valid_match
from .protocol import Match, Matcher, Site
from .steps import LoggedStep, Step, reverse_name


@dataclass(frozen=True, init=False, repr=False)
class Rule(Drawable):
    """The equation `lhs = rhs`, used from left to right. `-rule` is the other direction."""

    name: str
    lhs: Diagram
    rhs: Diagram

    def __init__(self, name: str, lhs: Diagram | Ty, rhs: Diagram | Ty) -> None:
        if not isinstance(name, str):
            raise WireworkError("a rule is Rule(name, lhs, rhs), and its name is a string")
        vars(self).update(name=name, lhs=to_diagram(lhs), rhs=to_diagram(rhs))
        require_parallel(self.lhs, self.rhs, f"the sides of rule {name}")

    def reversed(self) -> Rule:
        """The same equation from right to left, named with a leading `-`."""
        return Rule(reverse_name(self.name), self.rhs, self.lhs)

    __neg__ = reversed

    def steps(self, diagram: Diagram, *, convex: bool = False) -> Iterator[Step]:
        """The matches in a diagram, lazily."""
        diagram = to_diagram(diagram)
        graph, root = open_for_rules(diagram, convex), RewriteLog(diagram, COLLAPSED, [])
        for match in get_matcher(self, convex).find_matches(graph):
            yield LoggedStep(root.branch_from_start(match), 0)

    @pause_gc
    def matches(
        self, diagram: Diagram, *, convex: bool = False, limit: int = 100_000
    ) -> list[Step]:
        """Each way to apply this rule once: a step, with its `matched` nodes and new `diagram`."""
        limit = require_integer(limit, "limit", 0)
        steps = list(islice(self.steps(diagram, convex=convex), limit + 1))
        if len(steps) > limit:
            raise BudgetExceeded(f"rule {self.name} has more than limit={limit:,} matches")
        return steps

    def apply(self, diagram: Diagram, *, convex: bool = False) -> Diagram:
        """The diagram rewritten at the first match."""
        for step in self.steps(diagram, convex=convex):
            return step.diagram
        raise WireworkError(f"rule {self.name} has no match in {truncate_text(diagram)}")

    @cached_property
    def left_pattern(self) -> Pattern:
        return Pattern(self.lhs)

    @cached_property
    def right_pattern(self) -> Pattern:
        return Pattern(self.rhs)

    @property
    def triggers(self) -> Iterable[str]:
        return dict.fromkeys(node.name for node in self.left_pattern.hypergraph.nodes)

    @property
    def is_local(self) -> bool:
        return bool(self.left_pattern.hypergraph.nodes) and not self.left_pattern.isolated

    def find_matches(self, graph: CollapsedGraph, site: Site | None = None) -> Iterator[Match]:
        pattern = self.left_pattern
        for edges, vertices in iterate_embeddings(graph, pattern, site):
            for cuts in (
                iterate_cuts(graph, pattern, edges, vertices) if pattern.repeats_end else [()]
            ):
                yield Match(self, edges, vertices, cuts)

    def apply_match(self, graph: CollapsedGraph, match: Match) -> list[Site]:
        return replace_match(graph, self.left_pattern, self.right_pattern, match)

    def check_match(self, graph: CollapsedGraph, match: Match) -> bool:
        return is_valid_match(graph, self.left_pattern, match)

    def instantiate_sides(self, graph: CollapsedGraph, match: Match) -> tuple[Diagram, Diagram]:
        return self.lhs, self.rhs

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[object, ...]:
        return Rule, (self.name, self.lhs, self.rhs)

    def __repr__(self) -> str:
        return f"<Rule {self}>"

    def __str__(self) -> str:
        return f"{self.name}: {self.lhs} = {self.rhs}"


class _ConvexMatcher:
    """The matches of a rule that are valid in a symmetric monoidal category."""

    def __init__(self, rule: Rule) -> None:
        require_monoidal(rule.left_pattern.graph, f"the left side of {rule.name}")
        require_monoidal(rule.right_pattern.graph, f"the right side of {rule.name}")
        self._rule, self.triggers = rule, rule.triggers
        self.is_local = rule.is_local and is_always_convex(rule.left_pattern)

    def find_matches(self, graph: CollapsedGraph, site: Site | None = None) -> Iterator[Match]:
        pattern = self._rule.left_pattern
        for edges, vertices in iterate_embeddings(graph, pattern, site):
            if self.is_local or is_convex(graph, pattern, edges, vertices):
                cuts = next(iterate_cuts(graph, pattern, edges, vertices))
                yield Match(self._rule, edges, vertices, cuts)


def get_matcher(rule: Rule, convex: bool) -> Matcher:
    return _ConvexMatcher(rule) if convex else rule


def open_for_rules(diagram: Diagram, convex: bool) -> CollapsedGraph:
    """The graph in which rules match. For convex matching, it must be symmetric monoidal."""
    graph = open_collapsed(diagram)
    if convex:
        require_monoidal(graph, "the diagram")
    return graph


def require_parallel(left: Diagram, right: Diagram, description: str) -> None:
    sides = zip(("domain", "codomain"), left.get_boundaries(), right.get_boundaries())
    for side, expected, actual in sides:
        if actual != expected:
            raise WireworkError(
                f"{description} differ in {side}; on the right, "
                f"{describe_mismatch(actual, expected)}"
            )


def to_rules(value: Rule | Iterable[Rule]) -> list[Rule]:
    """Validate a user's rule or list of rules."""
    require_instance(value, Rule | Iterable, "expected a rule or a list of rules")
    rules = [value] if isinstance(value, Rule) else list(value)
    for rule in rules:
        require_instance(rule, Rule, "expected a Rule(name, lhs, rhs)")
    return rules
