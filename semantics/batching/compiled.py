"""`Model.compile`: turning columns of words or arrays into one batch."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from math import prod
from typing import Any, NamedTuple

import numpy as np

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box, list_distinct_boxes
from wirework.semantics.arrays.factored import Factor, Factored
from wirework.semantics.backends.libraries import Array, take_rows
from wirework.semantics.backends.validation import to_array
from wirework.semantics.evaluator import Evaluator
from wirework.semantics.exactness import may_round_integers
from wirework.support.errors import WireworkError, format_suggestions, require_instance
from wirework.support.files import add_error_context

from .jobs import Column, Job, Stack, Vocabulary, count_row_entries
from .pools import evaluate_jobs

# Sorting rows by their words and back again holds up to this many copies of them.
_ROW_COPY_COUNT = 8


class _Columns(NamedTuple):
    """The columns of words and the columns of arrays, each by the name of its box."""

    words: Mapping[str, Sequence[str]]
    stacks: Mapping[str, Array]
    row_count: int

    def select_rows(self, rows: Sequence[int]) -> _Columns:
        if len(rows) == self.row_count:
            return self
        words = {name: [column[row] for row in rows] for name, column in self.words.items()}
        stacks = {name: take_rows(stack, np.array(rows)) for name, stack in self.stacks.items()}
        return _Columns(words, stacks, len(rows))

    def find_words(self, edge: Node) -> Sequence[str] | None:
        """The column of words that replaces `edge`, if any. Only a box can be replaced."""
        return self.words.get(_get_column_name(edge)) if isinstance(edge, Box) else None

    def find_stack(self, edge: Node) -> Array | None:
        return self.stacks.get(_get_column_name(edge)) if isinstance(edge, Box) else None


class Compiled:
    """A diagram as a function of columns. Each column is keyed by the name of a box.

    A column lists the word that replaces that box in each row, or is the rows' arrays stacked
    along a first axis. Other boxes keep the model's arrays. The values are returned stacked.
    """

    def __init__(self, evaluator: Evaluator, diagram: Diagram) -> None:
        self._evaluator, self._diagram = evaluator, diagram
        self._boxes = list_distinct_boxes(diagram.nodes)
        self._renamed_boxes: dict[Hashable, dict[str, Box]] = defaultdict(dict)

    def __call__(self, columns: Mapping[str, Any] | None = None, /, **named: Any) -> Array:
        columns = {} if columns is None else columns
        require_instance(columns, Mapping, "name each column after its box")
        parsed, evaluator = self._parse_columns({**columns, **named}), self._evaluator
        if parsed.stacks:
            backend = evaluator.number_type.promote_backend(parsed.stacks.values())
            evaluator = evaluator if backend == evaluator.backend else evaluator.override(backend)
        if evaluator.number_type.is_exact:
            return self._evaluate_each_row(evaluator, parsed)
        vocabulary, groups, jobs = Vocabulary(evaluator.operands), self._group_rows(parsed), []
        for rows in groups:
            job = self._build_job(evaluator, parsed.select_rows(rows), vocabulary)
            if job is None:
                return self._evaluate_each_row(evaluator, parsed)
            jobs.append(job)
        values = evaluator.backend.concatenate_rows(_evaluate_in_parts(evaluator, jobs, vocabulary))
        if len(groups) == 1:
            return values
        return take_rows(values, np.concatenate(groups).argsort())

    def _parse_columns(self, columns: Mapping[str, Any]) -> _Columns:
        box_names = dict.fromkeys(box.name for box in self._boxes)
        for name, column in columns.items():
            if name not in box_names:
                raise WireworkError(
                    f"the diagram has no box {name!r}{format_suggestions(name, box_names)}"
                )
            if isinstance(column, str) or not hasattr(column, "__len__"):
                raise WireworkError(f"column {name!r} must list a word or an array for each row")
        lengths = {name: len(column) for name, column in columns.items()}
        if len(set(lengths.values())) != 1 or not all(lengths.values()):
            raise WireworkError(f"give one or more columns of one length, not 0; got {lengths}")
        words = {name: column for name, column in columns.items() if isinstance(column[0], str)}
        stacks, table = {}, self._evaluator.table
        for box in self._boxes:
            if box.name in columns and box.name not in words:
                with add_error_context(f"column {box.name!r}"):
                    stacks[box.name] = to_array(columns[box.name])
                table.dimensions.require_shape(box, stacks[box.name].shape[1:])
        looked_up_names = (name for name in box_names if name not in stacks)
        table.check_names(word for name in looked_up_names for word in words.get(name, [name]))
        return _Columns(words, stacks, max(lengths.values()))

    def _get_renamed_boxes(self, box: Box, words: Sequence[str]) -> dict[str, Box]:
        """`box` under each distinct name in `words`. Boxes of one type share these."""
        cached = self._renamed_boxes[box.key if isinstance(box, Factor) else box.shape]
        distinct_words = dict.fromkeys(words)
        for word in distinct_words:
            if word not in cached:
                cached[word] = _rename_box(box, word)
        return {word: cached[word] for word in distinct_words}

    def _group_rows(self, columns: _Columns) -> list[Sequence[int]]:
        """The rows, grouped so that the words for each box are all dense or factored alike."""
        table = self._evaluator.table
        if not columns.words or not table.has_factors:
            return [range(columns.row_count)]
        form_columns = []
        for box in (box for box in self._boxes if box.name in columns.words):
            words, forms = columns.words[box.name], {}
            for word, renamed in self._get_renamed_boxes(box, words).items():
                array = table.find_array(renamed)
                forms[word] = array.form if isinstance(array, Factored) else None
            form_columns.append([forms[word] for word in words])
        groups: dict[Hashable, list[int]] = defaultdict(list)
        for row, row_forms in enumerate(zip(*form_columns)):
            groups[row_forms].append(row)
        return list(groups.values())

    def _build_job(
        self, evaluator: Evaluator, columns: _Columns, vocabulary: Vocabulary
    ) -> Job | None:
        """The job for one group of rows, or None if a batch might round a row of integers."""

        @cache
        def get_substitutes(edge: Node) -> list[Node]:
            if isinstance(edge, Box) and (words := columns.find_words(edge)) is not None:
                return list(self._get_renamed_boxes(edge, words).values())
            return [edge] if columns.find_stack(edge) is None else []

        plan, edges = evaluator.prepare_diagram(self._diagram, get_substitutes)
        stacks = [stack for stack in map(columns.find_stack, edges) if stack is not None]
        candidates = filter(None, map(get_substitutes, edges))
        if may_round_integers(evaluator.operands, plan.network, candidates, stacks):
            return None
        job_columns: list[Column] = []
        for edge in edges:
            word_ids = vocabulary.get_word_ids(get_substitutes(edge))
            if isinstance(edge, Box) and (stack := columns.find_stack(edge)) is not None:
                job_columns.append(_convert_stack(evaluator, edge, stack))
            elif (words := columns.find_words(edge)) is not None:
                id_of_word = dict(zip(dict.fromkeys(words), word_ids))
                job_columns.append(np.fromiter(map(id_of_word.__getitem__, words), int, len(words)))
            else:
                job_columns.append(np.broadcast_to(word_ids, columns.row_count))
        return Job(plan, columns.row_count, job_columns)

    def _evaluate_each_row(self, evaluator: Evaluator, columns: _Columns) -> Array:
        """The rows' values by plain calls, which exact arithmetic needs."""
        values = []
        for row in range(columns.row_count):
            arrays = {
                box: self._get_row_array(evaluator, box, columns, row)
                for box in self._boxes
                if box.name in columns.stacks or box.name in columns.words
            }
            row_evaluator = evaluator.override(evaluator.backend, arrays)
            values.append(row_evaluator.evaluate_diagram(self._diagram))
            if row == 0:
                limit = row_evaluator.compute_limit(*row_evaluator.prepare_diagram(self._diagram))
                limit.require_shape("the result", (columns.row_count, *values[0].shape))
        return evaluator.backend.xp.stack(values)

    @staticmethod
    def _get_row_array(evaluator: Evaluator, box: Box, columns: _Columns, row: int) -> Array:
        if box.name in columns.stacks:
            return columns.stacks[box.name][row, ...]
        word = _rename_box(box, columns.words[box.name][row])
        array = evaluator.table.find_array(word)
        return evaluator.operands.get_array(word) if array is None else array


