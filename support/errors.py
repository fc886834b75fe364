"""The errors that bad input raises, and helpers that validate arguments."""

from collections.abc import Iterable
from typing import Any, SupportsIndex
lazy from difflib import get_close_matches


class WireworkError(Exception):
    """The base of every error that bad input raises. Its message names the cause and location."""


class BudgetExceeded(WireworkError):
    """A search or a run of rules stopped at its budget, so the result is unknown.

    When rules were being applied, `derivation` holds the steps taken so far.
    """

    derivation: Any = None


def format_suggestions(name: str, known_names: Iterable[str]) -> str:
    """A clause that lists the close matches of `name`, or nothing if there are none."""
    matches = get_close_matches(name, sorted(known_names), n=3)
    return f" (did you mean {' or '.join(map(repr, matches))}?)" if matches else ""


def require_instance(value: object, classes: Any, expectation: str) -> None:
    """Raise an error that states `expectation` unless `value` is an instance of `classes`."""
    if not isinstance(value, classes):
        raise WireworkError(f"{expectation}; got {truncate_text(repr(value))}")


def require_integer(value: Any, description: str, minimum: int | None = None) -> int:
    """`value` as an `int`. Any integer type is accepted, numpy's included."""
    if not isinstance(value, SupportsIndex) or (minimum is not None and int(value) < minimum):
        bound = "" if minimum is None else f" from {minimum} up"
        raise WireworkError(
            f"{description} must be an integer{bound}; got {truncate_text(repr(value))}"
        )
    return int(value)


def truncate_text(value: object, max_length: int = 80) -> str:
    """`str(value)`, shortened to fit in a message."""
    text = str(value)
    return text if len(text) <= max_length else f"{text[: max_length - 3]}..."
