"""Checking one rule: choosing its trials, and deciding what their outcomes show.

An equation is generic if no dimension is fixed and every edge is a free box. It then holds in all
models exactly when its sides are `equal` (Kissinger 2015). So a generic equation with unequal
sides does not pass, even if no trial refutes it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod

from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.equality import equal
from wirework.diagrams.types import flatten_wires
from wirework.rewrite import Rule
from wirework.semantics import Model
from wirework.support.errors import BudgetExceeded, WireworkError, truncate_text
from wirework.support.spelling import reject_misspellings, select_checked_names

from .arithmetic.arrays import collect_constants
from .arithmetic.tolerance import Inconclusive
from .boundary import close_boundary, close_idle_wires
from .dimensions import MAX_WORK, MIN_ADEQUATE_DIMENSION, TARGET_WORK, DimensionPlanner
from .reference import reference
from .sampling import Sampler, search_all_relations
from .shrinking import is_failure, shrink_dimensions, shrink_entries
from .trials import Arithmetic, Evaluator, Trial, list_boxes
from .verdicts import Counterexample, Dims, Verdict, describe_dimensions

# Floats and Booleans are this many times cheaper than exact numbers.
_NATIVE_SPEEDUP = 100
# A larger value is computed with its boundary plugged.
_MAX_OPEN_ENTRY_COUNT = 10_000
# Different relations often agree on a random model, so they get this many times the trials.
_BOOLEAN_TRIAL_FACTOR = 25
# At fixed dimensions, all choices of relations are tried if there are at most this many.
_MAX_RELATION_COUNT = 2**16
# The random trials that search for a counterexample when the polynomials differ.
_MAX_SYMBOLIC_TRIAL_COUNT = 100


@dataclass(frozen=True)
class CheckOptions:
    """The validated arguments of `check`."""

    model: Model
    dims: Dims | int
    is_symbolic: bool
    trial_count: int
    seed: int
    tolerance: float | None


def check_rule(rule: Rule, options: CheckOptions) -> Verdict:
    """Run random trials of `rule` and then, if they pass and `options` asks, a symbolic proof."""
    checker = _Checker(rule, options)
    verdict = checker.run_trials(options.trial_count)
    return checker.prove_symbolically() if options.is_symbolic and verdict else verdict


class _Checker:
    """The state of one check of `rule`.

    `open_rule` is the rule without its idle wires, and `closed_rule` has the rest plugged too.
    """

    def __init__(self, rule: Rule, options: CheckOptions) -> None:
        model = options.model
        self.rule = rule
        sides = [encode_collapsed(rule.lhs), encode_collapsed(rule.rhs)]
        self.planner = DimensionPlanner(sides, options.dims, model.dims)
        constants = collect_constants(sides).values()
        # Only the type of their entries is needed, so small dimensions suffice.
        constant_arrays = [reference(x, Model(self.planner.assign_uniformly(2))) for x in constants]
        self.evaluator = Evaluator(rule, model, options.tolerance, constant_arrays)
        self.sampler = Sampler(rule, self.evaluator, options.seed)

        box_names = [box.name for box in list_boxes(rule)]
        reject_misspellings(select_checked_names(model.arrays), box_names, "the array name")
        self.unused_names = [str(key) for key in model.arrays if str(key) not in box_names]

        self.open_rule = close_idle_wires(rule)
        self.is_boolean = self.evaluator.arithmetic is Arithmetic.BOOLEAN
        self.is_native = self.is_boolean or self.evaluator.arithmetic is Arithmetic.FLOAT
        self.speedup = _NATIVE_SPEEDUP if self.is_native else 1
        self.is_generic = not (self.planner.fixed_dims or self.evaluator.fixed_arrays or constants)
        # Whether a trial was skipped, or run at inadequate dimensions.
        self.is_incomplete = False

    @cached_property
    def closed_rule(self) -> Rule:
        return close_boundary(self.open_rule)

    @cached_property
    def has_equal_sides(self) -> bool:
        return equal(self.rule.lhs, self.rule.rhs)

    def run_trials(self, trial_count: int) -> Verdict:
        generate = self._generate_relations if self.is_boolean else self._generate_numbers
        name, tested_dims = self.rule.name, list[Dims]()
        inconclusive_error, is_random = None, False
        for trial in generate(trial_count):
            try:
                if self.evaluator.sides_differ(trial):
                    return self._build_refutation(trial)
            except Inconclusive as error:
                inconclusive_error = error
            tested_dims.append(trial.dims)
            is_random = bool(trial.arrays or self.planner.free_atoms)
            if not is_random:
                break
        if (inconclusive_error or not tested_dims) and self.has_equal_sides:
            return Verdict(f"{name} holds by the built-in laws; it was not evaluated")
        if inconclusive_error:
            raise inconclusive_error
        self._require_adequate_trials(tested_dims)
        outcome = "holds in the given model"
        if is_random:
            outcome = f"held on {len(tested_dims)} random models"
        summary = f"{name} {outcome}{describe_dimensions(tested_dims)}"
        return Verdict(summary, dims=tuple(tested_dims))

    def prove_symbolically(self) -> Verdict:
        if self.is_native:
            raise WireworkError("a symbolic check needs integers, fractions or sympy entries")
        name, rule, planner = self.rule.name, self.open_rule, self.planner
        dims = planner.fixed_dims | {atom: 2 + n % 5 for n, atom in enumerate(planner.free_atoms)}
        if not self.has_equal_sides:
            if planner.estimate_work(rule, dims) > TARGET_WORK:
                raise BudgetExceeded(f"{name} is too large to expand at dimensions {dims}")
            if self.evaluator.sides_differ_symbolically(self.sampler.draw_trial(rule, dims)):
                return self._build_refutation(self._find_failing_trial(rule, dims))
        return Verdict(f"{name} is proved for all entries, at dimensions {dims}", dims=(dims,))

    def _find_failing_trial(self, rule: Rule, dims: Dims) -> Trial:
        for _ in range(_MAX_SYMBOLIC_TRIAL_COUNT):
            if self.evaluator.sides_differ(trial := self.sampler.draw_trial(rule, dims)):
                return trial
        raise WireworkError(f"the sides of {rule.name} differ, yet no random model shows it")

    def _require_adequate_trials(self, tested_dims: list[Dims]) -> None:
        name = self.rule.name
        if self.is_generic and not self.is_boolean and not self.has_equal_sides:
            raise BudgetExceeded(
                f"the sides of {name} are not `equal`, so it fails in some model, but "
                f"{len(tested_dims)} trial(s) found none{describe_dimensions(tested_dims)}; "
                "choose dimensions with dims="
            )
        if self.is_incomplete and not self.has_equal_sides:
            has_free_atoms = bool(self.planner.free_atoms)
            advice = "choose small dimensions with dims=" if has_free_atoms else "check its parts"
            raise BudgetExceeded(f"{name} is too large to test adequately; {advice}")

    def _generate_numbers(self, trial_count: int) -> Iterator[Trial]:
        planner = self.planner
        for index in range(trial_count):
            dims = self._choose_dimensions(self.closed_rule, MIN_ADEQUATE_DIMENSION - index % 2)
            is_last = 0 < index == trial_count - 1
            if is_last and planner.free_atoms and not self.has_equal_sides:
                dims = planner.choose_large(self.closed_rule) or dims
            if dims is None and not self.has_equal_sides:
                # A rule that is too large to pass may still fail at dimension 1.
                unit_dims = planner.assign_uniformly(1)
                if planner.estimate_work(self.closed_rule, unit_dims) <= MAX_WORK:
                    dims = unit_dims
            if dims is not None:
                rule = self.open_rule if self._is_small(self.open_rule, dims) else self.closed_rule
                yield self.sampler.draw_trial(rule, dims)

    def _generate_relations(self, trial_count: int) -> Iterator[Trial]:
        # A random vector on the boundary would hide most differences between relations.
        rule = self.open_rule
        # Each minimum dimension, from 2 to 5, gets a witness of each side and two random trials.
        witnessed_sides = rule.lhs, rule.rhs, None, None
        for index in range(trial_count * _BOOLEAN_TRIAL_FACTOR):
            group, position = divmod(index, len(witnessed_sides))
            if (dims := self._choose_dimensions(rule, min_size=2 + group % 4)) is None:
                continue
            if (side := witnessed_sides[position]) is None:
                yield self.sampler.draw_trial(rule, dims)
            else:
                yield self.sampler.draw_witness_trial(rule, dims, side)
        if self.has_equal_sides:
            return
        if self.planner.free_atoms:
            yield from self._generate_injective_witnesses()
        elif failing_trial := self._search_exhaustively():
            yield failing_trial

    def _generate_injective_witnesses(self) -> Iterator[Trial]:
        rule, dims = self.closed_rule, self.planner.sufficient_dims
        if self.planner.estimate_work(rule, dims) > MAX_WORK * self.speedup:
            self.is_incomplete = True
            return
        for side in rule.lhs, rule.rhs:
            yield self.sampler.draw_witness_trial(rule, dims, side)
        if self.is_generic:  # those two trials decide a generic equation
            self.is_incomplete = False

    def _search_exhaustively(self) -> Trial | None:
        rule, dims = self.open_rule, self.planner.fixed_dims
        affordable_count = MAX_WORK * self.speedup / self.planner.estimate_work(rule, dims)
        max_choice_count = max(1, min(_MAX_RELATION_COUNT, affordable_count))
        return search_all_relations(self.evaluator, rule, dims, max_choice_count)

    def _choose_dimensions(self, rule: Rule, min_size: int) -> Dims | None:
        ranks = self.sampler.rng.permutation(len(self.planner.free_atoms)).tolist()
        # Relations are cheap to evaluate, but get many more trials.
        speedup = 1 if ranks and self.is_boolean else self.speedup
        dims, is_adequate = self.planner.choose_unequal(rule, min_size, ranks, speedup)
        self.is_incomplete |= not is_adequate
        return dims

    def _is_small(self, rule: Rule, dims: Dims) -> bool:
        """Whether `rule` is cheap enough to evaluate with its boundary open."""
        boundary = flatten_wires((rule.lhs.dom @ rule.lhs.cod).wires)
        entry_count = prod(dims[wire.formula.name] for wire in boundary)
        if entry_count > _MAX_OPEN_ENTRY_COUNT * self.speedup:
            return False
        return not boundary or self.planner.estimate_work(rule, dims) <= TARGET_WORK * self.speedup

    def _build_refutation(self, failing_trial: Trial) -> Verdict:
        evaluator = self.evaluator
        trial = shrink_dimensions(self.sampler, failing_trial, self.planner.free_atoms)
        trial = self._remove_plugs(trial)
        shrink_entries(evaluator, trial, self.planner.estimate_work(trial.rule, trial.dims))
        trial = trial.to_builtin_numbers()
        note = ""
        if self.unused_names and trial.arrays:
            note = f" (it has no box {truncate_text(', '.join(self.unused_names))})"
        model, (left, right) = evaluator.build_model(trial), evaluator.evaluate_sides(trial)
        counterexample = Counterexample(trial.rule, model, left, right)
        return Verdict(f"{self.rule.name} is false{note}:", counterexample, (trial.dims,))

    def _remove_plugs(self, trial: Trial) -> Trial:
        """The same trial of the original rule, if that is small and fails too; else `trial`."""
        if trial.rule is self.rule or not self._is_small(self.rule, trial.dims):
            return trial
        arrays = {box: trial.arrays[box] for box in self.evaluator.list_free_boxes(self.rule)}
        unplugged_trial = Trial(self.rule, trial.dims, arrays)
        return unplugged_trial if is_failure(self.evaluator, unplugged_trial) else trial
