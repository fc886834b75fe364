"""Packing a sweep's pieces into rows, and ranking its pieces and strands from left to right."""

from collections.abc import Mapping
from typing import NamedTuple

from wirework.render.appearance import PieceKind

from .sketch import Piece
from .sweep import Sweep


class Rows(NamedTuple):
    """`pieces` is in sweep order. `rank` sorts the strands and pieces of a row left to right."""

    pieces: list[Piece]
    by_row: list[list[Piece]]
    rank: dict[int | Piece, int]
    inputs: list[int]
    outputs: list[int]


class _Gap(NamedTuple):
    """The space between two adjacent open strands."""

    first_free_row: int
    # This may be one less, as cups nest within a row.
    first_cup_row: int
    # The piece whose outputs the gap lies between.
    parent: Piece | None


def pack_rows(sweep: Sweep, min_rows: Mapping[int | None, int]) -> Rows:
    """Put each piece as high as possible, and then each state but a word as low as possible.

    `min_rows` has the rows that some nodes should keep.
    """
    outputs = _split_strands_at_crossings(sweep)
    pieces = [piece for piece, _ in sweep.steps]
    child_states = _assign_highest_rows(sweep, min_rows)
    row_count = 1 + max([piece.row for piece in pieces], default=-1)
    states = [
        piece
        for piece in reversed(pieces)
        if piece.outs and not piece.ins and piece.kind is not PieceKind.WORD
        if piece.node not in min_rows
    ]
    if states:
        _lower_states(states, pieces, child_states, row_count)
    by_row: list[list[Piece]] = [[] for _ in range(row_count)]
    for piece in pieces:
        by_row[piece.row].append(piece)
    return Rows(pieces, by_row, _compute_ranks(sweep), sweep.sketch.inputs, outputs)


def _split_strands_at_crossings(sweep: Sweep) -> list[int]:
    """Give crossings new strands as outputs, so that a strand is one vertical line.

    Returns the diagram's outputs.
    """
    if not sweep.crossing_count:
        return sweep.sketch.outputs
    front = list(sweep.sketch.inputs)
    for piece, start in sweep.steps:
        end = start + len(piece.ins)
        if piece.kind is PieceKind.CROSSING:
            piece.is_leftward = piece.outs[0] == piece.ins[-1]
            piece.outs = [sweep.sketch.add_strand(strand) for strand in piece.outs]
        piece.ins = front[start:end]
        front[start:end] = piece.outs
    return front


def _assign_highest_rows(
    sweep: Sweep, min_rows: Mapping[int | None, int]
) -> dict[Piece, list[Piece]]:
    """Set each piece's `row`. Returns the states that lie between the outputs of each piece."""
    gaps = [_Gap(0, 0, None)] * (len(sweep.sketch.inputs) + 1)
    source_rows = dict.fromkeys(sweep.sketch.inputs, -1)
    child_states: dict[Piece, list[Piece]] = {}
    for piece, start in sweep.steps:
        end, is_cup = start + len(piece.ins), piece.kind is PieceKind.CUP
        left, right = gaps[start], gaps[end]
        row = min_rows.get(piece.node, 0)
        if piece.ins:
            for strand in piece.ins:
                row = max(row, source_rows[strand] + 1)
            for gap in gaps[start + 1 : end]:
                row = max(row, gap.first_cup_row if is_cup else gap.first_free_row)
        elif left.parent:
            row = max(row, left.first_free_row - _can_nest(left.parent, piece))
            child_states.setdefault(left.parent, []).append(piece)
        else:
            row = max(row, left.first_free_row)
        piece.row = row
        if piece.outs:
            inner_gaps = [_Gap(row + 1, row + 1, piece)] * (len(piece.outs) - 1)
            gaps[start : end + 1] = [left, *inner_gaps, right]
            for strand in piece.outs:
                source_rows[strand] = row
        elif piece.ins:
            free_row = max(left.first_free_row, right.first_free_row, row + 1)
            cup_row = max(left.first_cup_row, right.first_cup_row, row if is_cup else row + 1)
            gaps[start : end + 1] = [_Gap(free_row, cup_row, None)]
    return child_states


def _lower_states(
    states: list[Piece], pieces: list[Piece], child_states: dict[Piece, list[Piece]], row_count: int
) -> None:
    """Move each of `states`, in order, to the row above its first consumer or child state."""
    consumer = {strand: piece for piece in pieces for strand in piece.ins}
    for state in states:
        limits = [consumer[x].row if x in consumer else row_count for x in state.outs]
        limits += [child.row + _can_nest(state, child) for child in child_states.get(state, ())]
        state.row = min(limits) - 1


def _can_nest(outer: Piece, inner: Piece) -> bool:
    """Whether the state `inner` can share a row with `outer`, between whose outputs it lies."""
    return outer.kind is inner.kind is PieceKind.CAP


def _compute_ranks(sweep: Sweep) -> dict[int | Piece, int]:
    """A total order, in which each piece and its outputs follow the strand to their left."""
    front = list(sweep.sketch.inputs)
    # A circular linked list, whose head is None.
    successor: dict[int | Piece | None, int | Piece | None] = dict(
        zip([None, *front], [*front, None])
    )
    for piece, start in sweep.steps:
        end = start + len(piece.ins)
        predecessor = front[end - 1] if end else None
        following, successor[predecessor] = successor[predecessor], piece
        last: int | Piece = piece
        for strand in piece.outs:
            successor[last] = strand
            last = strand
        successor[last] = following
        front[start:end] = piece.outs
    rank: dict[int | Piece, int] = {}
    item = None
    while (item := successor[item]) is not None:
        rank[item] = len(rank)
    return rank
