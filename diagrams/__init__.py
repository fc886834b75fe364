"""Types, generators, the graph, composition, equality and functors."""

from wirework.support.errors import BudgetExceeded, WireworkError

from .connect import connect
from .diagram import Diagram
from .equality import equal
from .functor import Functor
from .interchange import from_networkx, to_networkx
from .nodes import Box, Cap, Construct, Cup, Destruct, Id, Spider, Swap, Word
from .syntax import formula
from .types import Ty

__all__ = [
    "Box", "BudgetExceeded", "Cap", "Construct", "Cup", "Destruct", "Diagram", "Functor", "Id",
    "Spider", "Swap", "Ty", "WireworkError", "Word", "connect", "equal", "formula",
    "from_networkx", "to_networkx",
]  # fmt: skip
