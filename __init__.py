"""Wirework: typed string diagrams, rewritten, evaluated to tensors and drawn.

Every subpackage but `diagrams` is imported on first use.
"""

from wirework.diagrams import (
    Box,
    BudgetExceeded,
    Cap,
    Construct,
    Cup,
    Destruct,
    Diagram,
    Functor,
    Id,
    Spider,
    Swap,
    Ty,
    WireworkError,
    Word,
    connect,
    equal,
    formula,
    from_networkx,
    to_networkx,
)
from wirework.diagrams.drawable import register_renderer
lazy from wirework import formats, grammar, learn, render, rewrite, semantics, verify  # noqa: F401
lazy from wirework.formats import check_chyp, from_discopy, from_lambeq, load, save, to_discopy
lazy from wirework.grammar import (
    Lexicon,
    NoProof,
    Proof,
    World,
    check_net,
    parse,
    parse_tagged,
    prove,
    read_ccg,
)
lazy from wirework.render import Style, draw
lazy from wirework.rewrite import Derivation, Rule, derive, normalize, prove_equal
lazy from wirework.semantics import CP, Model, TensorTrain, Tucker, TwoMatrices, index_formula
lazy from wirework.verify import check

__all__ = [
    "CP", "Box", "BudgetExceeded", "Cap", "Construct", "Cup", "Derivation", "Destruct", "Diagram",
    "Functor", "Id", "Lexicon", "Model", "NoProof", "Proof", "Rule", "Spider", "Style", "Swap",
    "TensorTrain", "Tucker", "TwoMatrices", "Ty", "WireworkError", "Word", "World", "check",
    "check_chyp", "check_net", "connect", "derive", "draw", "equal", "formula", "from_discopy",
    "from_lambeq", "from_networkx", "index_formula", "load", "normalize", "parse", "parse_tagged",
    "prove", "prove_equal", "read_ccg", "save", "to_discopy", "to_networkx",
]  # fmt: skip

# The lambda defers the import of `render` to the first call.
register_renderer(lambda value, path, **options: draw(value, path, **options))
