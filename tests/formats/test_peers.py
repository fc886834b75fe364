"""Conversions, against the real packages. A peer's values come from its own functors."""

from operator import matmul, rshift

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wirework as ww
from support import MODEL, a, b, expect_error, f, have_same_value, is_close, needs
from wirework.verify import reference
from wirework.verify.strategies import diagrams

pytestmark = needs("discopy", "lambeq")
FEW_EXAMPLES = settings(max_examples=40)
SMALL_DIAGRAMS = diagrams(max_axes=3, max_moves=6)


@FEW_EXAMPLES
@given(SMALL_DIAGRAMS)
def test_a_tensor_diagram_has_the_same_value_in_discopy(diagram):
    peer_diagram = ww.to_discopy(diagram, model=MODEL)
    expected = reference(diagram, MODEL)
    assert is_close(np.reshape(peer_diagram.eval(dtype=float).array, expected.shape), expected)
    arrays = {}
    for index, box in enumerate(peer_diagram.boxes):
        if type(box).__name__.startswith("Box"):
            box.name = f"box {index}"
            arrays[box.name] = np.reshape(box.array, (box.dom @ box.cod).inside)
    assert is_close(ww.Model({"3": 3, "4": 4}, arrays)(ww.from_discopy(peer_diagram)), expected)


@FEW_EXAMPLES
@given(SMALL_DIAGRAMS)
def test_any_diagram_survives_a_round_trip(diagram):
    def make_array(box):
        shape = MODEL.get_shape(box)
        return np.cos(np.arange(np.prod(shape)) * ord(box.name[0])).reshape(shape)

    def evaluate_diagram(subject):
        boxes = [x.dagger() if x.is_dagger else x for x in subject.nodes if isinstance(x, ww.Box)]
        return reference(subject, ww.Model(MODEL.dims, {box: make_array(box) for box in boxes}))

    assert is_close(
        evaluate_diagram(ww.from_discopy(ww.to_discopy(diagram))), evaluate_diagram(diagram)
    )


@pytest.mark.parametrize("kind", ["monoidal", "rigid", "pregroup"])
def test_each_kind_round_trips_the_diagrams_that_it_supports(kind):
    diagram = f @ ww.Word("v", b) if kind == "monoidal" else ww.parse("dogs chase cats")[0].diagram
    assert ww.from_discopy(ww.to_discopy(diagram, kind)) == diagram


def test_a_value_with_no_counterpart_is_rejected_by_name():
    from discopy import monoidal, quantum
    from lambeq.backend import grammar

    with expect_error("rigid diagram has no counterpart of Spider"):
        ww.to_discopy(ww.Spider(1, 2, a), "rigid")
    with expect_error("monoidal diagram has no counterpart of a swap"):
        ww.to_discopy(ww.Swap(a, b), "monoidal")
    box = monoidal.Box("f", monoidal.Ty("x"), monoidal.Ty("x"))
    for unsupported, name in (
        (box + box, "Sum"),
        (box.bubble(), "Bubble"),
        (quantum.H, "quantum"),
        (3, "int"),
    ):
        with expect_error(name):
            ww.from_discopy(unsupported)
    with expect_error("Frame"):
        ww.from_lambeq(grammar.Frame("frame", grammar.Ty("x"), grammar.Ty("x")))


def test_a_rotated_box_is_the_box_with_its_wires_bent():
    from discopy import frobenius, rigid
    from lambeq.backend import grammar, tensor

    h = ww.Box("h", a, a @ b)
    x, y = rigid.Ty("a"), rigid.Ty("b")
    peer_diagram = rigid.Box("h", x, x @ y)
    for rotated, left in (peer_diagram.r, False), (peer_diagram.l, True):
        assert ww.equal(ww.from_discopy(rotated), h.transpose(left))
    foliated = (peer_diagram @ rigid.Id(y) @ peer_diagram).foliation()
    assert ww.from_discopy(foliated) == h @ b @ h
    x, y = grammar.Ty("a"), grammar.Ty("b")
    tensor_box = tensor.Box("h", tensor.Dim(3), tensor.Dim(3, 4), MODEL(h))
    assert is_close(MODEL(ww.from_lambeq(grammar.Box("h", x, x @ y).r)), tensor_box.r.array)
    x, y = frobenius.Ty("a"), frobenius.Ty("b")
    assert is_close(MODEL(ww.from_discopy(frobenius.Box("h", x, x @ y).r)), MODEL(h).T)


def test_categorial_diagrams_convert_in_both_directions():
    from discopy.grammar import categorial

    for proof in ww.parse("paper that Bob rejected")[0], ww.prove("a/b, b/c => a/c")[0]:
        assert ww.equal(ww.from_discopy(ww.to_discopy(proof, "categorial")), proof.net)
    x, y, z = map(categorial.Ty, "abc")
    assert ww.equal(
        ww.from_discopy(categorial.FC(x << y, y << z)), ww.prove("a/b, b/c => a/c")[0].net
    )
    assert ww.equal(
        ww.from_discopy(categorial.BC(x >> y, y >> z)), ww.prove(r"a\b, b\c => a\c")[0].net
    )
    with expect_error("gap or a crossing"):
        ww.to_discopy(ww.parse("papers that Bob rejected immediately")[0], "categorial")


