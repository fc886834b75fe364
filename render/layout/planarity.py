"""Recovering a drawing with no crossings from the order of the ports.

Port order fixes the faces. A face can be drawn with every strand running downward exactly when it
has two more small corners than large ones. Where that fails, as around a cycle, two corners are
moved from one face to the next: by exchanging the legs of a cup or a cap, or else by curling a
strand. Then each state is anchored to a corner of its face, and a sweep does the rest.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate

from .faces import Corner, Faces, Side
from .sketch import BEND_KINDS, TOP, Anchors, Piece, Sketch

# The edges that leave a face: the neighbouring face and the label of each.
type EdgeLister[T] = Callable[[int], list[tuple[int, T]]]
# The edges of a path from last to first: the face that each leaves, and its label.
type Path[T] = list[tuple[int, T]]


def find_planar_anchors(sketch: Sketch, may_curl: bool) -> Anchors | None:
    """The anchors of a drawing with no crossings, or None if there is no such drawing.

    It may reverse the legs of bends in `sketch`, and with `may_curl` add curls to it.
    """
    faces = Faces(sketch)
    if not faces.is_planar:
        return None
    bends = [piece for piece in sketch.pieces if piece.kind in BEND_KINDS]
    reversed_bends, curled_sides = _balance_faces(faces, bends)
    if curled_sides and not may_curl:
        return None
    if reversed_bends or curled_sides:
        for bend in reversed_bends:
            (bend.ins or bend.outs).reverse()
        target_lists = sketch.build_target_lists()
        for strand, is_east in curled_sides:
            sketch.add_curl(strand, is_east, target_lists)
        faces = Faces(sketch)
    return _compute_anchors(sketch, faces)


def _balance_faces(faces: Faces, bends: list[Piece]) -> tuple[list[Piece], list[Side]]:
    """The bends to reverse and then the sides to curl, so that only the outer face of a closed
    component has a surplus."""
    surpluses = [faces.compute_surplus(face) for face in range(len(faces.sides))]
    for component in faces.components[1:]:
        surpluses[max(component, key=surpluses.__getitem__)] -= 2
    # For each face, the bends whose large corner is in it, and the face inside each bend.
    inner_faces: list[dict[Piece, int]] = [{} for _ in surpluses]
    for bend in bends:
        strand = (bend.ins or bend.outs)[0]
        inner_faces[faces.face_of_side[strand, False]][bend] = faces.face_of_side[strand, True]

    def list_bends(face: int) -> list[tuple[int, Piece]]:
        return [(inner_face, bend) for bend, inner_face in inner_faces[face].items()]

    reversed_bends = []
    for path in _route_surpluses(surpluses, list_bends):
        for face, bend in path:
            inner_face = inner_faces[face].pop(bend)
            inner_faces[inner_face][bend] = face
            reversed_bends.append(bend)
    paths = _route_surpluses(surpluses, faces.list_neighbours)
    return reversed_bends, [side for path in paths for _, side in path]


def _route_surpluses[T](surpluses: list[int], list_edges: EdgeLister[T]) -> Iterator[Path[T]]:
    """Move each unit of surplus to the nearest face with a deficit, and yield its path."""
    for source in range(len(surpluses)):
        while surpluses[source] > 0 and (route := _find_deficit(source, surpluses, list_edges)):
            sink, path = route
            surpluses[source] -= 1
            surpluses[sink] += 1
            yield path


def _find_deficit[T](
    source: int, surpluses: list[int], list_edges: EdgeLister[T]
) -> tuple[int, Path[T]] | None:
    """The nearest face with a deficit, and the path to it, by breadth-first search."""
    queue = [source]
    incoming_edges: dict[int, tuple[int, T]] = {}
    for face in queue:
        if surpluses[face] < 0:
            path = [incoming_edges[face]]
            while (previous := path[-1][0]) != source:
                path.append(incoming_edges[previous])
            return face, path
        for neighbour, label in list_edges(face):
            if neighbour != source and neighbour not in incoming_edges:
                incoming_edges[neighbour] = face, label
                queue.append(neighbour)
    return None


def _compute_anchors(sketch: Sketch, faces: Faces) -> Anchors:
    anchors: Anchors = {TOP: {}}
    # The states of the closed components, which are placed to the right of the inputs.
    detached_states = [
        index for index, piece in enumerate(sketch.pieces) if not (piece.ins or piece.outs)
    ]
    for face in (face for component in faces.components for face in component):
        corners = faces.corners[face]
        top = next((index for index, x in enumerate(corners) if x.parent == TOP), None)
        if faces.compute_surplus(face):
            detached_states += _anchor_outer_face(corners)
        elif top is not None:
            _anchor_to_first_corner(corners[top:] + corners[:top])
        else:
            _anchor_states(corners)
        for corner in corners:
            if corner.anchored_states and corner.parent is not None:
                anchors.setdefault(corner.parent, {})[corner.slot] = corner.anchored_states
    anchors[TOP].setdefault(len(sketch.inputs), []).extend(detached_states)
    return anchors


def _anchor_outer_face(corners: list[Corner]) -> list[int]:
    """The top row of a closed component, whose first state is anchored to a frame of its own."""
    state, index = min((x.state, index) for index, x in enumerate(corners) if x.state is not None)
    left, bottom, right = Corner(), Corner(), Corner()
    _anchor_to_first_corner([right, *corners[index + 1 :], *corners[:index], left, bottom])
    return [*left.anchored_states, state, *right.anchored_states]


def _anchor_to_first_corner(corners: list[Corner]) -> None:
    """Anchor as many states as possible to `corners[0]`, so that words share a row."""
    top_row = corners[0].anchored_states
    # The corners since the last state of the top row, and their excess of small over large.
    run: list[Corner] = []
    balance = 0

    def anchor_run() -> None:
        top = Corner()
        _anchor_states([top, *run])
        top_row.extend(top.anchored_states)

    for corner in corners[1:]:
        if corner.state is not None and balance == 1:
            anchor_run()
            top_row.append(corner.state)
            run, balance = [], 0
        else:
            run.append(corner)
            balance += -1 if corner.is_large else 1
    anchor_run()


def _anchor_states(corners: list[Corner]) -> None:
    """Reduce each sequence large, small, small to its last corner, and anchor the large one there.

    This is the effect of a virtual strand from the last of the three corners to the first.
    """
    balances = list(accumulate(-1 if corner.is_large else 1 for corner in corners))
    start = balances.index(max(balances)) + 1
    stack: list[Corner] = []
    for corner in corners[start:] + corners[:start]:
        while (
            not corner.is_large and len(stack) > 1 and stack[-2].is_large and not stack[-1].is_large
        ):
            if stack[-2].state is not None:
                corner.anchored_states.insert(0, stack[-2].state)
            del stack[-2:]
        stack.append(corner)
