"""Running many jobs at once, so that each large word takes part in one matrix product.

The stages of all jobs that have one kernel form a pool, whatever sentences they are from. A pool's
rows are sorted by their large words. Each run of rows with the same large words goes through the
kernel's plan together, with the small operands stacked along the batch index.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from wirework.semantics.backends.libraries import Array, take_rows
from wirework.semantics.contraction.executor import execute_plan
from wirework.semantics.contraction.plan import Plan
from wirework.semantics.contraction.planner import find_unsliced_plan
from wirework.semantics.contraction.slicing import count_copied_entries

from .jobs import Column, Job, RowSelection, Stack, Vocabulary
from .stages import Kernel, Stage, split_stages

# Rows go through a plan in blocks of about this many entries, which stay in the processor's cache.
_BLOCK_ENTRIES = 2**19
# A matrix product with fewer rows spends most of its time reading the shared operand.
_MIN_BLOCK_ROW_COUNT = 128


def evaluate_jobs(jobs: Sequence[Job], vocabulary: Vocabulary, max_entries: int) -> list[Array]:
    """The stacked values of each job's rows. A job that cannot be pooled runs a row at a time."""
    pooled_runs = {
        index: _JobRun(job) for index, job in enumerate(jobs) if _can_pool(job, max_entries)
    }
    with np.errstate(over="ignore", invalid="ignore"):
        _run_pools(list(pooled_runs.values()), vocabulary, max_entries)
    return [
        _recompute_nonfinite_rows(pooled_runs[index].result, job, vocabulary)
        if index in pooled_runs
        else _evaluate_each_row(job, vocabulary)
        for index, job in enumerate(jobs)
    ]


def _list_stages(job: Job) -> list[Stage]:
    return split_stages(job.plan, tuple([isinstance(column, Stack) for column in job.columns]))


def _can_pool(job: Job, max_entries: int) -> bool:
    """Whether a job has operands, and each of its stages fits in memory with no slicing."""
    if not job.columns or job.plan.is_sliced:
        return False
    network = job.plan.network
    copied_terms = [network.terms[operand] for operand in job.plan.copied_operands]
    plans = [find_unsliced_plan(stage.kernel.network, max_entries) for stage in _list_stages(job)]
    peak_entries = max(plan.peak_entries for plan in plans)
    return count_copied_entries(network, copied_terms) + peak_entries <= max_entries


def _evaluate_row(job: Job, row: int, vocabulary: Vocabulary) -> Array:
    return execute_plan(job.plan, job.get_row(row, vocabulary), vocabulary.backend)


def _evaluate_each_row(job: Job, vocabulary: Vocabulary) -> Array:
    values = [_evaluate_row(job, row, vocabulary) for row in range(job.row_count)]
    return values[0][None] if job.row_count == 1 else vocabulary.backend.xp.stack(values)


def _recompute_nonfinite_rows(stack: Array, job: Job, vocabulary: Vocabulary) -> Array:
    """A batch's order and promotions can turn an infinite entry into NaN, where a call does not."""
    if type(stack) is np.ndarray and stack.dtype.kind in "fc":
        is_finite = np.isfinite(stack).reshape(job.row_count, -1)
        if not is_finite.all():
            for row in np.flatnonzero(~is_finite.all(axis=1)).tolist():
                stack[row] = _evaluate_row(job, row, vocabulary)
    return stack


class _JobRun:
    """The progress of one job. Each column and each stage's result is used by one stage."""

    def __init__(self, job: Job) -> None:
        self.row_count, self.stages = job.row_count, _list_stages(job)
        self.result: Array = None
        self._operand_count = len(job.columns)
        self._columns = dict(enumerate(job.columns))
        self._consumers = {
            member: index for index, stage in enumerate(self.stages) for member in stage.inputs
        }

    def is_ready(self, stage_index: int) -> bool:
        return all(member in self._columns for member in self.stages[stage_index].inputs)

    def pop_inputs(self, stage_index: int) -> list[Column]:
        return [self._columns.pop(member) for member in self.stages[stage_index].inputs]

    def store_result(self, stage_index: int, stack: Array) -> int | None:
        """Store a stage's result, and return the stage that this makes ready, if any."""
        member = self._operand_count + stage_index
        if member not in self._consumers:
            self.result = stack
            return None
        self._columns[member] = Stack(stack)
        return self._consumers[member] if self.is_ready(self._consumers[member]) else None


