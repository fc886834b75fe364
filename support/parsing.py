"""The one way that text is parsed: a lark grammar whose errors name the line and the column."""

from functools import cached_property
from typing import Any

lazy import lark

from .errors import WireworkError, truncate_text

_PLAIN_CHARACTERS = str.maketrans("‘’“”\u00a0", "''\"\" ")


def normalize_quotes(text: str) -> str:
    """Replace typographic quotes and no-break spaces by ASCII ones, preserving columns."""
    return text.translate(_PLAIN_CHARACTERS)


class TextParser:
    """A lark grammar, built on first use, whose failures name the line and the column.

    `actions` has a method for each rule, which is given the rule's children as it is reduced.
    So nothing recurses over the tree, however deep the text is nested.
    """

    def __init__(self, grammar: str, actions: object, *starts: str) -> None:
        self._grammar, self._actions, self._starts = grammar, actions, list(starts)

    @cached_property
    def _parser(self) -> lark.Lark:
        return lark.Lark(
            self._grammar, parser="lalr", start=self._starts, transformer=self._actions
        )

    def parse(self, text: str, start: str | None = None, *, first_line: int | None = None) -> Any:
        """The actions' result. `first_line` is the line number of `text` in its file."""
        if not isinstance(text, str):
            raise WireworkError(f"expected text to read; got {truncate_text(repr(text))}")
        try:
            return self._parser.parse(text, start=start or self._starts[0])
        except lark.UnexpectedInput as error:
            line, column, cause = self._explain_error(error, text)
        except TokenError as error:
            line, column, cause = error.line, error.column, str(error)
        location = f"column {column} of '{truncate_text(text.split(chr(10))[line - 1])}'"
        if first_line is not None:
            location = f"line {first_line + line - 1}, {location}"
        raise WireworkError(f"{location}: {cause}")

    def _explain_error(self, error: Any, text: str) -> tuple[int, int, str]:
        token = getattr(error, "token", None)
        names = error.allowed if token is None else error.accepts or error.expected
        expected = " or ".join(sorted({self._describe_terminal(name) for name in names or ()}))
        if token is not None and token.type == "$END":
            lines = text.rstrip().split("\n")
            return len(lines), len(lines[-1]) + 1, f"the text ends here; expected {expected}"
        unexpected = truncate_text(error.char if token is None else token, 20)
        if unexpected in "\a\b\f\n\r\t\v":
            hint = "in Python, write a type as a raw string: r'n\\n'"
            return error.line, error.column, f"found {unexpected!r}; {hint}"
        return error.line, error.column, f"found '{unexpected}'; expected {expected}"

    def _describe_terminal(self, terminal: str) -> str:
        if terminal in ("$END", "<END-OF-FILE>"):
            return "the end"
        pattern = self._parser.get_terminal(terminal).pattern
        if pattern.type == "str":
            return f"'{pattern.value}'"
        name = terminal.strip("_0123456789").lower().replace("_", " ")
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


class TokenError(WireworkError):
    """Raised by an action: the text parses, but is invalid at this token."""

    def __init__(self, token: Any, cause: str) -> None:
        super().__init__(cause)
        self.line, self.column = token.line, token.column
