"""The output formats of `wirework eval`."""

import csv
import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Number
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.lib.format import write_array_header_1_0

from wirework.grammar.readings import Reading
from wirework.support.errors import WireworkError
from wirework.support.files import is_stream

from .reporting import encode_json


@dataclass(frozen=True, slots=True)
class Row:
    """A sentence's reading and its value."""

    reading: Reading
    value: np.ndarray


# A writer takes a row for each sentence, or None for one that failed.
type Writer = Callable[[Iterable[Row | None], BinaryIO], None]


def select_writer(output: Path | None, as_json: bool) -> Writer:
    """The writer for the suffix of `output`. For a stream with no suffix, `as_json` selects it."""
    if output is None or (not output.suffix and is_stream(output)):
        return _write_json_lines if as_json else _write_tsv
    match output.suffix.lower():
        case ".tsv" | ".txt":
            return _write_tsv
        case ".jsonl":
            return _write_json_lines
        case ".npy":
            return _write_npy
        case _:
            raise WireworkError(f"cannot write {output}: use .tsv, .jsonl or .npy")


def _write_json_lines(rows: Iterable[Row | None], stream: BinaryIO) -> None:
    for row in filter(None, rows):
        sentence = " ".join(row.reading.words)
        fields = {"line": row.reading.line, "sentence": sentence, "value": row.value.tolist()}
        stream.write(f"{encode_json(fields)}\n".encode(errors="replace"))


def _write_tsv(rows: Iterable[Row | None], stream: BinaryIO) -> None:
    for row in filter(None, rows):
        entries = row.value.ravel().tolist()
        if row.value.dtype == object:
            entries = [x if isinstance(x, Number) else _escape_formula(str(x)) for x in entries]
        writer = csv.writer(buffer := io.StringIO(), delimiter="\t", lineterminator="\n")
        writer.writerow([row.reading.line, _escape_formula(" ".join(row.reading.words)), *entries])
        stream.write(buffer.getvalue().encode(errors="replace"))


def _escape_formula(text: str) -> str:
    """`text`, prefixed with an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _write_npy(rows: Iterable[Row | None], stream: BinaryIO) -> None:
    """An array with a row for each sentence, and NaN for each that failed.

    The first value gives the shape and dtype. The header is rewritten when the row count is known.
    """
    nan_row = None
    row_count = 0
    for row in rows:
        if row is not None:
            if nan_row is None:
                nan_row = _build_nan_row(row.value)
                _write_npy_header(stream, nan_row, 0)
                stream.write(nan_row.tobytes() * row_count)
            _require_compatible(row, nan_row)
            stream.write(row.value.astype(nan_row.dtype).tobytes())
        elif nan_row is not None:
            stream.write(nan_row.tobytes())
        row_count += 1
    if nan_row is not None:
        _write_npy_header(stream, nan_row, row_count)


def _build_nan_row(value: np.ndarray) -> np.ndarray:
    if value.dtype.kind not in "fc":
        raise WireworkError("a .npy file is for floats; write exact values to .tsv or .jsonl")
    return np.full_like(value, np.nan)


def _require_compatible(row: Row, template: np.ndarray) -> None:
    reading, value = row.reading, row.value
    if value.shape != template.shape or not np.can_cast(value.dtype, template.dtype):
        raise WireworkError(
            f"line {reading.line} is a {reading.goal}, of {value.dtype} {value.shape}, "
            f"and those before it {template.dtype} {template.shape}; fix --goal, or use .tsv"
        )


def _write_npy_header(stream: BinaryIO, template: np.ndarray, row_count: int) -> None:
    shape = row_count, *template.shape
    stream.seek(0)
    write_array_header_1_0(
        stream, {"descr": template.dtype.str, "fortran_order": False, "shape": shape}
    )
