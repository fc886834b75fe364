"""Layouts of a derivation's diagrams, in which a node that survives a step keeps its position."""

from collections.abc import Hashable, Sequence

from wirework.render.appearance import PieceKind
from wirework.render.style import Style
lazy from wirework.rewrite import Snapshot

from .layout import NO_PINS, Layout, Pins

_MAX_PASSES = 3


def align_layouts(snapshots: Sequence[Snapshot], style: Style) -> list[Layout]:
    """Pin each layout to the previous one. If a later one needs more height, repeat with it."""
    initial_pins = NO_PINS
    for _ in range(_MAX_PASSES):
        layouts, all_pins, pins = [], [], initial_pins
        for snapshot in snapshots:
            layout = Layout(snapshot.diagram, style, ids=snapshot.ids, pins=pins)
            pins = layout.compute_pins()
            layouts.append(layout)
            all_pins.append(pins)
        if _are_vertically_aligned(layouts, all_pins):
            break
        initial_pins = _compute_enclosing_pins(layouts, all_pins)
    return layouts


def _are_vertically_aligned(layouts: list[Layout], all_pins: list[Pins]) -> bool:
    """Whether each pinned node is in the same band throughout. For a word, only its top counts."""
    positions: dict[Hashable, tuple[float, ...]] = {}
    for layout, pins in zip(layouts, all_pins):
        for piece in layout.rows.pieces:
            if (node_id := layout.get_id(piece)) in pins.rows:
                span = layout.bands.spans[piece.row]
                position = span[:1] if piece.kind is PieceKind.WORD else span
                if positions.setdefault(node_id, position) != position:
                    return False
    return True


def _compute_enclosing_pins(layouts: list[Layout], all_pins: list[Pins]) -> Pins:
    """Pins with each node in the lowest of its rows, and each band at its greatest height."""
    rows: dict[Hashable, int] = {}
    for pins in all_pins:
        rows |= {node_id: max(row, rows.get(node_id, 0)) for node_id, row in pins.rows.items()}
    spans, top = [], max(layout.bands.strip_heights[-1] for layout in layouts)
    for row in range(max(len(layout.rows.by_row) for layout in layouts)):
        candidates = [layout for layout in layouts if row < len(layout.rows.by_row)]
        # Only the first diagram has framed recipes, so their height would be empty in the others.
        candidates = [layout for layout in candidates if not layout.recipes] or candidates
        bottom = top + max(x.bands.spans[row][1] - x.bands.spans[row][0] for x in candidates)
        spans.append((top, bottom))
        top = bottom + max(layout.bands.strip_heights[row] for layout in candidates)
    return Pins(rows, spans)
