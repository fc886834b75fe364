"""`check`: validating its arguments, and splitting a claim into the rules that are tested."""

from collections.abc import Mapping
from contextlib import suppress
from numbers import Real

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.types import Ty
from wirework.rewrite import Derivation, Rule
from wirework.rewrite.steps import LoggedStep
from wirework.semantics import Model
from wirework.semantics.dimensions import Dimensions
from wirework.support.errors import WireworkError, require_instance, require_integer

from .soundness import CheckOptions, check_rule
from .verdicts import Dims, Verdict, describe_dimensions

# In a derivation this long, a step passes if the equation that it uses does, so the time is linear.
_MIN_LOCAL_STEP_COUNT = 12


def check(
    claim: Rule | Derivation,
    model: Model | None = None,
    *,
    dims: Mapping[Ty, int] | Mapping[str, int] | Mapping[Ty | str, int] | int | None = None,
    symbolic: bool = False,
    trials: int = 8,
    seed: int = 0,
    tolerance: float | None = None,
) -> Verdict:
    """Test an equation, or each step of a derivation, on random models in exact arithmetic.

    The arrays and dimensions in `model` and `dims` are fixed, and the rest are random. If the model
    has floats, sides may differ by `tolerance` times their magnitude: by default 1e-9, or 1e-4 in
    single precision. With `symbolic`, the free boxes' entries are variables, which proves the
    equation at `dims`. An equation that cannot be tested adequately raises a `WireworkError`.
    """
    require_instance(claim, Rule | Derivation, "check takes a Rule or a Derivation")
    require_instance(
        model, Model | None, "the second argument is a Model; dimensions alone go in dims="
    )
    trial_count, seed = require_integer(trials, "trials", 1), require_integer(seed, "seed")
    if tolerance is not None and not (isinstance(tolerance, Real) and 0 <= tolerance < 1):
        raise WireworkError(f"tolerance must be a number from 0 to below 1; got {tolerance!r}")
    options = CheckOptions(
        model=model or Model({}),
        dims=Dimensions({} if dims is None else dims).dims,
        is_symbolic=symbolic,
        trial_count=trial_count,
        seed=seed,
        tolerance=tolerance,
    )
    if isinstance(claim, Rule):
        return check_rule(claim, options)
    return _check_derivation(claim, options)


def _check_derivation(derivation: Derivation, options: CheckOptions) -> Verdict:
    """The verdict of the first false step, or else a pass with the dimensions of all the steps."""
    tested_dims: list[Dims] = []
    local_verdicts: dict[tuple[Diagram, Diagram], Verdict | None] = {}
    for number, step in enumerate(derivation, 1):
        verdict = None
        if len(derivation) >= _MIN_LOCAL_STEP_COUNT and isinstance(step, LoggedStep):
            sides = step.instantiate_sides()
            if sides not in local_verdicts:
                local_verdicts[sides] = _check_without_context(Rule(step.rule, *sides), options)
                tested_dims += getattr(local_verdicts[sides], "dims", ())
            verdict = local_verdicts[sides]
        if not verdict:
            rule = Rule(f"step {number} ({step.rule})", step.before, step.diagram)
            if not (verdict := check_rule(rule, options)):
                return verdict
            tested_dims += verdict.dims
    summary = f"all {len(derivation)} step(s) keep the value on every model tried"
    return Verdict(summary + describe_dimensions(tested_dims), dims=tuple(tested_dims))


def _check_without_context(rule: Rule, options: CheckOptions) -> Verdict | None:
    """A pass, or None: an equation that fails or is untestable may yet hold in its context."""
    with suppress(WireworkError):
        return check_rule(rule, options) or None
    return None
