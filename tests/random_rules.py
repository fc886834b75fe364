"""Seeded random diagrams and rules, with spiders and bare wires on their boundaries."""

import random

from theories import m, u

import wirework as ww
from support import a, f, g

h = ww.Box("h", a, a)
WIRING = [
    ww.Swap(a, a),
    *(ww.Spider(*legs, a) for legs in [(1, 2), (2, 1), (1, 0), (0, 1), (1, 1)]),
]


def build_diagram(rng, domain, layer_count, nodes):
    diagram = ww.Id(domain)
    for node in rng.choices(nodes, k=layer_count):
        if (idle_count := len(diagram.cod) - len(node.dom)) >= 0:
            offset = rng.randint(0, idle_count)
            diagram >>= a**offset @ node @ a ** (idle_count - offset)
    return diagram


def generate_cases(case_count, max_layer_count=9):
    """Pairs of a diagram and a rule."""
    rng = random.Random(0)
    while case_count:
        left = build_diagram(rng, a ** rng.randint(0, 2), rng.randint(1, 3), [f, f, g, u, *WIRING])
        right = build_diagram(rng, left.dom, rng.randint(0, 3), [h, g, u, *WIRING])
        if left.cod == right.cod:
            layer_count, case_count = rng.randint(2, max_layer_count), case_count - 1
            diagram = build_diagram(rng, a @ a, layer_count, [f, f, g, m, u, *WIRING])
            yield diagram, ww.Rule("rule", left, right)


def derive_within_budget(diagram, rules, budget):
    try:
        return ww.derive(diagram, rules, budget=budget)
    except ww.BudgetExceeded as error:
        return error.derivation
