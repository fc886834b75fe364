"""Tokenising text, and the spellings under which a space stores a word."""

import unicodedata
from typing import Self

import regex

from wirework.support.parsing import normalize_quotes

# Here \w includes combining marks and joiners. A number keeps its sign, separators and percent
# sign, and a name such as C# or C++ its suffix. An emoji or a currency sign is a word.
_WORD_PATTERN = regex.compile(
    r"(?:(?<![\w.-])[-−]?\.?(?=\d))?(?![\u200c\u200d])\w+"
    r"(?:['·״-]\w+|(?<=\d)[.,:]\d\w*|(?<=\b\pL)\.\pL\b|(?<=\p{Hebrew})\"\p{Hebrew}\b)*"
    r"(?:(?<=\d)%|(?:#|\+\+)(?!\w))?|(?=[\p{So}\p{Sc}])\X"
)


def fold_word(text: str) -> str:
    """`text` in the canonical spelling: lower case, with composed accents and straight quotes."""
    if not text.isascii():
        text = normalize_quotes(unicodedata.normalize("NFC", text))
    return text.lower()


class FoldedWord(str):
    """A word in its canonical spelling, which also keeps its original one for an exact look-up."""

    original: str

    def __new__(cls, text: str) -> Self:
        word = super().__new__(cls, fold_word(text))
        word.original = unicodedata.normalize("NFC", text)
        return word


def get_original_spelling(word: str) -> str:
    return word.original if isinstance(word, FoldedWord) else word


def tag_verb(word: str) -> str:
    """The name under which a space distinguishes a verb from a noun of the same spelling."""
    return f"{word}/v"


def split_words(text: str) -> list[str]:
    """The words of `text`, without punctuation."""
    words = []
    for chunk in text.replace("\N{SOFT HYPHEN}", "").split():
        if chunk.isalpha():  # much faster than the pattern
            words.append(chunk)
        else:
            words += _WORD_PATTERN.findall(chunk)
    return words
