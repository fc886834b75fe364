"""The cost by which orders are compared: multiplications, and the entries that they write."""

from typing import NamedTuple

from wirework.semantics.contraction.network import Path

# Writing an entry of a product, and reading it again, takes as long as this many multiplications.
WRITE_COST = 16


class Order(NamedTuple):
    """A complete path, with its cost in multiplications."""

    cost: int
    path: Path
