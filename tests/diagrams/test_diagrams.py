"""The laws of types and diagrams, and their constructors and conversions."""

import itertools
import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wirework as ww
from support import MODEL, a, b, expect_error, f, g, have_same_value, is_close, shuffle_nodes
from wirework.verify import reference
from wirework.verify.strategies import diagrams, formulas, types


@pytest.mark.parametrize(
    "text, expected_text",
    [("a/b/c", "(a/b)/c"), (r"a\b\c", r"a\(b\c)"), (r"a\b/c", r"(a\b)/c"), ("a * b*c", "(a*b)*c")],
)
def test_connectives_associate_by_convention(text, expected_text):
    assert ww.formula(text) == ww.formula(expected_text)
    assert str(ww.formula(text)) == expected_text


@pytest.mark.parametrize(
    "text, expected_error",
    [(r"a/b\c", "column 4.*ambiguous"), ("a*b/c", "column 4"), ("a b", "column 3"), ("", "ends")],
)
def test_a_malformed_formula_is_rejected(text, expected_error):
    with expect_error(expected_error):
        ww.formula(text)


def test_a_formula_over_the_depth_limit_is_rejected():
    with expect_error("nest 100 deep"):
        ww.formula("a" + "/a" * 5000)
    assert ww.formula("(" * 5000 + "a" + ")" * 5000) == a


@given(formulas(max_atoms=5))
def test_a_formula_round_trips_through_its_text(formula):
    assert ww.formula(str(formula)).wires[0].formula is formula


@given(types(), types())
def test_adjoints_reverse_and_cancel(x, y):
    assert (x @ y).r == y.r @ x.r
    assert x.l.r == x == x.r.l
    assert x.r.flatten() == x.flatten().r
    assert eval(repr(x), vars(ww)) == x


def test_an_ill_typed_composition_names_the_wire():
    with expect_error(r"cannot compose v >> Cup\(a, a.r\): wire 2 is a.l, expected a.r"):
        ww.Word("v", a @ a.l) >> ww.Cup(a, a.r)
    with expect_error("got 1 wire.*expected 2"):
        f >> ww.Swap(a, b)
    with expect_error("right adjoint"):
        ww.Cup(a, a.l)
    with expect_error("must be a type"):
        ww.Box("f", "a", a)


def test_composites_that_share_a_prefix_are_independent():
    prefix = f >> g
    with_f, with_g, doubled = prefix >> f, prefix >> g, prefix >> prefix
    assert [x.nodes for x in (doubled, with_g, with_f)] == [(f, g, f, g), (f, g, g), (f, g, f)]
    assert prefix.nodes == (f, g)


def test_left_and_right_nested_compositions_of_a_million_nodes_flatten():
    left = right = ww.Id(a)
    for _ in range(500_000):
        left, right = left >> f, g >> right
    assert len((left @ right).nodes) == 1_000_000


def test_a_diagram_over_the_size_limit_is_rejected_before_it_is_built():
    doubled = f
    for _ in range(60):
        doubled = doubled >> doubled
    with expect_error("may have 50,000,000"):
        len(doubled.nodes)


@given(diagrams(max_axes=3), st.data())
def test_composition_is_matrix_product_and_tensor_is_outer_product(first, data):
    second = data.draw(diagrams(first.cod, max_axes=3, max_moves=4))
    first_value, second_value = reference(first, MODEL), reference(second, MODEL)
    assert is_close(
        MODEL(first >> second), np.tensordot(first_value, second_value, len(first.cod.flatten()))
    )
    input_count = len(first.dom.flatten())
    outer_product = np.moveaxis(
        np.multiply.outer(first_value, MODEL(f)), first_value.ndim, input_count
    )
    assert is_close(MODEL(first @ f), outer_product)


@given(diagrams())
def test_equality_ignores_the_order_of_nodes_and_legs(diagram):
    reordered = shuffle_nodes(diagram, legs=True)
    assert reordered == diagram
    assert hash(reordered) == hash(diagram)
    assert ww.equal(reordered, diagram)
    assert diagram @ ww.Spider(0, 0, a) != diagram @ ww.Spider(0, 0, b)
    assert pickle.loads(pickle.dumps(diagram)) == diagram
    assert ww.from_networkx(ww.to_networkx(diagram)) == diagram
    assert str(diagram) in repr(diagram) or len(diagram.nodes) == 1


def build_cycles(*lengths):
    result = ww.Id()
    for length in lengths:
        cycle = f
        for _ in range(length - 1):
            cycle >>= f
        result @= cycle.trace()
    return result


def test_equal_distinguishes_cycles_that_colour_refinement_does_not():
    assert not ww.equal(build_cycles(6), build_cycles(3, 3))
    assert not ww.equal(build_cycles(*[2] * 20, 6), build_cycles(*[2] * 20, 3, 3))
    for order in itertools.permutations([2, 3, 4]):
        assert ww.equal(build_cycles(2, 3, 4), build_cycles(*order))


def test_equal_distinguishes_names_types_and_daggers():
    assert not ww.equal(f >> g, g >> f)
    assert not ww.equal(f, f.dagger())
    product_state, two_wire_state = ww.Word("v", ww.formula("a*b")), ww.Word("v", a @ b)
    assert not ww.equal(product_state >> ww.Destruct("a*b"), two_wire_state)


