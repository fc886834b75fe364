"""Natural deduction trees: the labels of their steps, and their scenes."""

import re
from itertools import groupby
from typing import NamedTuple

from wirework.grammar.logic.deduction import Deduction
from wirework.support.errors import WireworkError

from .labels import (
    EM,
    SMALL_SIZE,
    Fragment,
    Label,
    Level,
    measure_fragments,
    measure_text,
    split_formula,
)
from .scene import Curve, Scene, Shape, Text, translate_shapes
from .style import Style

MAX_STEPS = 2_000
_LINE_HEIGHT, _PREMISE_GAP, _RULE_OFFSET = 17.0, 12.0, 2.5
_BAR_WEIGHT = 0.75

# A left and a right.
type _Extent = tuple[float, float]


class _Tree(NamedTuple):
    """Shapes around a conclusion that is centred on the origin.

    `contour` has the extent of each line from the conclusion upward, and `half_width` is half the
    width of the conclusion's text.
    """

    shapes: list[Shape]
    contour: list[_Extent]
    half_width: float


def list_steps(root: Deduction) -> list[Deduction]:
    """The steps of `root` in post-order: premises from left to right, then their conclusion."""
    steps = [step for _, step in root.iterate_steps()][::-1]
    if len(steps) > MAX_STEPS:
        raise WireworkError(f"too large to draw: a deduction may have {MAX_STEPS:,} steps")
    return steps


def measure_sequent(step: Deduction, font: str) -> Label:
    """The label of a step. A word has only its type, and a hypothesis is bracketed and numbered."""
    fragments = split_formula(str(step.type))
    if step.rule or step.numbers:
        fragments = [*_split_context(step), Fragment(" ⊢ "), *fragments]
    if step.numbers and not step.rule:
        number = Fragment(str(step.numbers[0]), level=Level.SUPERSCRIPT)
        fragments = [Fragment("["), *fragments, Fragment("]"), number]
    return measure_fragments(fragments, font, EM)


def measure_rule(step: Deduction, font: str) -> Label:
    """The name of a step's rule, with the numbers of the hypotheses that it discharges."""
    fragments = split_formula(step.rule)
    if step.numbers:
        fragments.append(Fragment(",".join(map(str, step.numbers)), level=Level.SUPERSCRIPT))
    return measure_fragments(fragments, font, SMALL_SIZE)


def _split_context(step: Deduction) -> list[Fragment]:
    """Words upright, and hypotheses in italic."""
    groups = groupby(re.split("([ ()])", step.context), step.hypotheses.__contains__)
    return [Fragment("".join(tokens), is_hypothesis) for is_hypothesis, tokens in groups]


def build_deduction_scene(root: Deduction, style: Style) -> Scene:
    trees: dict[Deduction, _Tree] = {}
    for step in list_steps(root):
        conclusion = _build_leaf(measure_sequent(step, style.font), style)
        premises = [trees.pop(premise) for premise in step.premises]
        if not step.rule and not step.numbers:
            premises = [_build_leaf(measure_text(step.context, style.font), style)]
        trees[step] = (
            _build_inference(step, premises, conclusion, style) if premises else conclusion
        )
    return Scene.from_shapes(trees[root].shapes)


def _build_leaf(label: Label, style: Style) -> _Tree:
    half_width = label.reserved_width / 2
    return _Tree([Text(0j, label, style.ink)], [(-half_width, half_width)], half_width)


def _build_inference(
    step: Deduction, premises: list[_Tree], conclusion: _Tree, style: Style
) -> _Tree:
    """One or two `premises` over a bar, with the rule of `step` beside it."""
    above = _join_premises(premises)
    bar_end, bar_centre = max(conclusion.half_width, above.half_width) + 1, -0.5j * _LINE_HEIGHT
    bar = Curve(bar_centre - bar_end, ((bar_centre + bar_end,),), style.ink, _BAR_WEIGHT)
    shapes = [*conclusion.shapes, *above.shapes, bar]
    rule = measure_rule(step, style.font)
    if step.rule:
        centre = bar_centre + bar_end + _RULE_OFFSET + rule.reserved_width / 2
        shapes.append(Text(centre, rule, style.ink))
    # The bar and the rule lie between two lines, and count toward the extents of both.
    left, right = -bar_end, bar_end + _RULE_OFFSET + rule.reserved_width
    (premise_left, premise_right), *upper_contour = above.contour
    premise_extent = min(premise_left, left), max(premise_right, right)
    return _Tree(shapes, [(left, right), premise_extent, *upper_contour], conclusion.half_width)


def _join_premises(premises: list[_Tree]) -> _Tree:
    """One or two `premises` side by side, centred one line above the origin.

    They are as close as their contours allow, so a tall one may overhang a short one.
    """
    first, last, distance = premises[0], premises[-1], 0.0
    if len(premises) > 1:
        line_pairs = zip(first.contour, last.contour)
        distance = max(right - left for (_, right), (left, _) in line_pairs) + _PREMISE_GAP
    half_width = (first.half_width + distance + last.half_width) / 2
    shapes, contour = list[Shape](), list[_Extent]()
    for tree, x in zip(premises, (first.half_width - half_width, half_width - last.half_width)):
        shapes += translate_shapes(tree.shapes, complex(x, -_LINE_HEIGHT))
        for line, (left, right) in enumerate(tree.contour):
            if line < len(contour):
                contour[line] = contour[line][0], right + x
            else:
                contour.append((left + x, right + x))
    return _Tree(shapes, contour, half_width)
