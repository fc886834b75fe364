"""Summing a stream of sparse counts, in time linear in the stream.

A cell is a row and a column packed in one integer, so sorted cells are in row-major order.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

# New counts are buffered until they have this many cells, and three times as many as the running
# sum. So all the merges together process under three times the cells of the stream.
_MIN_BUFFER_SIZE = 2**22
# Counts are merged in bands of about the square of this many cells, which fit a processor's cache.
_SAMPLING_STRIDE = 256
_COLUMN_BITS = 32


class Counts(NamedTuple):
    """Distinct `cells` in increasing order, and the count in each."""

    cells: np.ndarray
    values: np.ndarray


def pack_cells(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    cells: np.ndarray = rows.astype(np.int64) << _COLUMN_BITS | columns
    return cells


def sum_duplicates(cells: np.ndarray, values: np.ndarray | None = None) -> Counts:
    """The counts for `cells`, which are in any order and may repeat. `values` defaults to 1s.

    Integer counts take the narrowest dtype in which two of them can be added.
    """
    if values is None:
        cells = np.sort(cells)
    else:
        order = cells.argsort()
        cells, values = cells[order], values[order]
    is_first = np.ones(len(cells), bool)
    is_first[1:] = cells[1:] != cells[:-1]
    starts = np.flatnonzero(is_first)
    sums = np.diff(starts, append=len(cells)) if values is None else np.add.reduceat(values, starts)
    if sums.dtype.kind != "f":
        sums = sums.astype(np.min_scalar_type(2 * int(sums.max(initial=0))))
    return Counts(cells[starts], sums)


def sum_counts(stream: Iterable[Counts]) -> Counts:
    # The running sum, followed by the buffer.
    parts = [Counts(np.empty(0, np.int64), np.empty(0, np.uint8))]
    buffer_size = 0
    for part in stream:
        parts.append(part)
        buffer_size += len(part.cells)
        if buffer_size > max(_MIN_BUFFER_SIZE, 3 * len(parts[0].cells)):
            parts, buffer_size = [_merge_parts(parts)], 0
    return _merge_parts(parts)


def _merge_parts(parts: list[Counts]) -> Counts:
    """The sum of `parts`. The list is emptied, to free them before the bands are concatenated."""
    stride = max(_SAMPLING_STRIDE, len(parts))
    sampled_cells = np.sort(np.concatenate([part.cells[::stride] for part in parts]))
    band_bounds = sampled_cells[_SAMPLING_STRIDE::_SAMPLING_STRIDE]
    # For each part, the start and stop of each band.
    ranges = [pairwise([0, *part.cells.searchsorted(band_bounds).tolist(), None]) for part in parts]
    bands = [_sum_band(parts, band_ranges) for band_ranges in zip(*ranges)]
    parts.clear()
    cells, values = zip(*bands)
    return Counts(np.concatenate(cells), np.concatenate(values))


def _sum_band(parts: list[Counts], ranges: tuple[tuple[int, int | None], ...]) -> Counts:
    cells = [part.cells[start:stop] for part, (start, stop) in zip(parts, ranges)]
    values = [part.values[start:stop] for part, (start, stop) in zip(parts, ranges)]
    return sum_duplicates(np.concatenate(cells), np.concatenate(values))


def to_csr_array(counts: Counts, row_count: int, column_count: int) -> Any:
    cells, values = counts
    row_starts = cells.searchsorted(np.arange(row_count + 1, dtype=np.int64) << _COLUMN_BITS)
    row_starts = row_starts.astype(np.int32 if len(cells) < 2**31 else np.int64)
    columns = cells.astype(np.int32)  # the cast keeps the low bits
    return sparse.csr_array((values, columns, row_starts), (row_count, column_count))
