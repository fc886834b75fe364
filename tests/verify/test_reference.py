"""The dense reference against values computed by einsum, and on a kind of node that it lacks."""

import numpy as np
import pytest

import wirework as ww
from support import a, b, expect_error, f
from wirework.diagrams.graphs.node import Node
from wirework.verify import reference


class Negation(Node, ww.Diagram):
    __slots__ = ()

    def __init__(self):
        super().__init__("negation", a.wires, a.wires)


def test_a_box_a_dagger_and_a_spider_contract_as_in_einsum():
    rng = np.random.default_rng(0)
    array = rng.random((3, 4)) + 1j * rng.random((3, 4))
    box = ww.Box("h", a, b)
    diagram = ww.Spider(1, 2, a) >> (box >> box.dagger()) @ box
    expected = np.einsum("ij,kj,il->ikl", array, array.conj(), array)
    assert np.allclose(reference(diagram, ww.Model({a: 3, b: 4}, {box: array})), expected)


@pytest.mark.parametrize(
    "evaluate",
    [
        lambda diagram: reference(diagram, ww.Model.random(3)),
        lambda diagram: ww.check(ww.Rule("absorb", diagram, f)),
    ],
    ids=["reference", "check"],
)
def test_an_unknown_kind_of_node_is_named(evaluate):
    with expect_error("Negation is an unknown kind of node"):
        evaluate(f >> Negation())
