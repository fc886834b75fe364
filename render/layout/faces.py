"""The faces of the embedding that a sketch's port order defines.

A corner between two inputs or two outputs is small. The top of a state and the bottom of an effect
are large. The two boundaries are pieces too, joined at the sides to form a frame.
"""

from dataclasses import dataclass, field

from .sketch import TOP, Sketch

# The piece index of the bottom boundary, the strands of the frame, and the face outside it.
_BOTTOM = -2
_LEFT_STRAND, _RIGHT_STRAND = -1, -2
_OUTER_FACE = -1

# A strand, and True for its east side, which is traversed downward, or False for its west side.
type Side = tuple[int, bool]


@dataclass(frozen=True, slots=True)
class Corner:
    is_large: bool = False
    # The state whose top this is, if any.
    state: int | None = None
    # If it lies between two outputs: their piece, and the number of outputs to its left.
    parent: int | None = None
    slot: int = 0
    anchored_states: list[int] = field(default_factory=list)


class Faces:
    """`sides[face]` and `corners[face]` are in order of traversal.

    `components` has the faces of each connected component, starting with that of the frame.
    """

    def __init__(self, sketch: Sketch) -> None:
        self._ports = ports = {
            index: (piece.ins, piece.outs)
            for index, piece in enumerate(sketch.pieces)
            if piece.ins or piece.outs
        }
        ports[TOP] = [], [_LEFT_STRAND, *sketch.inputs, _RIGHT_STRAND]
        ports[_BOTTOM] = [_LEFT_STRAND, *sketch.outputs, _RIGHT_STRAND], []
        # The piece and port at which the traversal of each side ends.
        self._end_of_side = {
            (strand, is_input): (piece, port)
            for piece, (ins, outs) in ports.items()
            for is_input, strands in ((True, ins), (False, outs))
            for port, strand in enumerate(strands)
        }
        self.face_of_side: dict[Side, int] = {
            (_LEFT_STRAND, False): _OUTER_FACE,
            (_RIGHT_STRAND, True): _OUTER_FACE,
        }
        self.corners: list[list[Corner]] = []
        self.sides: list[list[Side]] = []
        for side in self._end_of_side:
            if side not in self.face_of_side:
                self._trace_face(side)
        self.components = self._find_components()

    @property
    def is_planar(self) -> bool:
        """Whether Euler's formula, V - E + F = 2, holds for every component."""
        edge_count, face_count = len(self._end_of_side) // 2, len(self.sides) + 1
        return len(self._ports) - edge_count + face_count == 2 * len(self.components)

    def list_neighbours(self, face: int) -> list[tuple[int, Side]]:
        """For each side of `face` that is not on the frame, the face across it, and the side."""
        return [
            (self.face_of_side[strand, not is_east], (strand, is_east))
            for strand, is_east in self.sides[face]
            if strand >= 0
        ]

    def compute_surplus(self, face: int) -> int:
        """Half the number of large corners in excess of what an inner face can have."""
        return sum(1 if corner.is_large else -1 for corner in self.corners[face]) // 2 + 1

    def _trace_face(self, side: Side) -> None:
        face = len(self.sides)
        self.sides.append([])
        self.corners.append([])
        while side not in self.face_of_side:
            self.face_of_side[side] = face
            self.sides[face].append(side)
            side, corner = self._find_next_side(side)
            if corner is not None:
                self.corners[face].append(corner)

    def _find_next_side(self, side: Side) -> tuple[Side, Corner | None]:
        """The side after `side` in its face, and the corner between if the direction reverses."""
        (piece, port), (_, is_downward) = self._end_of_side[side], side
        ins, outs = self._ports[piece]
        if is_downward:
            if port + 1 < len(ins):
                return (ins[port + 1], False), Corner()
            if outs:
                return (outs[-1], True), None
            return (ins[0], False), Corner(is_large=True)
        if port > 0:
            slot = port - 1 if piece == TOP else port  # the frame's strand is not an output
            return (outs[port - 1], True), Corner(parent=piece, slot=slot)
        if ins:
            return (ins[0], False), None
        return (outs[-1], True), Corner(is_large=True, state=piece)

    def _find_components(self) -> list[list[int]]:
        components, visited = [], set()
        for root in self.face_of_side[_LEFT_STRAND, True], *range(len(self.sides)):
            if root in visited:
                continue
            visited.add(root)
            components.append(queue := [root])
            for face in queue:
                for neighbour, _ in self.list_neighbours(face):
                    if neighbour not in visited:
                        visited.add(neighbour)
                        queue.append(neighbour)
        return components
