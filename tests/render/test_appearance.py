"""A new kind of node is drawn as a box, and is an error in an export to DisCoPy."""

import pytest
from geometry import connects_ports, list_faults

import wirework as ww
from support import a, expect_error, f, needs
from wirework.diagrams.graphs.node import Node


class Phase(Node, ww.Diagram):
    __slots__ = ()

    def __init__(self, angle):
        super().__init__("phase", a.wires, a.wires, (angle,))

    def __str__(self):
        return f"Z({self.key[-1][0]})"


DIAGRAM = ww.Spider(1, 2, a) >> Phase(0.25) @ f


def test_an_unknown_kind_of_node_is_drawn_as_a_box_labelled_with_its_str():
    picture = ww.draw(DIAGRAM)
    expected = ww.draw(ww.Spider(1, 2, a) >> ww.Box("Z(0.25)", a, a) @ f)
    assert (picture.svg(), picture.tikz()) == (expected.svg(), expected.tikz())
    assert str(picture) == str(expected)
    assert list_faults(picture.scene) == []
    assert connects_ports(picture.scene, DIAGRAM)


@needs("discopy")
@pytest.mark.parametrize("kind", [None, "pregroup", "frobenius"])
def test_an_export_to_discopy_names_an_unknown_kind_of_node(kind):
    with expect_error(r"no counterpart of the Phase node Z\(0.25\)"):
        ww.to_discopy(DIAGRAM, kind)
