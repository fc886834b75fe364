"""A scatter plot of words."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure
lazy from matplotlib.text import Annotation
lazy from matplotlib.transforms import Bbox

from wirework.support.errors import WireworkError
from wirework.support.files import FilePath, write_atomically
lazy from wirework.render.fonts import DEFAULT_FONT, isolate_matplotlib, list_families

from .space import Space

# A label's offset from its point, in typographic points.
type _Offset = tuple[int, int]

_ADJACENT_OFFSETS = (3, 0), (-3, 0), (0, 7), (0, -7), (3, 6), (-3, 6), (3, -6), (-3, -6)
_OFFSETS = tuple((dx * scale, dy * scale) for scale in range(1, 8) for dx, dy in _ADJACENT_OFFSETS)
# The pixels kept clear around each point, and inside the left and right edges.
_PADDING = 4
_LEADER_STYLE = frozendict(arrowstyle="-", linewidth=0.4, color="grey", shrinkA=1)


def plot(space: Space, words: Sequence[str], path: FilePath) -> None:
    """Plot `words` on their two principal components, each with its label."""
    file_format = Path(path).suffix.lower()[1:]
    if file_format not in ("png", "pdf", "svg") or min(len(words), space.dim) < 2:
        raise WireworkError("a plot needs two words, two dimensions, and a .png, .pdf or .svg path")
    points = _project_to_plane(Space(words, space.get_vectors(words)).normalised().vectors)
    with isolate_matplotlib():
        figure = Figure((4.8, 3.6), dpi=200)
        axes = figure.add_axes((0.02, 0.02, 0.96, 0.96), xticks=[], yticks=[])
        axes.scatter(points[:, 0], points[:, 1], s=9, color="black")
        axes.margins(0.14)
        figure.draw_without_rendering()
        occupied_boxes = [
            Bbox.from_bounds(x - _PADDING, y - _PADDING, 2 * _PADDING, 2 * _PADDING)
            for x, y in axes.transData.transform(points)
        ]
        for word, (x, y) in zip(words, points):
            occupied_boxes.append(_add_label(axes, word, (x, y), occupied_boxes))
        with write_atomically(path) as file:
            figure.savefig(file, format=file_format)


def _project_to_plane(vectors: np.ndarray) -> np.ndarray:
    """The coordinates of each row on the first two principal components."""
    centred = vectors - vectors.mean(axis=0)
    left_vectors, singular_values, _ = np.linalg.svd(centred, full_matrices=False)
    return np.asarray(left_vectors[:, :2] * singular_values[:2])


def _add_label(
    axes: Axes, word: str, point: tuple[float, float], occupied_boxes: list[Bbox]
) -> Bbox:
    """Label `point` at the nearest unoccupied offset, and return the label's bounding box.

    A label that is not adjacent to its point gets a leader line.
    """
    for offset in _OFFSETS:
        label = _draw_text(axes, word, point, offset)
        bounds = label.get_window_extent()
        is_inside = bounds.x0 > axes.bbox.x0 + _PADDING and bounds.x1 < axes.bbox.x1 - _PADDING
        if (is_inside and not bounds.count_overlaps(occupied_boxes)) or offset == _OFFSETS[-1]:
            break
        label.remove()
    if offset not in _ADJACENT_OFFSETS:
        axes.annotate("", point, offset, textcoords="offset points", arrowprops=dict(_LEADER_STYLE))
    return bounds


def _draw_text(axes: Axes, word: str, point: tuple[float, float], offset: _Offset) -> Annotation:
    dx, _ = offset
    return axes.annotate(
        word,
        point,
        offset,
        textcoords="offset points",
        ha="left" if dx > 0 else "right" if dx < 0 else "center",
        va="center",
        size=9,
        family=list_families(word, DEFAULT_FONT, is_italic=False),
        parse_math=False,
    )
