"""The input to layout: a diagram's nodes, plus the bends and crossings that layout adds.

A strand is a vertical segment of a wire, between two pieces or boundaries.
"""

from copy import copy

from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.render.appearance import PieceKind, get_appearance

# The piece index of the diagram's top boundary.
TOP = -1

BOX_KINDS = frozenset({PieceKind.BOX, PieceKind.WORD})
BEND_KINDS = frozenset({PieceKind.CUP, PieceKind.CAP})
_SYMMETRIC_KINDS = BEND_KINDS | {PieceKind.DOT}

# `anchors[parent][slot]` lists, from left to right, the states (pieces with no inputs) that are
# placed after the first `slot` outputs of the piece `parent`, which may be `TOP`.
type Anchors = dict[int, dict[int, list[int]]]
# For each strand, the list that holds its lower end: a piece's inputs, or the diagram's outputs.
type TargetLists = dict[int, list[int]]


class Piece:
    """A node, by its index, or with `node` None a piece that layout added.

    Later stages set `row`, `is_leftward` and `centre`.
    """

    __slots__ = ("centre", "ins", "is_leftward", "kind", "node", "outs", "row")

    def __init__(self, kind: PieceKind, node: int | None, ins: list[int], outs: list[int]) -> None:
        self.kind, self.node, self.ins, self.outs = kind, node, ins, outs
        self.row = -1
        # The solver's point for the centre. Bends, crossings and shifts have none.
        self.centre = -1
        # Whether a crossing moves its last strand to the left, and not its first to the right.
        self.is_leftward = False

    @property
    def is_symmetric(self) -> bool:
        """Whether layout may permute the inputs, and the outputs."""
        return self.kind in _SYMMETRIC_KINDS


class Sketch:
    """Pieces joined by strands. The first pieces are the nodes, and the first strands the wires."""

    def __init__(self, graph: PortGraph) -> None:
        self.graph = graph
        self.appearances = [get_appearance(node) for node in graph.nodes]
        self.inputs, self.outputs = list(range(len(graph.dom))), list(graph.outputs)
        self.wire_of_strand = list(range(len(graph.wire_of_target)))
        self.upward_strands: frozenset[int] = frozenset()
        self.pieces = []
        for index, (_, ins, outs) in enumerate(graph.iterate_ports()):
            piece = Piece(self.appearances[index].kind, index, list(ins), list(outs))
            if piece.kind is PieceKind.DOT:
                _move_loops_right(piece)
            self.pieces.append(piece)

    def copy(self) -> Sketch:
        clone = copy(self)
        clone.outputs, clone.wire_of_strand = list(self.outputs), list(self.wire_of_strand)
        clone.pieces = [
            Piece(piece.kind, piece.node, list(piece.ins), list(piece.outs))
            for piece in self.pieces
        ]
        return clone

    def add_strand(self, sibling: int) -> int:
        """A new strand of the same wire as `sibling`."""
        self.wire_of_strand.append(self.wire_of_strand[sibling])
        return len(self.wire_of_strand) - 1

    def build_target_lists(self) -> TargetLists:
        lists = (self.outputs, *(piece.ins for piece in self.pieces))
        return {strand: targets for targets in lists for strand in targets}

    def split_strand(self, strand: int, target_lists: TargetLists) -> int:
        """A new strand that replaces `strand` at its lower end. The caller joins the two."""
        lower = self.add_strand(strand)
        targets = target_lists[lower] = target_lists[strand]
        targets[targets.index(strand)] = lower
        return lower

    def add_curl(self, strand: int, is_on_right: bool, target_lists: TargetLists) -> None:
        """Turn `strand` through a full circle: down, up on one side, and down again."""
        lower, upward = self.split_strand(strand, target_lists), self.add_strand(strand)
        self.upward_strands |= {upward}
        stride = 1 if is_on_right else -1
        cup = Piece(PieceKind.CUP, None, [strand, upward][::stride], [])
        cap = Piece(PieceKind.CAP, None, [], [lower, upward][::stride])
        target_lists[strand] = cup.ins
        self.pieces += [cup, cap]

    def find_feedback_strands(self) -> list[int]:
        """The back edges of a depth-first search: without them, the sketch has no cycle."""
        consumer = {strand: piece for piece in self.pieces for strand in piece.ins}
        roots = [consumer[strand] for strand in self.inputs if strand in consumer]
        roots += sorted(self.pieces, key=lambda piece: (bool(piece.ins), not piece.is_symmetric))
        is_on_stack: dict[Piece, bool] = {}
        feedback_strands = []
        for root in roots:
            if root in is_on_stack:
                continue
            stack, is_on_stack[root] = [(root, iter(root.outs))], True
            while stack:
                piece, remaining_outputs = stack[-1]
                strand = next(remaining_outputs, None)
                if strand is None:
                    is_on_stack[piece] = False
                    stack.pop()
                elif (successor := consumer.get(strand)) is None:
                    continue
                elif successor not in is_on_stack:
                    is_on_stack[successor] = True
                    stack.append((successor, iter(successor.outs)))
                elif is_on_stack[successor]:
                    feedback_strands.append(strand)
        return feedback_strands


def _move_loops_right(piece: Piece) -> None:
    """Put a spider's self-loops on one side, where they can nest."""
    if loops := [strand for strand in piece.ins if strand in piece.outs]:
        piece.ins = [strand for strand in piece.ins if strand not in loops] + loops
        piece.outs = [strand for strand in piece.outs if strand not in loops] + loops
