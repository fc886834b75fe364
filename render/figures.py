"""The figure for each kind of value that `draw` accepts, as one scene or as a sequence."""

from collections.abc import Sequence

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.types import Ty
from wirework.support.errors import WireworkError, truncate_text
lazy from wirework.grammar import Proof
lazy from wirework.grammar.logic.deduction import Deduction
lazy from wirework.grammar.readings import Reading
lazy from wirework.rewrite import Derivation, Rule, derive, normalize
lazy from wirework.semantics import index_formula

from .labels import EM, Fragment, Level, measure_fragments
from .layout.layout import Layout
from .painting import TypeColours, paint_layout
from .scene import CaptionedScene, Scene, Text
from .style import Style
lazy from .composition import add_caption, join_equation, stack_scenes
lazy from .deductions import build_deduction_scene
lazy from .derivations import build_derivation_scenes


def build_scene(value: object, style: Style) -> Scene:
    """The whole figure of `value`."""
    match value:
        case Diagram() | Ty():
            return _build_diagram_scene(value, style, {})
        case Deduction():
            return build_deduction_scene(value, style)
        case Reading():
            stages = _build_reading_scenes(value, style)
            return stack_scenes([add_caption(scene, title, style) for scene, title in stages])
        case dict() if value:
            items = value.items()
            return stack_scenes(
                [add_caption(build_scene(item, style), str(title), style) for title, item in items]
            )
        case list() | tuple() if value and not _is_equation(value):
            return stack_scenes([build_scene(item, style) for item in value])
        case _:
            sides = build_scene_sequence(value, style)
            return join_equation(sides, style, is_top_aligned=isinstance(value, Derivation))


def build_scene_sequence(value: object, style: Style) -> list[CaptionedScene]:
    """The scenes of `value` that an animation or a page shows one after another."""
    type_colours: TypeColours = {}
    match value:
        case Diagram() | Ty() | Deduction():
            return [CaptionedScene(build_scene(value, style))]
        case Derivation():
            return build_derivation_scenes(value, style)
        case Reading():
            return _build_reading_scenes(value, style)
        case Rule():
            return [
                CaptionedScene(_build_diagram_scene(value.lhs, style, type_colours)),
                CaptionedScene(_build_diagram_scene(value.rhs, style, type_colours), value.name),
            ]
        case dict() if value:
            return [
                CaptionedScene(scene, caption or str(title))
                for title, item in value.items()
                for scene, caption in build_scene_sequence(item, style)
            ]
        case tuple() if value and _is_equation(value):
            return [CaptionedScene(_build_diagram_scene(x, style, type_colours)) for x in value]
        case list() | tuple() if value:
            return [scene for item in value for scene in build_scene_sequence(item, style)]
    raise WireworkError(
        "draw takes a diagram, a proof, a deduction, a rule, a derivation or a list of them; "
        f"got {truncate_text(repr(value))}"
    )


def _is_equation(items: Sequence[object]) -> bool:
    return isinstance(items, tuple) and all(isinstance(item, Diagram | Ty) for item in items)


def _build_diagram_scene(diagram: Diagram | Ty, style: Style, type_colours: TypeColours) -> Scene:
    return paint_layout(Layout(to_diagram(diagram), style), type_colours)


def _build_reading_scenes(reading: Reading, style: Style) -> list[CaptionedScene]:
    """The stages from a parse to its value, by title."""
    type_colours: TypeColours = {}
    stages, net_title = {}, "Reduction"
    if isinstance(reading, Proof):
        stages["Deduction"], net_title = (
            build_deduction_scene(reading.deduction, style),
            "Proof net",
        )
    net, diagram = derive(reading.net, families="yank").result, reading.diagram
    stages[net_title] = _build_diagram_scene(net, style, type_colours)
    if (normal_form := normalize(diagram)) == diagram:
        stages["Diagram, in normal form"] = _build_diagram_scene(diagram, style, type_colours)
    else:
        stages["Diagram"] = _build_diagram_scene(diagram, style, type_colours)
        stages["Normal form"] = _build_diagram_scene(normal_form, style, type_colours)
    stages["Value"] = _build_formula_scene(normal_form, style)
    return [CaptionedScene(scene, title) for title, scene in stages.items()]


def _build_formula_scene(diagram: Diagram, style: Style) -> Scene:
    """The index formula of `diagram`, as one line of text."""
    formula = index_formula(diagram)
    terms = [(formula.result, formula.free), ("=", ())]
    if formula.bound:
        terms.append(("Σ", formula.bound))
    terms += formula.factors or [("1", ())]
    fragments: list[Fragment] = []
    for name, indices in terms:
        fragments.append(Fragment(f" {name}" if fragments else name))
        if indices:
            fragments.append(Fragment("".join(indices), True, Level.SUBSCRIPT))
    label = measure_fragments(fragments, style.font, EM)
    return Scene.from_shapes([Text(0j, label, style.ink, is_flush_left=True)])
