"""The scenes of a derivation's steps, with the matched nodes highlighted."""

from itertools import groupby, pairwise
from operator import attrgetter

from wirework.diagrams.sentence import Sentence
from wirework.rewrite import Derivation, Snapshot, Step
from wirework.support.errors import WireworkError

from .layout.alignment import align_layouts
from .layout.layout import Layout
from .painting import TypeColours, paint_layout
from .scene import CaptionedScene
from .style import Style

MAX_TOTAL_NODES = 50_000
# The outputs of a diagram are extended by less than this, to end level with the tallest one's.
_MAX_OUTPUT_EXTENSION = 100


def build_derivation_scenes(derivation: Derivation, style: Style) -> list[CaptionedScene]:
    """The start, and then the result of each step, or with `style.merge` of each run of steps."""
    if style.merge:
        runs = [list(run) for _, run in groupby(derivation, attrgetter("rule"))]
    else:
        runs = [[step] for step in derivation]
    _check_size(derivation, len(runs))
    layouts = _lay_out_runs(derivation, runs, style)
    _extend_outputs(layouts)
    type_colours: TypeColours = {}
    scenes = [
        paint_layout(layout, type_colours, {node_id for step in run for node_id in step.ids})
        for layout, run in zip(layouts, [*runs, []])
    ]
    if style.direction == "down":
        # With a common top, a node that keeps its position is level across an equation.
        top = min(scene.bounds.top for scene in scenes)
        scenes = [scene._replace(bounds=scene.bounds._replace(top=top)) for scene in scenes]
    captions = [run[0].rule if len(run) == 1 else f"{run[0].rule} ×{len(run)}" for run in runs]
    return [CaptionedScene(scene, caption) for scene, caption in zip(scenes, ["", *captions])]


def _check_size(derivation: Derivation, run_count: int) -> None:
    node_count = max(len(derivation.start.nodes), len(derivation.result.nodes))
    if node_count * run_count > MAX_TOTAL_NODES:
        raise WireworkError(
            f"too large to draw: {run_count:,} steps of {node_count:,} nodes, over "
            f"{MAX_TOTAL_NODES:,} in all; draw a slice of the derivation, or merge its steps"
        )


def _lay_out_runs(derivation: Derivation, runs: list[list[Step]], style: Style) -> list[Layout]:
    """The layout of the diagram before each of `runs`, and of the result."""
    snapshots, results = [], []
    for run in runs:
        snapshots.append(run[0].snapshots[0])
        results.append(run[-1].snapshots[1])
    start = derivation.start
    snapshots.append(results[-1] if results else Snapshot(start, ()))
    if isinstance(start, Sentence) and snapshots[0].diagram.nodes == start.nodes:
        snapshots[0] = Snapshot(start, snapshots[0].ids)
    # Ids are valid only within one rewrite log, whose consecutive steps share a snapshot object.
    log_starts = [index for index, x in enumerate(results, 1) if x is not snapshots[index]]
    return [
        layout
        for first, end in pairwise([0, *log_starts, len(snapshots)])
        for layout in align_layouts(snapshots[first:end], style)
    ]


def _extend_outputs(layouts: list[Layout]) -> None:
    bottom = max(layout.bands.bottom for layout in layouts)
    for layout in layouts:
        if bottom < layout.bands.bottom + _MAX_OUTPUT_EXTENSION:
            layout.bands.bottom = bottom
