"""Checks on a scene's geometry, from its shapes alone."""

from itertools import combinations, pairwise

import numpy as np

from wirework.render.scene import Bounds, Disc, Rect, Role, Text

TOLERANCE = 0.01


def select_shapes(scene, role):
    return [shape for shape in scene.shapes if shape.role is role]


def get_bounds(shape):
    low, high = shape.list_corners()
    return Bounds(low.real, low.imag, high.real, high.imag)


def flatten_curve(curve, sample_count=7):
    """The vertices of a polyline, with `sample_count` of them on each cubic segment."""
    points, t = [curve.start], np.linspace(0, 1, sample_count + 1)[1:]
    for segment in curve.segments:
        if len(segment) == 1:
            points.append(segment[0])
        else:
            p, q, r, s = points[-1], *segment
            points += list((1 - t) ** 3 * p + 3 * (1 - t) * t * ((1 - t) * q + t * r) + t**3 * s)
    return np.array(points)


def compute_wire_segments(scene):
    """The start points and the end points of the straight segments that approximate the wires."""
    lines = list(map(flatten_curve, select_shapes(scene, Role.WIRE))) or [np.zeros(1, complex)]
    return np.concatenate([x[:-1] for x in lines]), np.concatenate([x[1:] for x in lines])


def count_crossings(scene):
    """The number of intersections between wires."""
    starts, ends = compute_wire_segments(scene)
    a, b, c, d = starts[:, None], ends[:, None], starts[None], ends[None]

    def is_separated(p, q, r, s):
        """Whether `r` and `s` are on opposite sides of the line through `p` and `q`."""
        return ((q - p).conj() * (r - p)).imag * ((q - p).conj() * (s - p)).imag < -1e-7

    return (is_separated(a, b, c, d) & is_separated(c, d, a, b)).sum() // 2


def is_overlapping(first, second):
    return (
        first.left < second.right
        and second.left < first.right
        and first.top < second.bottom
        and second.top < first.bottom
    )


def is_enclosing(outer, inner):
    return all(a <= b + TOLERANCE for a, b in zip(outer[:2] + inner[2:], inner[:2] + outer[2:]))


def intersects_wire(bounds, segments, inset=0.0):
    left, top, right, bottom = np.add(bounds, (inset, inset, -inset, -inset))
    xs, ys = np.real(segments), np.imag(segments)
    overlaps_horizontally = (xs.min(axis=0) < right) & (xs.max(axis=0) > left)
    overlaps_vertically = (ys.min(axis=0) < bottom) & (ys.max(axis=0) > top)
    return (overlaps_horizontally & overlaps_vertically).any()


def list_faults(scene):
    """A description of each overlap between labels, nodes and wires, and of each clipped label."""
    nodes = [x for x in scene.shapes if isinstance(x, Rect | Disc) and x.role is not Role.HIGHLIGHT]
    segments = np.array(compute_wire_segments(scene))
    return [*iterate_label_faults(scene, nodes, segments), *iterate_node_faults(nodes, segments)]


def iterate_label_faults(scene, nodes, segments):
    texts = [shape for shape in scene.shapes if isinstance(shape, Text)]
    text_bounds, node_bounds = list(map(get_bounds, texts)), list(map(get_bounds, nodes))
    for index, (text, bounds) in enumerate(zip(texts, text_bounds)):
        name = "".join(run.text for run in text.label.runs)
        parents = [x for x in node_bounds if text.role is Role.NAME and is_enclosing(x, bounds)]
        if not is_enclosing(scene.bounds, bounds):
            yield f"{name} is clipped"
        if any(is_overlapping(bounds, other) for other in text_bounds[:index]):
            yield f"{name} overlaps a label"
        if any(is_overlapping(bounds, node) for node in node_bounds if node not in parents):
            yield f"{name} overlaps a node"
        if not parents and intersects_wire(bounds, segments):
            yield f"{name} overlaps a wire"


def iterate_node_faults(nodes, segments):
    for node in nodes:
        if node.role is Role.BOX and intersects_wire(get_bounds(node), segments, inset=0.1):
            yield "a wire intersects a box"
    bounds_by_node = [(node, get_bounds(node)) for node in nodes]
    for first, second in combinations(bounds_by_node, 2):
        if not is_overlapping(first[1], second[1]):
            continue
        if Role.FRAME not in (first[0].role, second[0].role):
            yield "two nodes overlap"
        for (node, outer), (_, inner) in (first, second), (second, first):
            if node.role is Role.FRAME and not is_enclosing(outer, inner):
                yield "a frame intersects a node"


def connects_ports(scene, diagram):
    """Whether each wire is one continuous line from its source to its target, in port order."""
    graph, curves = diagram.graph, [[] for _ in diagram.graph.types]
    for curve in select_shapes(scene, Role.WIRE):
        curves[curve.wire].append(curve)
    endpoints = list(map(find_endpoints, curves))
    heights = [point.imag for points in endpoints for point in points] or [0]
    shapes = {shape.node: shape for shape in scene.shapes if isinstance(shape, Rect | Disc)}

    def are_in_order(wires, y, left=-np.inf, right=np.inf):
        xs = [
            [
                p.real
                for p in endpoints[wire]
                if abs(p.imag - y) < TOLERANCE and left < p.real < right
            ]
            for wire in wires
        ]
        return all(xs) and all(a[0] < b[-1] for a, b in pairwise(xs))

    def is_connected(shape, ins, outs):
        if isinstance(shape, Rect):
            left, top, right, bottom = get_bounds(shape)
            return are_in_order(ins, top, left, right) and are_in_order(outs, bottom, left, right)
        if not (ins or outs):
            return True
        vertices = [{p for x in curves[wire] for p in x.list_corners()} for wire in (*ins, *outs)]
        shared_vertices = set.intersection(*vertices)
        return shape.centre in shared_vertices if shape else bool(shared_vertices)

    return (
        all(len(points) <= 2 for points in endpoints)
        and are_in_order(range(len(graph.dom)), min(heights))
        and are_in_order(graph.outputs, max(heights))
        and all(
            is_connected(shapes.get(node), ins, outs)
            for node, (_, ins, outs) in enumerate(graph.iterate_ports())
        )
    )


def find_endpoints(curves):
    """The points at which exactly one of `curves` ends, or for a closed loop its first point."""
    ends = [point for curve in curves for point in (curve.start, curve.segments[-1][-1])]
    return sorted({point for point in ends if ends.count(point) == 1} or {ends[0]}, key=abs)
