from hypothesis import given

from wirework.diagrams import wire_classes
from wirework.verify.strategies import diagrams


@given(diagrams().filter(lambda diagram: diagram.nodes))
def test_wire_classes_agree_with_and_without_scipy(diagram):
    expected = wire_classes.compute_wire_classes(diagram.graph)
    assert wire_classes._compute_with_scipy(diagram.graph) == expected
