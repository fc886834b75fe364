"""Reading and writing word spaces as word2vec and GloVe text."""

import re
import unicodedata
from collections import Counter

import numpy as np

from wirework.learn.space import Space
from wirework.support.errors import WireworkError, truncate_text
from wirework.support.files import FilePath, read_lines, write_atomically


def read_vectors(path: FilePath) -> Space:
    """A word2vec text file, which starts with its size, or a GloVe one, which does not."""
    vectors: dict[str, np.ndarray] = {}
    line_numbers: dict[str, int] = {}
    declared_count = dim = row_count = 0
    for line_number, line in read_lines(path):
        cells = _split_cells(line)
        if not dim and _is_size_header(cells):
            declared_count, dim = map(int, cells)
        elif cells:
            dim = dim or max(1, len(cells) - 1)
            if (vector := _parse_vector(cells, dim)) is None:
                raise WireworkError(
                    f"{path}, line {line_number}: expected a word and {dim} numbers such as 0.25, "
                    f"separated by spaces; got {truncate_text(line, 40)!r}"
                )
            word = " ".join(cells[:-dim])
            row_count += 1
            if word not in vectors:
                vectors[word], line_numbers[word] = vector, line_number
            elif (vectors[word] != vector).any():
                raise WireworkError(
                    f"{path}, line {line_number}: {word!r} has another vector "
                    f"on line {line_numbers[word]}"
                )
    if not vectors:
        raise WireworkError(f"{path} has no vectors in it")
    if row_count < declared_count:
        raise WireworkError(
            f"{path} is cut short: it has {row_count:,} vectors of {declared_count:,}"
        )
    return Space(_compose_accents(list(vectors)), np.array(list(vectors.values())))


def _split_cells(line: str) -> list[str]:
    """Split at spaces and tabs only: a word may contain other white space."""
    cells = line.strip(" \t").replace("\t", " ").split(" ")
    return [cell for cell in cells if cell] if "" in cells else cells


def _is_size_header(cells: list[str]) -> bool:
    return len(cells) == 2 and all(cell.isdecimal() and len(cell) < 12 for cell in cells)


def _parse_vector(cells: list[str], dim: int) -> np.ndarray | None:
    """The last `dim` cells, if they are finite numbers and the cells before them are a word."""
    # GloVe's larger files have a few words with spaces in them.
    if len(cells) <= dim or (len(cells) > dim + 1 and _is_number(cells[-dim - 1])):
        return None
    try:
        vector = np.array(cells[-dim:], float)
    except ValueError:
        return None
    return vector if np.isfinite(vector).all() else None


def _compose_accents(words: list[str]) -> list[str]:
    """Each word in NFC, unless that would merge it with another."""
    nfc_words = [unicodedata.normalize("NFC", word) for word in words]
    counts = Counter(nfc_words)
    return [word if counts[nfc_word] > 1 else nfc_word for word, nfc_word in zip(words, nfc_words)]


def _is_number(text: str) -> bool:
    try:
        float(text)
    except ValueError:
        return False
    return True


def write_vectors(space: Space, path: FilePath, header: bool = True) -> None:
    """Write word2vec text, or with no `header` GloVe's. Every digit is kept."""
    with write_atomically(path) as file:
        if header:
            file.write(f"{len(space.words)} {space.dim}\n".encode())
        for word in space.words:
            if not re.fullmatch(r"(?!\ufeff)[^ \t\r\n\0\ud800-\udfff]+", word):
                raise WireworkError(f"cannot write {word!r}: in this format a word has no spaces")
            if np.iscomplexobj(vector := space[word]) or not np.isfinite(vector).all():
                raise WireworkError(f"cannot write {word!r}: its entries must be finite and real")
            file.write(f"{word} {' '.join(map(repr, vector.tolist()))}\n".encode())
