"""The written form of lexicon files and of pregroup types."""

import re
import unicodedata
from typing import Any, NamedTuple

from wirework.diagrams.syntax import FORMULA_GRAMMAR, FormulaActions
from wirework.diagrams.types import Formula, Ty, make_type
from wirework.grammar.expressions.expression import Expression
from wirework.grammar.expressions.syntax import parse_logic
from wirework.grammar.logic.nets import make_wire_type
from wirework.support.errors import WireworkError
from wirework.support.parsing import TextParser, TokenError, normalize_quotes


class SpaceLine(NamedTuple):
    """`atoms -> space`."""

    atoms: list[str]
    space: Ty


class EntryLine(NamedTuple):
    """`words : types = recipe {meaning} with bindings over gap`."""

    words: list[str]
    types: list[Formula | Ty]
    recipe: str | None = None
    meaning: Expression | None = None
    bindings: dict[str, Formula] | None = None
    gap: Formula | None = None


_GRAMMAR = r"""
entry: WORDS_AND_A_COLON types ["=" [RECIPE_NAME] [meaning]] [bindings] [_OVER formula]
space: ATOM ("," ATOM)* _ARROW type
types: type ("|" type)*
type: factor ("@"? factor)*
factor: formula ADJOINT*
meaning: LAMBDA_TERM
bindings: "with" ATOM "=" formula ("," ATOM "=" formula)*
WORDS_AND_A_COLON: /[^:]*[^:\s]\s*:|[^\t]*\S *\t/
RECIPE_NAME: /[A-Za-z][\w-]*/
LAMBDA_TERM: /\{.*\}/
ADJOINT: /[.^][lr]+\b|[ˡʳ]+/
_ARROW: "->" | "→"
_OVER: "over"
""" + FORMULA_GRAMMAR.replace(r"\w*/", r"[^\Wˡʳ]*/")  # a superscript adjoint ends an atom


class _Actions(FormulaActions):
    def factor(self, children: list[Any]) -> Formula | Ty:
        formula, marks = children[0], "".join(children[1:])
        winding = sum((mark in "rʳ") - (mark in "lˡ") for mark in marks)
        return make_type((formula.get_wire(winding),)) if marks else formula

    def type(self, children: list[Formula | Ty]) -> Formula | Ty:
        if len(children) == 1:
            return children[0]
        return make_type(tuple(_to_type(factor).wires[0] for factor in children))

    def types(self, children: list[Formula | Ty]) -> list[Formula | Ty]:
        return children

    def meaning(self, children: list[str]) -> Expression:
        try:
            return parse_logic(children[0][1:-1])
        except WireworkError as error:
            raise TokenError(children[0], f"in the lambda term, {error}") from None

    def bindings(self, children: list[Any]) -> dict[str, Formula]:
        return dict(zip(map(str, children[::2]), children[1::2]))

    def space(self, children: list[Any]) -> SpaceLine:
        *atoms, space = children
        return SpaceLine(list(map(str, atoms)), _to_type(space))

    def entry(self, children: list[Any]) -> EntryLine:
        words_and_colon, types, recipe, meaning, bindings, gap = children
        text = words_and_colon[:-1].strip()
        # A comma between digits is part of a number.
        words = [word for word in re.split(r";|(?<!\d),|,(?!\d)", text) if word.strip()]
        return EntryLine(words or [text], types, recipe and str(recipe), meaning, bindings, gap)


_PARSER = TextParser(_GRAMMAR, _Actions(), "type", "entry", "space")


def _to_type(type: Formula | Ty) -> Ty:
    return type if isinstance(type, Ty) else make_wire_type(type)


def parse_line(line: str, line_number: int) -> SpaceLine | EntryLine | None:
    """One line of a lexicon file, or None if it is blank or a comment."""
    line = re.sub(r"(^|\s)#.*", "", line).rstrip()
    if not line:
        return None
    if not re.search(r":|\S\t|->|→", line):
        raise WireworkError(
            f"line {line_number}: expected 'word : type' or 'atom -> space'; "
            f"got {line.strip()!r}. A comment starts with #"
        )
    start = "space" if ":" not in line and re.search("->|→", line) else "entry"
    result: SpaceLine | EntryLine = _PARSER.parse(line, start, first_line=line_number)
    return result


def parse_type(value: str | Ty | Formula) -> Formula | Ty:
    """`value` as a Lambek formula if it is one, and otherwise as a pregroup type."""
    type: Formula | Ty = _PARSER.parse(value) if isinstance(value, str) else value
    if not isinstance(type, Formula | Ty) or type == Ty():
        raise WireworkError(f"expected a type of one wire or more; got {type!r}")
    if isinstance(type, Ty) and len(type) == 1 and not type.wires[0].winding:
        return type.wires[0].formula
    return type


def normalize_text(text: str) -> str:
    """`text` in Unicode NFC and with ASCII quotes, so that equal words compare equal."""
    return normalize_quotes(unicodedata.normalize("NFC", text))
