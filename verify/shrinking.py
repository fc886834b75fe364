"""Shrinking a failing trial to a small counterexample."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

import numpy as np

from wirework.support.errors import WireworkError

from .dimensions import TARGET_WORK
from .sampling import MAX_ENTRY, Sampler
from .trials import Arithmetic, Evaluator, Trial
from .verdicts import Dims

_MAX_SHRUNK_DIMENSION = 12
# The bounds on entries of the trials that are drawn at each candidate dimension.
_ENTRY_BOUNDS = 1, 1, 2, MAX_ENTRY

_MAX_SHRUNK_ENTRY_COUNT = 200
_MAX_SHRINKING_WORK = 10 * TARGET_WORK
# The overhead of evaluating one node, in multiplications.
_NODE_WORK = 100
# The cost of a trial, in evaluations of the sides with integers.
_TRIAL_COST = frozendict({Arithmetic.EXPRESSION: 100, Arithmetic.FLOAT: 20})


def shrink_dimensions(sampler: Sampler, trial: Trial, free_atoms: Sequence[str]) -> Trial:
    """A failing trial with the smallest dimensions, and then the smallest entries, found."""
    rule = trial.rule

    def draw_failures(dims: Dims) -> Iterator[Trial]:
        for max_entry in _ENTRY_BOUNDS:
            candidate = sampler.draw_trial(rule, dims, max_entry)
            if is_failure(sampler.evaluator, candidate):
                yield candidate

    for name in free_atoms:
        for size in range(1, min(trial.dims[name], _MAX_SHRUNK_DIMENSION)):
            if smaller_trial := next(draw_failures(trial.dims | {name: size}), None):
                trial = smaller_trial
                break
    return next(draw_failures(trial.dims), trial)


def shrink_entries(evaluator: Evaluator, trial: Trial, work: float) -> None:
    """Set entries to 0, and then to 1, in place, wherever the trial still fails.

    `work` is the cost of one evaluation, which limits the number of entries that are tried.
    """
    work += _NODE_WORK * len(trial.rule.lhs.nodes)
    work *= _TRIAL_COST.get(evaluator.arithmetic, 1)
    max_entry_count = min(_MAX_SHRUNK_ENTRY_COUNT, int(_MAX_SHRINKING_WORK // (1 + work)))
    entries = (
        (array, index) for array in trial.arrays.values() for index in np.ndindex(array.shape)
    )
    for new_value, (array, index) in product((0, 1), islice(entries, max_entry_count)):
        if array[index] not in (0, new_value):
            old_value, array[index] = array[index], new_value
            if not is_failure(evaluator, trial):
                array[index] = old_value


def is_failure(evaluator: Evaluator, trial: Trial) -> bool:
    """Whether the sides certainly differ."""
    with suppress(WireworkError):
        return evaluator.sides_differ(trial)
    return False