@FEW_EXAMPLES
@given(st.data())
def test_random_lambeq_diagrams_keep_their_tensors(data):
    from lambeq.backend import grammar

    peer_diagram, diagram = grammar.Id(), ww.Id()
    for _ in range(data.draw(st.integers(1, 7))):
        start = data.draw(st.integers(0, len(diagram.cod)))
        name = data.draw(st.sampled_from("ab"))
        peer_wires, wires = peer_diagram.cod[start : start + 2], diagram.cod[start : start + 2]
        x, y = grammar.Ty(name), ww.Ty(name)
        options = [
            (grammar.Word("w", x.r @ x), ww.Word("w", y.r @ y)),
            (grammar.Cap(x, x.l), ww.Cap(y, y.l)),
        ]
        options = options * (len(diagram.cod) < 4) + [(grammar.Id(), ww.Id())]
        if wires:
            peer_box = grammar.Box("f", x, peer_wires)
            options.append((peer_box.dagger(), ww.Box("f", y, wires).dagger()))
            options.append((grammar.Spider(peer_wires[0], 1, 0), ww.Spider(1, 0, wires[0])))
        if len(wires) == 2:
            options.append((grammar.Swap(*peer_wires), ww.Swap(*wires)))
            if wires[0].r == wires[1]:
                options += [(grammar.Cup(*peer_wires), ww.Cup(*wires))] * 3
        peer_part, part = data.draw(st.sampled_from(options))
        end = start + len(part.dom)
        peer_diagram >>= peer_diagram.cod[:start] @ peer_part.to_diagram() @ peer_diagram.cod[end:]
        diagram >>= diagram.cod[:start] @ part @ diagram.cod[end:]
    assert have_same_value(ww.from_lambeq(peer_diagram), diagram)


def test_the_diagrams_of_lambeqs_readers_have_their_einsums():
    from lambeq import cups_reader, spiders_reader

    spiders, cups = spiders_reader.sentence2diagram("a b c"), cups_reader.sentence2diagram("a b")
    assert ww.index_formula(ww.from_lambeq(spiders)).einsum == "i,i,i->i"
    assert ww.index_formula(ww.from_lambeq(cups)).einsum == "i,ij,jk->k"


def drop_empty_types(diagram):
    """A DisCoPy diagram with the layers of DisCoPy's main branch, which hold no empty type.

    There `boxes_and_types` has the alternating form of 1.2.2, and each offset counts the outputs
    of the boxes to its left.
    """
    from discopy import monoidal

    class Layer(monoidal.Layer):
        def __init__(self, layer):
            self.__dict__.update(layer.__dict__, boxes_and_types=tuple(layer))
            self.boxes_or_types = tuple(x for x in layer if isinstance(x, monoidal.Box) or len(x))

        @property
        def boxes(self):
            return list(self.boxes_and_types[1::2])

        @property
        def boxes_and_offsets(self):
            widths = [
                len(x.cod if index % 2 else x) for index, x in enumerate(self.boxes_and_types)
            ]
            return [
                (x, sum(widths[:index]))
                for index, x in enumerate(self.boxes_and_types)
                if index % 2
            ]

    class Diagram(monoidal.Diagram):
        __module__ = "discopy.monoidal"

        @property
        def offsets(self):
            return [index for layer in self.inside for _, index in layer.boxes_and_offsets]

    if not hasattr(monoidal.Layer, "boxes_and_types"):
        diagram.__class__, diagram.inside = Diagram, tuple(map(Layer, diagram.inside))
    return diagram


@pytest.mark.parametrize("compose, is_foliated", [(rshift, False), (matmul, False), (matmul, True)])
def test_layers_with_no_empty_types_keep_every_box(compose, is_foliated):
    from discopy import monoidal

    def build_diagram(library):
        x = library.Ty("x")
        return compose(library.Box("f", x, x), library.Box("g", x, x))

    peer_diagram = build_diagram(monoidal).foliation() if is_foliated else build_diagram(monoidal)
    assert ww.from_discopy(drop_empty_types(peer_diagram)) == build_diagram(ww)


def test_adjoint_types_are_kept_or_rejected_by_name():
    box = ww.Box("h", a.r.r, a.l @ b)
    for diagram in box >> ww.Swap(a.l, b), box >> ww.Spider(1, 2, a.l) @ b, box >> box.dagger():
        assert ww.from_discopy(ww.to_discopy(diagram)) == diagram
    with expect_error(r"a\.r\.r"):
        ww.to_discopy(box, "frobenius")


def test_boxes_that_differ_only_in_their_data_are_rejected():
    from discopy.tensor import Box, Dim

    first, second = (Box("b", Dim(2), Dim(2), data) for data in ([1, 0, 0, 1], [0, 1, 1, 0]))
    assert len(ww.from_discopy(first >> first.dagger()).nodes) == 2
    with expect_error("two boxes named b have different data"):
        ww.from_discopy(first >> second)
