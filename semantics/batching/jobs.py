"""The input to a batch: rows that share a plan, and the arrays that the rows refer to."""

from collections.abc import Hashable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from wirework.diagrams.graphs.node import Node
from wirework.semantics.backends.libraries import Array, take_rows
from wirework.semantics.contraction.network import Shape
from wirework.semantics.contraction.plan import Plan
from wirework.semantics.operands import Operands


class RowSelection(NamedTuple):
    """The `rows` of `table`, not yet gathered. None stands for all its rows in order."""

    table: Array
    rows: np.ndarray | None = None

    def select_rows(self, positions: np.ndarray) -> RowSelection:
        return RowSelection(self.table, positions if self.rows is None else self.rows[positions])

    def gather_block(self, block: slice = slice(None)) -> Array:
        return self.table[block] if self.rows is None else take_rows(self.table, self.rows[block])


class Vocabulary:
    """The distinct `arrays` of one batch. A word ID is an index into them."""

    def __init__(self, operands: Operands) -> None:
        self.backend = operands.number_type.backend
        self.arrays: list[Array] = []
        self._operands = operands
        self._word_ids: dict[Hashable, int] = {}
        # For each shape, the stack of all its arrays, and the row of each word ID in that stack.
        self._tables: dict[Shape, RowSelection] = {}

    def get_word_ids(self, edges: Sequence[Node]) -> list[int]:
        """The ID of each edge's array, which is added if it is new."""
        word_ids = []
        for edge in edges:
            word_id = self._word_ids.get(edge.key)
            if word_id is None:
                self.arrays.append(self._operands.get_array(edge))
                word_id = self._word_ids[edge.key] = len(self._word_ids)
            word_ids.append(word_id)
        return word_ids

    def select_words(self, word_ids: np.ndarray) -> RowSelection:
        """The arrays with these IDs, which have one shape. No word may be added afterwards."""
        shape = self.arrays[word_ids[0]].shape
        if shape not in self._tables:
            has_shape = np.array([array.shape == shape for array in self.arrays])
            table = self.backend.xp.stack(list(compress(self.arrays, has_shape.tolist())))
            self._tables[shape] = RowSelection(table, has_shape.cumsum() - 1)
        return self._tables[shape].select_rows(word_ids)


class Stack(NamedTuple):
    """One array for each row, along the first axis."""

    array: Array


# One operand in every row: the rows' word IDs, or their arrays.
type Column = np.ndarray | Stack


class Job(NamedTuple):
    """Rows that share a plan, with a column for each of its operands."""

    plan: Plan
    row_count: int
    columns: list[Column]

    def slice_rows(self, start: int, max_row_count: int) -> Job:
        rows = slice(start, start + max_row_count)
        columns = [
            Stack(column.array[rows]) if isinstance(column, Stack) else column[rows]
            for column in self.columns
        ]
        return Job(self.plan, min(max_row_count, self.row_count - start), columns)

    def get_row(self, row: int, vocabulary: Vocabulary) -> list[Array]:
        return [
            column.array[row, ...] if isinstance(column, Stack) else vocabulary.arrays[column[row]]
            for column in self.columns
        ]


def count_row_entries(plan: Plan) -> int:
    """The entries that one row adds to a batch: its result and its stacked vectors."""
    return plan.network.count_entries(plan.network.output) + sum(plan.network.sizes)
