"""`Model.map`: turning a stream of diagrams into batches."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import chain
from operator import length_hint
from typing import NamedTuple

import numpy as np

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.nodes import Box, list_distinct_boxes
from wirework.semantics.arrays.factored import list_dense_arrays
from wirework.semantics.arrays.symbols import Symbols
from wirework.semantics.arrays.table import ArrayTable
from wirework.semantics.backends.libraries import Array, is_traced
from wirework.semantics.contraction.plan import Plan
from wirework.semantics.evaluator import Evaluator
from wirework.support.errors import WireworkError
from wirework.support.files import add_error_context
from wirework.support.workers import iterate_chunks, map_on_executor, track_progress

from .jobs import Job, Vocabulary, count_row_entries
from .pools import evaluate_jobs

_MAX_BATCH_ROW_COUNT = 4096
# A batch is evaluated early once its results and its stacked operands reach this many entries.
_MAX_BATCH_ENTRIES = 2**23
TASK_ROW_COUNT = 1024

# A diagram with its position in the stream, from 1, for error messages.
type _NumberedDiagram = tuple[int, Diagram]


class _Task(NamedTuple):
    """The diagrams for one worker, and the stems of their boxes' symbols."""

    diagrams: list[_NumberedDiagram]
    stems: dict[Box, str]


def map_diagrams(
    evaluator: Evaluator, diagrams: Iterable[Diagram], progress: bool, executor: Executor | None
) -> Iterator[Array]:
    diagram_count = length_hint(diagrams)
    if executor is None:
        values = _evaluate_stream(evaluator, enumerate(diagrams, 1))
    else:
        if not isinstance(executor, ThreadPoolExecutor):
            _reject_gradients(evaluator.table)
        chunks = iterate_chunks(enumerate(diagrams, 1), TASK_ROW_COUNT)
        tasks = (_Task(chunk, _assign_stems(evaluator.table, chunk)) for chunk in chunks)
        values = chain.from_iterable(map_on_executor(_evaluate_task, evaluator, tasks, executor))
    return track_progress(values, "Evaluating", diagram_count) if progress else values


def _reject_gradients(table: ArrayTable) -> None:
    for key, value in table.arrays.items():
        if any(map(is_traced, list_dense_arrays([value]))):
            raise WireworkError(
                f"the array for {key} needs gradients, which other processes cannot return; "
                "use a ThreadPoolExecutor or no executor, or detach the array"
            )


def _assign_stems(table: ArrayTable, diagrams: list[_NumberedDiagram]) -> dict[Box, str]:
    """Name the symbols of a task's boxes before it is sent, so that all workers agree on them."""
    if not isinstance(table.source, Symbols):
        return {}
    stems = {}
    for number, diagram in diagrams:
        with add_error_context(f"diagram {number}"):
            boxes = list_distinct_boxes(to_diagram(diagram).nodes)
        for box in boxes:
            if not table.has_array(box):
                stems[box] = table.source.assign_stem(box)
    return stems


def _evaluate_task(evaluator: Evaluator, task: _Task) -> list[Array]:
    if isinstance(evaluator.table.source, Symbols):
        evaluator.table.source.restore_stems(task.stems)
    return list(_evaluate_stream(evaluator, task.diagrams))


def _evaluate_stream(evaluator: Evaluator, diagrams: Iterable[_NumberedDiagram]) -> Iterator[Array]:
    batch = _Batch(evaluator)
    for number, diagram in diagrams:
        try:
            is_full = batch.add_diagram(diagram)
        except WireworkError as error:
            raise WireworkError(f"diagram {number}: {error}") from None
        if is_full:
            yield from batch.compute_values()
            batch = _Batch(evaluator)
    yield from batch.compute_values()


class _Group(NamedTuple):
    """The `rows` of a batch that share a plan, and the word IDs of all their operands in turn."""

    row_entries: int
    rows: list[int]
    word_ids: list[int]

    @property
    def word_id_matrix(self) -> np.ndarray:
        return np.array(self.word_ids, int).reshape(len(self.rows), -1)


class _Batch:
    """Consecutive diagrams of a stream, grouped by their plan."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._vocabulary = evaluator, Vocabulary(evaluator.operands)
        self._groups: dict[Plan, _Group] = {}
        self._values: list[Array] = []
        self._free_entries = min(_MAX_BATCH_ENTRIES, evaluator.limit.max_entries // 4)

    def add_diagram(self, diagram: Diagram) -> bool:
        """Add a row, and return whether the batch is now full."""
        evaluator, values = self._evaluator, self._values
        plan, edges = evaluator.prepare_diagram(diagram)
        if evaluator.number_type.is_exact or evaluator.may_round_integers(plan, edges):
            # Exact arithmetic gains nothing from a batch, and its entries have no fixed size.
            values.append(evaluator.evaluate_diagram(diagram))
            return True
        group = self._groups.get(plan)
        if group is None:
            group = self._groups[plan] = _Group(count_row_entries(plan), [], [])
        group.word_ids.extend(self._vocabulary.get_word_ids(edges))
        group.rows.append(len(values))
        values.append(None)
        self._free_entries -= group.row_entries
        return len(values) == _MAX_BATCH_ROW_COUNT or self._free_entries < 0

    def compute_values(self) -> list[Array]:
        if not self._groups:
            return self._values
        jobs = [
            Job(plan, len(group.rows), list(group.word_id_matrix.T))
            for plan, group in self._groups.items()
        ]
        stacks = evaluate_jobs(jobs, self._vocabulary, self._evaluator.limit.max_entries)
        for group, stack in zip(self._groups.values(), stacks):
            for index, row in enumerate(group.rows):
                self._values[row] = stack[index, ...]
        if self._evaluator.backend.dtype is None:
            self._restore_dtypes()
        return self._values

    def _restore_dtypes(self) -> None:
        """Give each value the dtype of its operands. Sharing a batch may have widened it."""
        dtypes = [array.dtype for array in self._vocabulary.arrays]
        if len(set(dtypes)) <= 1:
            return
        for group in self._groups.values():
            for row, word_ids in zip(group.rows, group.word_id_matrix.tolist()):
                dtype = np.result_type(*{dtypes[word_id] for word_id in word_ids} or [float])
                value = self._values[row]
                self._values[row] = (value if dtype.kind == "c" else value.real).astype(dtype)