@given(diagrams(max_axes=3))
def test_the_dagger_exchanges_axes_and_is_an_involution(diagram):
    assert diagram.dagger().dagger() == diagram
    value, input_count = reference(diagram, MODEL), len(diagram.dom.flatten())
    axes = [*range(input_count, value.ndim), *range(input_count)]
    assert is_close(reference(diagram.dagger(), MODEL), value.transpose(axes))


def test_the_dagger_of_a_generator_is_its_adjoint():
    assert ww.Cup(a, a.r).dagger() == ww.Spider.between(ww.Ty(), a @ a.r)
    assert ww.Construct("a/b").dagger() == ww.Destruct("a/b")
    h, array = ww.Box("h", a, b), np.arange(12).reshape(3, 4) * (0.5 + 1j)
    assert is_close(ww.Model(MODEL.dims, {h: array})(h.dagger()), array.conj().T)


@given(diagrams(max_axes=3, max_moves=5), st.booleans())
def test_transposition_and_currying_are_invertible(diagram, left):
    transposed = diagram.transpose(left=left)
    take_adjoint = (lambda x: x.l) if left else (lambda x: x.r)
    assert (transposed.dom, transposed.cod) == (
        take_adjoint(diagram.cod),
        take_adjoint(diagram.dom),
    )
    assert is_close(MODEL(transposed), reference(diagram, MODEL).T)
    assert ww.equal(transposed.transpose(left=not left), diagram)
    wire_count = len(diagram.dom)
    assert ww.equal(diagram.curry(wire_count, left).uncurry(wire_count, left), diagram)


def test_trace_sums_the_diagonal():
    h = ww.Box("h", a @ b, a @ b)
    assert is_close(MODEL(h.trace()), np.einsum("ijkj->ik", MODEL(h)))
    assert is_close(MODEL(h.trace(left=True)), np.einsum("ijil->jl", MODEL(h)))
    with expect_error("cannot trace"):
        ww.Box("h", a, b).trace()


@given(diagrams(max_axes=3, max_moves=6), st.data())
def test_functors_preserve_composition_and_the_laws(first, data):
    second = data.draw(diagrams(first.cod, max_axes=3, max_moves=3))
    functor = ww.Functor({a: data.draw(types()), "b": data.draw(types())})
    assert functor(first >> second) == functor(first) >> functor(second)
    assert functor(first @ second) == functor(first) @ functor(second)
    assert functor(first.dagger()) == functor(first).dagger()
    assert ww.equal(functor(first), functor(ww.normalize(first)))
    assert ww.Functor()(first) == first


def test_a_functor_replaces_boxes_and_checks_their_types():
    assert ww.Functor({}, {f: g >> g})(f >> f.dagger()) == g >> g >> (g >> g).dagger()
    assert ww.Functor({}, {"f": a})(ww.normalize(f.trace())) == ww.Spider(0, 0, a)
    with expect_error("image of f has the wrong domain"):
        ww.Functor({a: b}, {f: g})(f)


def test_connect_builds_swaps_copies_and_traces_from_wire_names():
    h = ww.Box("h", a @ b, a)
    swapped = ww.connect((h, "x y", "z"), inputs="y x", outputs="z")
    assert swapped == ww.Swap(b, a) >> h
    copied = ww.connect((f, "x", "y"), (g, "x", "z"), inputs="x", outputs="y z")
    assert copied == ww.Spider(1, 2, a) >> f @ g
    assert have_same_value(ww.connect((f >> g, "x", "x")), (f >> g).trace())
    assert ww.connect(inputs={"x": a, "y": b}, outputs="y x") == ww.Swap(a, b)
    with expect_error("'mid' has only one end.*'mud'"):
        ww.connect((f, "x", "mid"), (g, "mud", "z"), inputs="x", outputs="z")
    with expect_error("'x' is a, but .* needs b"):
        ww.connect((h, "x x", "z"), inputs="x", outputs="z")


def test_from_networkx_validates_the_graph():
    graph = ww.to_networkx(f >> g)
    assert list(nx.topological_sort(graph)) == ["dom", 0, 1, "cod"]
    graph.nodes[1]["node"] = ww.Box("h", b, a)
    with expect_error("input 1 of h is a, expected b"):
        ww.from_networkx(graph)
    graph.remove_edge(0, 1)
    with expect_error("has no edge"):
        ww.from_networkx(graph)


def test_str_uses_algebraic_notation():
    assert str(a @ ww.Cap(a.r, a) >> ww.Cup(a, a.r) @ f) == "a @ Cap(a.r, a) >> Cup(a, a.r) @ f"
    assert str(ww.Id(a @ b)) == "Id(a @ b)"
    assert str(ww.Swap(a, b)) == "x0, x1 -> x1, x0"
    assert repr(f.dagger()) == "Box('f', Ty('a'), Ty('a')).dagger()"


def test_a_subclass_of_spider_keeps_its_class():
    class Green(ww.Spider):
        pass

    assert type(Green(1, 2, a)) is Green
    assert Green(1, 2, a) == ww.Spider(1, 2, a)
