"""A kind of node with a fixed tensor needs one case in `ArrayTable.find_array`, and no more."""

from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest
import sympy

import wirework as ww
from support import a, expect_error, f, needs
from wirework.diagrams.graphs.node import Node
from wirework.semantics.arrays.table import ArrayTable
from wirework.semantics.backends.libraries import to_numpy

v = ww.Word("v", a)
VECTOR, LEFT, RIGHT = np.array([1, 2, 0]), np.array([[1], [2], [0]]), np.array([[3], [0], [1]])


class Rotation(Node, ww.Diagram):
    """Sends each basis vector to the next."""

    __slots__ = ()

    def __init__(self, type):
        super().__init__("rotation", type.wires, type.wires)


@pytest.fixture
def rotation(monkeypatch):
    find_array = ArrayTable.find_array

    def find_array_or_rotation(table, node):
        if isinstance(node, Rotation):
            return np.roll(np.eye(table.dimensions.get_shape(node)[0]), 1, axis=1)
        return find_array(table, node)

    monkeypatch.setattr(ArrayTable, "find_array", find_array_or_rotation)
    return Rotation(a)


def test_a_kind_with_no_case_is_rejected_by_name():
    model, diagram = ww.Model.random(3), v >> Rotation(a)
    for evaluate in (
        lambda: model(diagram),
        lambda: list(model.map([diagram])),
        lambda: model.compile(diagram)(v=["v"]),
    ):
        with expect_error("no array is defined for a node of the kind Rotation"):
            evaluate()


@pytest.mark.parametrize("is_factored", [False, True], ids=["dense", "factored"])
@pytest.mark.parametrize(
    "convert, dtype",
    [
        (np.float32, None),
        (np.complex128, None),
        (lambda array: array * 3**19, None),
        (lambda array: array * Fraction(1, 3), None),
        (lambda array: array * sympy.Symbol("x"), None),
        (np.asarray, int),
        (np.asarray, bool),
        pytest.param(lambda x: import_module("torch").tensor(x / 2), None, marks=needs("torch")),
        pytest.param(lambda x: import_module("jax.numpy").array(x / 2), None, marks=needs("jax")),
    ],
)
def test_a_fixed_tensor_keeps_the_number_type(rotation, convert, dtype, is_factored):
    matrix = ww.CP([convert(LEFT), convert(RIGHT)]) if is_factored else convert(LEFT @ RIGHT.T)
    model = ww.Model(3, {v: convert(VECTOR), f: matrix}, dtype=dtype)
    unrotated, diagram = model(v >> f), v >> f >> rotation
    for value in model(diagram), *model.map([diagram]), *model.compile(diagram)(v=["v"]):
        assert value.dtype == unrotated.dtype
        assert repr(to_numpy(value).tolist()) == repr(np.roll(to_numpy(unrotated), 1).tolist())


def test_a_fixed_tensor_has_operations_and_a_formula_but_no_parameters(rotation):
    cost = ww.Model(3).cost(v >> rotation)
    assert (cost.parameters, cost.operations) == (3, 9)
    assert ww.index_formula(v >> rotation).text == "a_j = Σ v_i rotation_ij"


def test_a_column_replaces_a_box_and_not_a_fixed_tensor_of_its_name(rotation):
    compiled = ww.Model(3, {v: VECTOR}).compile(v >> rotation >> ww.Box("rotation", a, a))
    assert compiled(rotation=[2 * np.eye(3)]).tolist() == [[0, 2, 4]]


@pytest.mark.parametrize(
    "matrix", [np.eye(3) / (2 + 0j), np.array(sympy.eye(3) * sympy.I / 2)], ids=["real", "sympy"]
)
def test_a_complex_fixed_tensor_serves_a_float_model(monkeypatch, matrix):
    monkeypatch.setattr(ArrayTable, "find_array", lambda table, node: matrix)
    assert np.array_equal(ww.Model(3)(Rotation(a)), matrix.astype(complex))
