"""Crossings, overlaps and alignment in the scenes of diagrams and derivations."""

import pytest
from geometry import connects_ports, count_crossings, get_bounds, list_faults, select_shapes
from hypothesis import given, settings
from hypothesis import strategies as st

import wirework as ww
from support import a, b, expect_error, f, g, shuffle_nodes
from wirework.render.figures import build_scene_sequence
from wirework.render.scene import Curve, Disc, Role, Scene
from wirework.verify.strategies import PLANAR_MOVES, diagrams, sequents

planar_diagrams = diagrams(moves=PLANAR_MOVES, max_moves=14, max_axes=8)


def draw_scene(value, **style):
    return ww.draw(value, **style).scene


def draw_frames(derivation):
    return [scene for scene, _ in build_scene_sequence(derivation, ww.Style())]


@given(planar_diagrams, st.integers(0, 5))
def test_a_diagram_built_without_swaps_has_no_crossings(diagram, seed):
    assert count_crossings(draw_scene(shuffle_nodes(diagram, seed))) == 0


@settings(max_examples=settings().max_examples // 2)
@given(planar_diagrams)
def test_yanks_and_cuts_add_no_crossings(diagram):
    for frame in draw_frames(ww.derive(diagram, families=["yank", "cut"])):
        assert count_crossings(frame) == 0
        assert list_faults(frame) == []


@settings(max_examples=settings().max_examples // 2)
@given(sequents())
def test_proof_nets_have_no_crossings(sequent):
    net = ww.prove(sequent)[0].net
    for diagram in net, *(step.diagram for step in ww.derive(net, families=["yank", "cut"])):
        scene = draw_scene(shuffle_nodes(diagram))
        assert count_crossings(scene) == 0
        assert list_faults(scene) == []


@given(diagrams(max_moves=14, max_axes=8), st.booleans())
def test_any_diagram_is_drawn_connected_and_without_overlaps(diagram, is_normalized):
    diagram = shuffle_nodes(ww.normalize(diagram) if is_normalized else diagram)
    scene = draw_scene(diagram)
    assert list_faults(scene) == []
    assert connects_ports(scene, diagram)
    assert count_crossings(scene) == scene.crossings


@settings(max_examples=settings().max_examples // 2)
@given(diagrams(), st.sampled_from(["up", "right", "left"]))
def test_other_directions_and_derivations_have_no_overlaps(diagram, direction):
    assert list_faults(draw_scene(diagram, direction=direction)) == []
    assert list_faults(draw_scene(ww.derive(diagram))) == []


def test_the_geometry_checks_detect_faults():
    scene = draw_scene(f >> g)
    label = select_shapes(scene, Role.TYPE)[0]
    assert list_faults(
        scene._replace(shapes=[*scene.shapes, label.transform(lambda point: point - 4)])
    )
    assert not connects_ports(draw_scene(ww.Swap(a, a)), ww.Id(a @ a))
    diagonals = [
        Curve(0j, ((9 + 9j,),), "", 1, Role.WIRE),
        Curve(9 + 0j, ((9j,),), "", 1, Role.WIRE),
    ]
    assert count_crossings(Scene.from_shapes(diagonals)) == 1


def test_a_swap_is_a_crossing_and_a_trace_is_not():
    assert count_crossings(draw_scene(ww.Word("v", a @ b) >> ww.Swap(a, b))) == 1
    for left in False, True:
        looped = ww.normalize(ww.Box("h", a @ a, a @ a).trace(left=left))
        assert count_crossings(draw_scene(looped)) == 0


@pytest.mark.parametrize(
    "phrase, max_crossings",
    [
        ("paper that Bob rejected", 0),
        ("papers that Bob rejected without reading", 4),
        ("the movie I saw and John said he really likes", 4),
    ],
)
def test_phrases_keep_their_words_in_a_row(phrase, max_crossings):
    proof = ww.parse(phrase)[0]
    assert count_crossings(draw_scene(ww.normalize(proof.diagram))) <= max_crossings
    assert list_faults(draw_scene(proof)) == []
    names = select_shapes(draw_scene(proof.diagram), Role.NAME)
    top = min(text.centre.imag for text in names)
    names = sorted((x for x in names if x.centre.imag < top + 0.01), key=lambda x: x.centre.real)
    assert [text.label.runs[0].text for text in names] == phrase.split()


def test_tensor_links_are_white_and_par_links_grey():
    net = ww.parse("paper that Bob rejected")[0].net
    fills = {disc.node: disc.fill for disc in draw_scene(net).shapes if isinstance(disc, Disc)}
    assert sorted(fills.values()) == ["#c8c8c8"] + ["#ffffff"] * 4
    assert [type(net.nodes[node]) for node, fill in fills.items() if fill != "#ffffff"] == [
        ww.Construct
    ]
    arrows = select_shapes(draw_scene(net), Role.ARROW)
    assert len(arrows) == sum(wire.winding % 2 for wire in net.graph.types)


@pytest.mark.parametrize(
    "diagram",
    [
        ww.parse("paper that Bob rejected")[0].diagram,
        f @ ww.Cap(a.r, a) >> ww.Cup(a, a.r) @ g >> ww.Spider(1, 2, a) >> ww.Spider(2, 1, a) >> f,
    ],
)
def test_surviving_boxes_keep_their_positions_and_matches_are_highlighted(diagram):
    frames = draw_frames(ww.derive(diagram))
    first, *others = (sorted(map(get_bounds, select_shapes(frame, Role.BOX))) for frame in frames)
    assert all(boxes == [pytest.approx(tuple(box), abs=0.01) for box in first] for boxes in others)
    has_highlight = [bool(select_shapes(frame, Role.HIGHLIGHT)) for frame in frames]
    assert has_highlight == [True] * (len(frames) - 1) + [False]


def test_derivations_wrap_and_merge():
    derivation = ww.derive(ww.parse("paper that Bob rejected")[0].diagram)
    assert draw_scene(derivation, width=300).width <= 300 < draw_scene(derivation, width=2000).width
    assert [name for _, name in build_scene_sequence(derivation, ww.Style(merge=True))] == [
        "",
        "fuse ×3",
    ]


def test_a_diagram_too_large_is_rejected():
    wide = ww.Id()
    for _ in range(5001):
        wide @= f
    with expect_error("limit is 5,000 nodes"):
        draw_scene(wide)
    assert wide._repr_svg_() is None


def test_a_recipe_fits_wires_that_are_pulled_apart_from_below(tmp_path):
    vp = r"S\NP"
    negated = (
        rf"(<T {vp} 0 2> (<T ({vp})/({vp}) 0 2> (<L ({vp})/({vp}) V V is _>)"
        rf" (<L ({vp})\({vp}) R R not _>) ) "
        rf"(<T {vp} 0 2> (<L ({vp})/NP V V reading _>) (<L NP N N papers _>) ) )"
    )
    conjunction = rf"(<T {vp} 0 2> {negated} (<T {vp}[conj] 1 2> (<L conj C C and _>) {negated} ) )"
    path = tmp_path / "crossed.auto"
    path.write_text(f"(<T S 1 2> (<L NP N N Alexander _>) {conjunction} )\n")
    scene = draw_scene(ww.read_ccg(path)[0].diagram)
    assert list_faults(scene) == []
    legs = [curve for curve in select_shapes(scene, Role.WIRE) if curve.wire is not None]
    frames = select_shapes(scene, Role.FRAME)
    for leg in legs:
        if any(abs(leg.start.imag - frame.high.imag) < 2 for frame in frames):
            assert leg.segments[0][-1].real == pytest.approx(leg.start.real, abs=0.1)
