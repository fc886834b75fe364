"""Prolog terms. Boxer's form has words in the tree; C&C's and EasyCCG's have them in `w` facts."""

import re
from typing import Any, NamedTuple

from wirework.support.errors import WireworkError
from wirework.support.parsing import TextParser
from wirework.support.trampoline import Recursive, run_recursive

from .ccg import Phrase, combine_phrases, make_leaf

# EasyCCG does not escape quotes in these facts, so a word ends only where the next field begins.
_WORD_FACT = re.compile(
    r"^w\(\s*\d+\s*,\s*(\d+)\s*,\s*('.+?'(?=\s*,\s*['\w]|\)\.)|[^\s,']+(?=\s*[,)])).*", re.MULTILINE
)


class _Fact(NamedTuple):
    name: str
    arguments: list[_Fact | str]


class _Actions:
    def facts(self, children: list[_Fact]) -> list[_Fact]:
        return children

    def fact(self, children: list[Any]) -> _Fact:
        return _Fact(children[0][:-1], children[1:])


_PARSER = TextParser(
    r"""
facts: (fact ".")+
fact: FUNCTOR argument ("," argument)* ")"
?argument: fact | QUOTED_ATOM | LIST | CATEGORY
FUNCTOR.2: /[a-z][a-z_0-9]*\(/
QUOTED_ATOM: /'(?:[^'\\\n]|\\.|'')*'/
LIST: /\[(?:'(?:[^'\\\n]|\\.)*'|\[[^\]\[]*\]|[^\]\['])*\]/
CATEGORY: /[^\s,'\[()]+(?=\s*\))|[^\s,'\[)](?:[^\s,']|(?<=[\\\/])\s+|\s+(?=[\\\/]))*(?=\s*,)/
    | /,(?=\s*,)/
%ignore /\s+/
%ignore /(?<=\.)\s*%[^\n]*/
""",
    _Actions(),
    "facts",
)


def read_prolog_tree(text: str, line_number: int) -> Phrase:
    text = re.sub(r"(?<=\)\.)[ \t]*(?=w\(\s*\d)", "\n", text)
    words = {number: _unquote_atom(word) for number, word in _WORD_FACT.findall(text)}
    tree = _PARSER.parse(_WORD_FACT.sub("", text), first_line=line_number)[0]
    if not isinstance(derivation := tree.arguments[-1], _Fact):
        raise WireworkError("expected ccg(number, derivation)")
    return run_recursive(_convert_fact(derivation, words))


def _convert_fact(fact: _Fact, words: dict[str, str]) -> Recursive[Phrase]:
    match fact:
        case _Fact("t", [str(label), str(word), *_]):
            return make_leaf(_unquote_atom(word), _unquote_atom(label))
        case _Fact("lf", [str(), str(number), str(label), *_]) if number in words:
            return make_leaf(words[number], _unquote_atom(label))
    labels, children = list[str](), list[Phrase]()
    for argument in fact.arguments:
        if isinstance(argument, _Fact):
            children.append((yield _convert_fact(argument, words)))
        elif not argument.isdigit():
            labels.append(argument)
    if not labels or not children:
        raise WireworkError(f"{fact.name}(...) is neither a rule nor a word that the file has")
    # Where categories are quoted, the result comes last.
    is_quoted = all(label.startswith("'") for label in labels)
    return combine_phrases(fact.name, _unquote_atom(labels[-1 if is_quoted else 0]), children)


def _unquote_atom(text: str) -> str:
    if not text.startswith("'"):
        return str(text)
    return re.sub(r"""\\([\\'"])|'(')""", r"\1\2", text[1:-1])