def _get_column_name(box: Box) -> str:
    return box.word.name if type(box) is Factor else box.name


def _rename_box(box: Box, name: str) -> Box:
    if type(box) is Factor:
        return Factor(_rename_box(box.word, name), box.index, box.dom, box.cod, box.is_dagger)
    return Box(name, box.dom, box.cod, box.is_dagger)


def _convert_stack(evaluator: Evaluator, box: Box, stack: Array) -> Stack:
    with add_error_context(f"column {box.name!r}"):
        stack = evaluator.backend.convert(stack)
    if box.is_dagger:
        stack = evaluator.backend.apply_dagger(stack, len(box.cod.flatten()))
    return Stack(stack)


def _evaluate_in_parts(
    evaluator: Evaluator, jobs: list[Job], vocabulary: Vocabulary
) -> list[Array]:
    """The values of all the jobs' rows in order, in stacks that can be concatenated in memory."""
    limit, network = evaluator.limit, jobs[0].plan.network
    row_count = sum(job.row_count for job in jobs)
    row_entries = max(count_row_entries(job.plan) for job in jobs)
    max_row_count = max(1, limit.max_entries // (_ROW_COPY_COUNT * row_entries))
    if row_count <= max_row_count:
        return evaluate_jobs(jobs, vocabulary, limit.max_entries)
    shape = row_count, *network.get_shape(network.output)
    limit.require_shape("the result", shape)
    limit.require_entries(2 * prod(shape), "the work around the result", shape)
    return [
        evaluate_jobs([job.slice_rows(start, max_row_count)], vocabulary, limit.max_entries // 2)[0]
        for job in jobs
        for start in range(0, job.row_count, max_row_count)
    ]