def _run_pools(runs: Sequence[_JobRun], vocabulary: Vocabulary, max_entries: int) -> None:
    pools: dict[Kernel, list[tuple[_JobRun, int]]] = defaultdict(list)
    for run in runs:
        for stage_index in filter(run.is_ready, range(len(run.stages))):
            pools[run.stages[stage_index].kernel].append((run, stage_index))

    def count_operations(kernel: Kernel) -> int:
        return find_unsliced_plan(kernel.network, max_entries).operation_count

    while pools:
        # Cheap kernels go first, so that the costly ones collect all their rows.
        kernel = min(pools, key=count_operations)
        pool = pools.pop(kernel)
        inputs = list(zip(*[run.pop_inputs(stage_index) for run, stage_index in pool]))
        row_count = sum(run.row_count for run, _ in pool)
        results = _run_pool(kernel, inputs, row_count, vocabulary, max_entries)
        start = 0
        for run, stage_index in pool:
            ready_index = run.store_result(stage_index, results[start : start + run.row_count])
            if ready_index is not None:
                pools[run.stages[ready_index].kernel].append((run, ready_index))
            start += run.row_count


def _run_pool(
    kernel: Kernel,
    inputs: Sequence[Sequence[Column]],
    row_count: int,
    vocabulary: Vocabulary,
    max_entries: int,
) -> Array:
    """The stacked results of a kernel. Each of its `inputs` has a column from each stage."""
    backend, plan = vocabulary.backend, find_unsliced_plan(kernel.network, max_entries)
    word_ids = np.array([np.concatenate(columns) for columns in inputs[: kernel.shared_count]])
    stacked = [_join_columns(columns, vocabulary) for columns in inputs[kernel.shared_count :]]
    if not stacked:
        ones = backend.create_ones((row_count,), [vocabulary.arrays[word_ids[0, 0]]])
        stacked = [RowSelection(ones)]
    run_starts = [0]
    if kernel.shared_count:
        order = np.lexsort(word_ids)
        word_ids, stacked = word_ids[:, order], [rows.select_rows(order) for rows in stacked]
        run_starts += (1 + np.flatnonzero(np.diff(word_ids).any(axis=0))).tolist()
    parts = []
    for block in _iterate_blocks([*run_starts, row_count], plan, max_entries):
        # Rows are gathered a block at a time, so that they are still in the cache when used.
        operands = [vocabulary.arrays[column[block.start]] for column in word_ids]
        operands += [rows.gather_block(block) for rows in stacked]
        parts.append(execute_plan(plan, operands, backend))
    results = backend.concatenate_rows(parts)
    return take_rows(results, order.argsort()) if kernel.shared_count else results


def _join_columns(columns: Sequence[Column], vocabulary: Vocabulary) -> RowSelection:
    if not any(isinstance(column, Stack) for column in columns):
        return vocabulary.select_words(np.concatenate(columns))
    stacks = [
        column.array
        if isinstance(column, Stack)
        else vocabulary.select_words(column).gather_block()
        for column in columns
    ]
    return RowSelection(vocabulary.backend.concatenate_rows(stacks))


def _iterate_blocks(run_bounds: Sequence[int], plan: Plan, max_entries: int) -> Iterator[slice]:
    """Slices that cover the rows, each within one run, and within the memory limit."""
    row_entries = plan.peak_entries + 1
    preferred_size = max(_MIN_BLOCK_ROW_COUNT, _BLOCK_ENTRIES // row_entries)
    block_size = max(1, min(preferred_size, max_entries // row_entries))
    for start, end in pairwise(run_bounds):
        for block_start in range(start, end, block_size):
            yield slice(block_start, min(block_start + block_size, end))
