"""The index formula of a diagram."""

import numpy as np
from hypothesis import given

import wirework as ww
from support import MODEL, is_close
from wirework.verify import reference
from wirework.verify.strategies import diagrams


@given(diagrams())
def test_the_index_formula_is_an_einsum_of_the_same_value(diagram):
    diagram @= ww.Word("scalar", ww.Ty())
    formula = ww.index_formula(diagram)
    boxes = [MODEL(node) for node in diagram.nodes if isinstance(node, ww.Box)]
    sizes = dict(zip(formula.free, MODEL(diagram).shape))
    extra_factors = formula.factors[len(boxes) :]
    circles = [legs for _, legs in extra_factors if legs[0] not in sizes]
    extra_arrays = [
        np.eye(sizes[legs[0]]) if name == "δ" else np.ones(sizes.get(legs[0], 3))
        for name, legs in extra_factors
    ]
    expected = reference(diagram, MODEL)
    value = np.einsum(formula.einsum, *boxes, *extra_arrays, optimize="greedy")
    assert any(is_close(value * (4 / 3) ** k, expected) for k in range(len(circles) + 1))
