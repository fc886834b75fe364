"""The checker for chyp's proof files, which verifies each step by convex rewriting.

`parser` reads a file into the records of `syntax`, and `checker` executes its statements in order.
They add to the tables of a `theory`, through the file's `scope`. `terms` builds the diagrams, and
`proofs` checks the theorems with `tactics`.
"""

from .checker import check_chyp
from .theory import Theory

__all__ = ["Theory", "check_chyp"]
