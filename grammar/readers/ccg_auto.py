"""The AUTO format of CCGbank, and the extended one of EasyCCG and depccg."""

import re
from typing import Any

from wirework.support.errors import WireworkError
from wirework.support.parsing import TextParser, TokenError

from .ccg import FAILED_PARSE, Phrase, combine_phrases, make_leaf

_EASYCCG_FAILURE = "(<L NP NN NN fail N>)"
# The index of the word, by the number of fields in a leaf: plain and extended.
_WORD_INDEX = frozendict({5: 3, 7: 1})


class _Actions:
    def leaf(self, children: list[str]) -> Phrase:
        fields = re.findall(r"[^ \t]+", children[0][3:-2])
        if len(fields) not in _WORD_INDEX:
            raise TokenError(children[0], f"a leaf has 5 or 7 fields; this has {len(fields)}")
        return make_leaf(fields[_WORD_INDEX[len(fields)]], fields[0])

    def node(self, children: list[Any]) -> Phrase:
        label, *fields = children[0][3:-1].split()
        return combine_phrases(fields[0] if len(fields) == 3 else "", label, children[1:])


_PARSER = TextParser(
    r"""
?tree: LEAF -> leaf | NODE tree+ ")" -> node
LEAF: /\(<L(?:\s+\S+?){2,9}?>\)/
NODE: /\(<T(?:\s+\S+?){3,4}?>/
%ignore /\s+/
""",
    _Actions(),
    "tree",
)


def read_auto_tree(text: str, line_number: int) -> Phrase:
    if text == _EASYCCG_FAILURE:
        raise WireworkError(FAILED_PARSE)
    tree: Phrase = _PARSER.parse(text, first_line=line_number)
    return tree
