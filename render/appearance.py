"""How each kind of node looks. `get_appearance` is the only code in `render` that tests a node's
class, and it draws an unlisted class as a box."""

from enum import StrEnum, auto
from typing import NamedTuple

from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Link, Spider, Word
from wirework.diagrams.types import Formula


class PieceKind(StrEnum):
    """The role of a node, or of a bend or crossing, in layout."""

    BOX = auto()
    WORD = auto()  # a box that stays in the top row
    DOT = auto()
    LINK = auto()
    CUP = auto()
    CAP = auto()
    CIRCLE = auto()  # a closed wire
    CROSSING = auto()
    SHIFT = auto()  # a horizontal offset in one wire


class Appearance(NamedTuple):
    """`label` is the text inside the node, and `formula` selects the colour of a round one."""

    kind: PieceKind
    label: str = ""
    formula: Formula | None = None
    is_shaded: bool = False
    # Whether a word belongs to a sentence, whose word order the layout must preserve.
    has_position: bool = False


# By the numbers of inputs and outputs. Any other spider is a dot.
_SPIDER_KINDS = frozendict({(2, 0): PieceKind.CUP, (0, 2): PieceKind.CAP, (0, 0): PieceKind.CIRCLE})


def get_appearance(node: Node) -> Appearance:
    match node:
        case Word():
            return Appearance(PieceKind.WORD, str(node), has_position=node.position is not None)
        case Spider():
            kind = _SPIDER_KINDS.get((node.n_in, node.n_out), PieceKind.DOT)
            return Appearance(kind, formula=node.formula)
        case Link():
            connective = node.formula.op.replace("*", "×")
            return Appearance(PieceKind.LINK, connective, node.formula, not node.is_tensor)
        case _:
            return Appearance(PieceKind.BOX, str(node))
