"""Comparing the two sides of an equation in floating point.

The sides agree if they are within the tolerance, relative to their largest entry. They differ if
their difference exceeds their uncertainty: how much they change when the boxes' entries are
perturbed by their tolerance and their rounding error.
"""

from collections.abc import Mapping
from math import inf, isqrt
from typing import NamedTuple

import numpy as np

from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.diagrams.nodes import Box, list_distinct_boxes
from wirework.rewrite import Rule
from wirework.semantics import Model
from wirework.support.errors import WireworkError

from .arrays import collect_constants

_PERTURBATION_COUNT = 8
# Rounding error, in units of the dtype's epsilon times an array's largest entry.
_ROUNDING_UNITS = 16
# Below this, float64 has lost digits to underflow.
_UNDERFLOW_THRESHOLD = 1e-290


class Inconclusive(WireworkError):
    """The sides neither agree within the tolerance nor differ by more than their uncertainty."""


class Precision(NamedTuple):
    """`tolerance` is relative to each entry, and `epsilon` to an array's largest entry."""

    tolerance: float = 0
    epsilon: float = float(np.finfo(float).eps)


def get_precision(dtype: np.dtype, tolerance: float | None) -> Precision:
    """The precision of a fixed float array. `tolerance` overrides the default for its dtype."""
    info = np.finfo(dtype)
    default = 1e-9 if info.bits >= 64 else 1e-4 if info.bits == 32 else 1e-2
    epsilon = max(float(info.eps), Precision().epsilon)
    return Precision(default if tolerance is None else tolerance, epsilon)


def differ_numerically(
    rule: Rule,
    model: Model,
    tolerance: float,
    precisions: Mapping[Box, Precision],
    plugged_count: int,
) -> bool:
    """Whether the sides differ. `precisions` has the fixed boxes whose entries are floats.

    If each entry is a random sum of `plugged_count` entries of the original sides, a difference in
    one of those is relatively smaller by the square root of that count, and so is the tolerance.
    """
    tolerance /= isqrt(plugged_count) if plugged_count < 1e300 else inf
    is_resolvable = plugged_count == 1 or tolerance >= Precision().epsilon
    with np.errstate(all="ignore"):
        left, right = model(rule.lhs), model(rule.rhs)
        difference = np.abs(left - right)
        if not np.isfinite(difference).all():
            raise Inconclusive(f"{rule.name} overflows, or has an entry that is not finite")
        magnitude = np.maximum(np.abs(left), np.abs(right)).max()
        if (
            is_resolvable
            and magnitude > _UNDERFLOW_THRESHOLD
            and difference.max() <= tolerance * magnitude
        ):
            return False
        left_uncertainty, right_uncertainty = _estimate_uncertainties(rule, model, precisions)
        if (difference > left_uncertainty + right_uncertainty).any():
            return True
        rounding_only = {box: x._replace(tolerance=0) for box, x in precisions.items()}
        left_noise, right_noise = _estimate_uncertainties(rule, model, rounding_only)
    if max(magnitude, left_noise.max(), right_noise.max()) <= _UNDERFLOW_THRESHOLD:
        raise Inconclusive(f"{rule.name} underflows in float64; rescale the arrays")
    if (np.abs(left) <= left_noise).all() and (np.abs(right) <= right_noise).all():
        return False  # both sides are zero, up to rounding
    if plugged_count > 1:
        raise Inconclusive(
            f"{rule.name} is too wide to test in floats, as rounding could hide a difference in "
            "one entry; use exact entries, or check its parts"
        )
    raise Inconclusive(
        f"cannot decide {rule.name}: the sides differ by {difference.max() / magnitude:.0e} of "
        f"their size, which is over the tolerance of {tolerance:g} but may be rounding error; "
        "use exact entries, or raise tolerance="
    )


def _estimate_uncertainties(
    rule: Rule, model: Model, precisions: Mapping[Box, Precision]
) -> list[np.ndarray]:
    return [_estimate_side_uncertainty(side, model, precisions) for side in (rule.lhs, rule.rhs)]


def _estimate_side_uncertainty(
    side: Diagram, model: Model, precisions: Mapping[Box, Precision]
) -> np.ndarray:
    """The largest change in each entry of a side's value over random perturbations of the boxes."""
    side, model = _replace_constants(side, model)
    rng, value = np.random.default_rng(0), model(side)
    uncertainty = _ROUNDING_UNITS * Precision().epsilon * np.abs(value)
    for _ in range(_PERTURBATION_COUNT):
        arrays = {}
        for box in list_distinct_boxes(side.nodes):
            array, (tolerance, epsilon) = model.get_array(box), precisions.get(box, Precision())
            # A box of zeros has no magnitude to scale the rounding error by.
            magnitude = np.abs(array).max() or 1e-100
            radius = tolerance * np.abs(array) + _ROUNDING_UNITS * epsilon * magnitude
            signs = rng.choice([-1, 1], array.shape)
            arrays[box] = array + radius * signs * rng.uniform(0.5, 1, array.shape)
        uncertainty = np.maximum(uncertainty, np.abs(Model(model.dims, arrays)(side) - value))
    return np.asarray(uncertainty)


def _replace_constants(side: Diagram, model: Model) -> tuple[Diagram, Model]:
    """`side` with a box for each constant, so that it can be perturbed, and a model of those."""
    boxes, arrays = {}, dict(model.arrays)
    for key, constant in collect_constants([encode_collapsed(side)]).items():
        boxes[key] = Box(f"constant {key}", constant.dom, constant.cod)
        arrays[boxes[key]] = model(constant)
    if not boxes:
        return side, model
    graph = side.graph
    nodes = tuple(boxes.get(node.key, node) for node in graph.nodes)
    boxed_side = Diagram(PortGraph(graph.dom, graph.cod, nodes, graph.wire_of_target))
    return boxed_side, Model(model.dims, arrays)
