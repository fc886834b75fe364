"""Lambek and pregroup grammars: from a sentence, or a CCG parser's output, to its readings.

Imports run down this list:

- `readers`: the output of CCG parsers and supertaggers
- `parser`, `calculi`, `explanation`: `prove` and `parse`
- `proof`, `reduction`, `readings`: their results
- `montague`: from a proof to a formula
- `lexicon`: entries, recipes and tokens
- `logic`: terms, proof search and nets; and `expressions`: formulas and finite models
"""

lazy from .expressions.world import World
lazy from .lexicon.entries import Lexicon
lazy from .logic.checker import check_net
lazy from .parser import parse, prove
lazy from .proof import Proof
lazy from .readers.tagged import parse_tagged
lazy from .readers.treebanks import read_ccg
lazy from .readings import NoProof

__all__ = [
    "Lexicon", "NoProof", "Proof", "World", "check_net", "parse", "parse_tagged", "prove",
    "read_ccg",
]  # fmt: skip
