"""One new case in the reference and one in semantics let `check` test a new kind of node."""

from importlib import import_module

import numpy as np
import pytest

import wirework as ww
from support import a, f
from wirework.diagrams.graphs.node import Node
from wirework.semantics.arrays.table import ArrayTable

MATRICES = frozendict(
    reversal=lambda size: np.eye(size, dtype=int)[::-1],
    reflection=lambda size: np.eye(size) - 2 / size,
    mean=lambda size: np.full((size, size), 1 / size),
    centring=lambda size: np.eye(size) - 1 / size,
    zero=lambda size: np.zeros((size, size), int),
)


class Gate(Node, ww.Diagram):
    __slots__ = ()

    def __init__(self, name):
        super().__init__(name, a.wires, a.wires)


reversal, reflection, mean, centring, zero = map(Gate, MATRICES)


@pytest.fixture(autouse=True)
def add_gate_cases(monkeypatch):
    module = import_module("wirework.verify.reference")
    build_node_array, find_array = module._build_node_array, ArrayTable.find_array

    def build_gate_array(node, model):
        if isinstance(node, Gate):
            return MATRICES[node.name](model.get_shape(node)[0])
        return build_node_array(node, model)

    def find_gate_array(table, node):
        if isinstance(node, Gate):
            return MATRICES[node.name](table.dimensions.get_shape(node)[0])
        return find_array(table, node)

    monkeypatch.setattr(module, "_build_node_array", build_gate_array)
    monkeypatch.setattr(ArrayTable, "find_array", find_gate_array)


@pytest.mark.parametrize(
    "options", [{}, {"dims": 3}, {"symbolic": True}, {"model": ww.Model({}, dtype=bool)}]
)
def test_a_law_of_an_exact_constant_passes_although_its_sides_are_not_equal(options):
    assert ww.check(ww.Rule("involution", reversal >> reversal >> f, f), **options)
    assert not ww.check(ww.Rule("central", reversal >> f, f >> reversal), **options)


def test_a_float_constant_is_compared_within_the_tolerance():
    assert ww.check(ww.Rule("involution", reflection >> reflection >> f, f))
    assert not ww.check(ww.Rule("idempotent", reflection >> reflection, reflection))


def test_float_constants_that_cancel_are_not_refuted_by_their_rounding_error():
    assert ww.check(ww.Rule("orthogonal", mean >> centring, zero), dims=7)
