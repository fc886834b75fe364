"""The choice of a sweep: one with no crossings if possible, and otherwise one with few."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from operator import attrgetter

from wirework.render.appearance import PieceKind

from .planarity import find_planar_anchors
from .sketch import TOP, Anchors, Sketch
from .sweep import Sweep

# A larger sketch gets a single sweep with crossings, as further trials take too long.
_MAX_PIECES_FOR_TRIALS = 300
_PASSES_PER_TRIAL = 3


def choose_sweep(
    sketch: Sketch, max_overpass: int, keep_planar: bool, hints: Mapping[int | None, float]
) -> Sweep:
    """A completed sweep of a copy of `sketch`. `max_overpass` is passed to `Sweep`.

    Unless `keep_planar`, a wire is curled only to close a cycle: a state under a swap could be
    drawn with one wire curled around it, but its author expects a crossing. `hints` has the
    horizontal positions of some nodes in the previous step of a derivation.
    """
    states = [index for index, piece in enumerate(sketch.pieces) if not piece.ins]
    words = [] if sketch.inputs else _select_words(sketch, states)
    # The candidates for the states of the top row. The sweep places the other states on demand.
    top_rows = [words] if sketch.inputs else [states, words]
    if hints and not sketch.inputs:
        hinted_states = (state for state in states if state in hints)
        top_rows.insert(0, sorted(hinted_states, key=hints.__getitem__))
    for top_row in top_rows:
        sweep = Sweep(sketch.copy(), _anchor_to_top(sketch, top_row))
        if sweep.run(may_cross=False):
            return sweep

    feedback_strands = sketch.find_feedback_strands()
    if planar_sweep := _find_planar_sweep(sketch, keep_planar or bool(feedback_strands)):
        return planar_sweep

    if len(sketch.pieces) <= _MAX_PIECES_FOR_TRIALS:
        trials = [(top_row, True) for top_row in top_rows] + [(states, True), (words, False)]
        pass_count = _PASSES_PER_TRIAL
    else:
        trials, pass_count = [(words, True)], 1
    sweeps = (
        sweep
        for top_row, is_on_right in trials
        for sweep in _iterate_crossing_sweeps(
            _curl_strands(sketch, feedback_strands, is_on_right), top_row, max_overpass, pass_count
        )
    )
    return min(sweeps, key=attrgetter("crossing_count"))


def _select_words(sketch: Sketch, states: list[int]) -> list[int]:
    return [state for state in states if sketch.pieces[state].kind is PieceKind.WORD]


def _anchor_to_top(sketch: Sketch, states: list[int]) -> Anchors:
    return {TOP: {len(sketch.inputs): states}}


def _find_planar_sweep(sketch: Sketch, may_curl: bool) -> Sweep | None:
    """A sweep with no crossings that preserves the word order of a sentence, if one is found."""
    sketch = sketch.copy()
    anchors = find_planar_anchors(sketch, may_curl)
    if anchors is None or not _preserves_word_order(sketch, anchors):
        return None
    sweep = Sweep(sketch, anchors)
    return sweep if sweep.run(may_cross=False) else None


def _preserves_word_order(sketch: Sketch, anchors: Anchors) -> bool:
    """Whether the words are all in the top row and in order, or else do not form a sentence."""
    words = [word for word in sketch.appearances if word.kind is PieceKind.WORD]
    if not any(word.has_position for word in words[1:]):
        return True
    top_row = [state for _, states in sorted(anchors[TOP].items()) for state in states]
    top_words = _select_words(sketch, top_row)
    return len(top_words) == len(words) and all(a < b for a, b in pairwise(top_words))


def _curl_strands(sketch: Sketch, strands: list[int], is_on_right: bool) -> Sketch:
    """A copy of `sketch` with a curl in each of `strands`."""
    sketch = sketch.copy()
    target_lists = sketch.build_target_lists()
    for strand in strands:
        sketch.add_curl(strand, is_on_right, target_lists)
    return sketch


def _iterate_crossing_sweeps(
    sketch: Sketch, top_row: list[int], max_overpass: int, pass_count: int
) -> Iterator[Sweep]:
    """Successive sweeps. Each sorts the spiders' outputs by where they ended in the last one."""
    for _ in range(pass_count):
        sweep = Sweep(sketch.copy(), _anchor_to_top(sketch, top_row), max_overpass)
        sweep.run(may_cross=True)
        yield sweep
        for piece in sketch.pieces:
            if piece.is_symmetric:
                piece.outs.sort(key=sweep.end_positions.__getitem__)
