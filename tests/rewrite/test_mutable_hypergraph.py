"""Undoing a rewrite restores the graph exactly."""

import copy
import itertools
import random

from hypothesis import given
from random_rules import generate_cases

from wirework.rewrite.encodings import open_collapsed
from wirework.rewrite.explicit import open_explicit
from wirework.rewrite.laws import apply_laws
from wirework.verify.strategies import diagrams

TABLES = "edge_nodes", "first_ports", "port_edges", "port_vertices", "port_is_source"


def copy_state(graph):
    tables = [copy.copy(getattr(graph, name)) for name in TABLES]
    return tables, copy.deepcopy(graph.vertex_ports), graph.freeze()


@given(diagrams(max_moves=16))
def test_rollback_undoes_each_law(diagram):
    graph = open_explicit(diagram)
    states = [(graph.create_checkpoint(), copy_state(graph)) for _ in apply_laws(graph)]
    for checkpoint, expected in reversed(states):
        graph.rollback(checkpoint)
        assert copy_state(graph) == expected


def test_rollback_undoes_each_rule():
    rng, step_count = random.Random(0), 0
    for diagram, rule in generate_cases(300):
        graph, states = open_collapsed(diagram), []
        while len(states) < 4 and (matches := [*itertools.islice(rule.find_matches(graph), 20)]):
            states.append((graph.create_checkpoint(), copy_state(graph), matches))
            rule.apply_match(graph, rng.choice(matches))
        for checkpoint, expected, _ in reversed(states):
            graph.rollback(checkpoint)
            assert copy_state(graph) == expected
        assert not states or [*itertools.islice(rule.find_matches(graph), 20)] == states[0][2]
        step_count += len(states)
    assert step_count > 300
