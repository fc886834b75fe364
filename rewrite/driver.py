"""The one loop that applies laws or rules until none matches, and the orders in which it can."""

import random
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Protocol

from .mutable_hypergraph import MutableHypergraph
from .protocol import Match, Matcher, Site


class Strategy(Protocol):
    """A worklist of sites, and a choice among the matches at one."""

    def push_sites(self, sites: Iterable[Site]) -> None: ...
    def pop_site(self) -> Site | None: ...
    def select_match(self, site: Site, matches: Iterator[Match]) -> Match | None: ...


def rewrite_exhaustively(
    graph: MutableHypergraph[Any], matchers: Sequence[Matcher], strategy: Strategy
) -> Iterator[Match]:
    """Yields each match just before applying it. Only the sites near an edit are searched again."""
    by_trigger: dict[str, list[Matcher]] = defaultdict(list)
    for matcher in matchers:
        for name in matcher.triggers:
            by_trigger[name].append(matcher)
    non_local = [matcher for matcher in matchers if not matcher.is_local]
    edge_nodes, port_edges = graph.edge_nodes, graph.port_edges
    while True:
        site = strategy.pop_site()
        if site is None:
            match = next(_iterate_matches(graph, non_local, None), None)
            if match is None:
                return
        else:
            node = edge_nodes[site if site >= 0 else port_edges[~site]]
            if node is None or node.name not in by_trigger:
                continue
            match = strategy.select_match(
                site, _iterate_matches(graph, by_trigger[node.name], site)
            )
            if match is None:
                continue
        yield match
        strategy.push_sites(match.rewrite.apply_match(graph, match))


def _iterate_matches(
    graph: MutableHypergraph[Any], matchers: list[Matcher], site: Site | None
) -> Iterator[Match]:
    if len(matchers) == 1:
        return matchers[0].find_matches(graph, site)
    return (match for matcher in matchers for match in matcher.find_matches(graph, site))


class NewestFirst:
    """The sites of the latest edit, and then the original edges from the last to the first."""

    def __init__(self, graph: MutableHypergraph[Any]) -> None:
        self._original = reversed(range(len(graph.edge_nodes)))
        self._pending: dict[Site, None] = {}

    def push_sites(self, sites: Iterable[Site]) -> None:
        for site in sites:
            self._pending[site] = None

    def pop_site(self) -> Site | None:
        return self._pending.popitem()[0] if self._pending else next(self._original, None)

    def select_match(self, site: Site, matches: Iterator[Match]) -> Match | None:
        return next(matches, None)


class OldestFirst:
    """A queue. A rewrite whose name is in `postponed` waits until no other site is pending."""

    def __init__(self, sites: Iterable[Site], postponed: Collection[str]) -> None:
        self._pending, self._postponed_sites = deque(sites), deque[Site]()
        self._postponed, self._may_postpone = postponed, True

    def push_sites(self, sites: Iterable[Site]) -> None:
        self._pending += sites

    def pop_site(self) -> Site | None:
        self._may_postpone = bool(self._pending)
        queue = self._pending or self._postponed_sites
        return queue.popleft() if queue else None

    def select_match(self, site: Site, matches: Iterator[Match]) -> Match | None:
        match = next(matches, None)
        if match and self._may_postpone and match.rewrite.name in self._postponed:
            self._postponed_sites.append(site)
            return None
        return match


class RandomOrder:
    """A random site, and a random match at it."""

    def __init__(self, sites: Iterable[Site], seed: int) -> None:
        self._pending, self._rng = list(sites), random.Random(seed)

    def push_sites(self, sites: Iterable[Site]) -> None:
        self._pending += sites

    def pop_site(self) -> Site | None:
        if not (pending := self._pending):
            return None
        index = self._rng.randrange(len(pending))
        pending[index], pending[-1] = pending[-1], pending[index]
        return pending.pop()

    def select_match(self, site: Site, matches: Iterator[Match]) -> Match | None:
        options = list(matches)
        return self._rng.choice(options) if options else None
