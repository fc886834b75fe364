"""Detecting a misspelt name in a table whose unused names are otherwise legitimate.

A functor, a random model or a style may list names that a given diagram lacks. So an unused name
is an error only if the diagram has an unlisted name that differs from it by one typing error.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from .errors import WireworkError

# A larger table is a vocabulary, in which distinct words often differ by one letter.
MAX_CHECKED_NAMES = 32

# Names that differ only in these trailing characters are inflections or members of a series.
_SUFFIX_CHARACTERS = "sd'0123456789"


def select_checked_names(keys: Iterable[object]) -> list[str]:
    """The string keys of a table, or none if the table is a vocabulary."""
    names = [key for key in keys if isinstance(key, str)]
    return names if len(names) <= MAX_CHECKED_NAMES else []


def reject_misspellings(listed: Collection[str], used: Iterable[str], description: str) -> None:
    """Raise if a `listed` name is not `used` and is a misspelling of a used, unlisted name."""
    used = dict.fromkeys(used)
    for name in listed:
        if name not in used:
            for candidate in used:
                if candidate not in listed and is_misspelling(name, candidate):
                    raise WireworkError(
                        f"{description} {name!r} matches nothing (did you mean {candidate!r}?); "
                        "if both names are intended, key it by its Box or Ty"
                    )


@lru_cache(maxsize=65_536)
def is_misspelling(first: str, second: str) -> bool:
    """Whether two names differ by letter case, by a transposition, or by one edit of a letter.

    >>> [is_misspelling("noun", name) for name in ("nuon", "Noun", "nun", "nouns", "verb")]
    [True, True, True, False, False]
    """
    first, second = first.rstrip(_SUFFIX_CHARACTERS), second.rstrip(_SUFFIX_CHARACTERS)
    length = max(len(first), len(second))
    if first == second or length < 2:
        return False
    first, second = first.casefold(), second.casefold()
    if _get_marks(first) != _get_marks(second):
        return False
    is_same_initial = first[:1] == second[:1]
    for _ in "prefix", "suffix":
        while first and first[:1] == second[:1]:
            first, second = first[1:], second[1:]
        first, second = first[::-1], second[::-1]
    is_edit = is_same_initial and length >= 4 and max(len(first), len(second)) == 1
    return is_edit or (len(first) <= 2 and first == second[::-1])


def _get_marks(name: str) -> list[str]:
    """The digits, signs and one-letter suffixes, which tell apart names such as `mult_L`."""
    return re.findall(r"[^\w\s-]|\d|-$|(?<=[_ ])\w$", name)
