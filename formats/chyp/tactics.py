"""The tactics `refl`, `rule` and `simp`, which produce the rewrite steps of a proof."""

from dataclasses import dataclass
from typing import ClassVar

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.equality import equal
from wirework.rewrite import Derivation, Rule, Step, derive
from wirework.rewrite.replay import find_step
from wirework.rewrite.rule import require_parallel
from wirework.rewrite.steps import BY_THE_LAWS, make_step
from wirework.support.errors import BudgetExceeded, WireworkError

from .scope import Scope
from .syntax import TacticCall, UnsupportedSyntaxError
from .theory import Theory

# As in chyp, `simp` stops after this many rewrites of a side: by default, and with `+nobound`.
MAX_SIMP_STEPS, MAX_NOBOUND_SIMP_STEPS = 256, 4_096
# The suffixes of the names of a definition's rule, and of a rule with its definitions unfolded.
DEFINITION_SUFFIX, UNFOLDED_SUFFIX = "_def", " unfolded"


@dataclass(frozen=True)
class Refl:
    """No rewrite: the two diagrams are already equal."""

    name: ClassVar[str] = "refl"


@dataclass(frozen=True)
class ApplyRule:
    """One application of a rule, which is reversed if `rule_name` starts with a minus sign."""

    rule_name: str


@dataclass(frozen=True)
class Simp:
    """Unfolding of the definitions, and then repeated application of the rules."""

    name: ClassVar[str] = "simp"
    rule_names: tuple[str, ...]
    flags: tuple[str, ...]


type Tactic = Refl | ApplyRule | Simp


def resolve_tactic(call: TacticCall | None) -> Tactic:
    """The tactic that `call` denotes. As in chyp, `refl` is also the name of a trivial rule."""
    if call is None:
        return Refl()
    signed_name = f"-{call.name}" if call.is_reversed else call.name
    match signed_name, call.arguments:
        case ("refl" | "-refl", None) | ("refl", ()) | ("rule", ("refl" | "-refl",)):
            return Refl()
        case (str(rule_name), None) | ("rule", (rule_name,)):
            return ApplyRule(rule_name)
        case "simp", tuple(arguments):
            flags = tuple(argument for argument in arguments if argument.startswith("+"))
            rule_names = tuple(name for name in arguments if name not in flags and name != "refl")
            return Simp(rule_names, flags)
        case "refl", _:
            raise WireworkError("refl takes no argument")
        case "rule", _:
            raise WireworkError("rule takes one rule")
        case _:
            raise UnsupportedSyntaxError(f"the tactic {signed_name}")


def prove_step(scope: Scope, tactic: Tactic, before: Diagram, after: Diagram) -> list[Step]:
    """The rewrite steps, at least one, by which `tactic` leads from `before` to `after`."""
    require_parallel(before, after, "the term before and this one")
    match tactic:
        case ApplyRule(rule_name):
            step = find_step(scope.look_up_rule(rule_name), before, after, convex=True)
            if step is None:
                raise WireworkError(f"no use of {rule_name} gives this term from the one before")
            return [step]
        case Refl() | Simp():
            left, right = (simplify_diagram(scope, tactic, side) for side in (before, after))
            if not equal(left.result, right.result):
                raise WireworkError(f"this term is not the one before, by {tactic.name}")
            return join_derivations(left, right) or [make_step(BY_THE_LAWS, (), before, after)]


def apply_rule(scope: Scope, rule_name: str, lhs: Diagram, rhs: Diagram) -> Step:
    """One rewrite of `lhs`: at a match that gives `rhs`, or else at the rule's first match."""
    rule = scope.look_up_rule(rule_name)
    step = find_step(rule, lhs, rhs, convex=True) or next(iter(rule.steps(lhs, convex=True)), None)
    if step is None:
        raise WireworkError(f"{rule_name} does not match the left side")
    return step


def simplify_diagram(scope: Scope, tactic: Refl | Simp, diagram: Diagram) -> Derivation:
    match tactic:
        case Refl():
            return Derivation(diagram, [])
        case Simp():
            return _run_simp(scope, tactic, diagram)


def join_derivations(left: Derivation, right: Derivation) -> list[Step]:
    """The steps from `left.start` to `right.start`, for two derivations with equal results."""
    return [*left, *right.reversed()]


def _run_simp(scope: Scope, tactic: Simp, diagram: Diagram) -> Derivation:
    for flag in tactic.flags:
        if flag not in ("+nodefs", "+nobound"):
            raise UnsupportedSyntaxError(f"the flag {flag}")
    cited_rules = list(map(scope.look_up_rule, tactic.rule_names))
    definitions = [] if "+nodefs" in tactic.flags else _list_definitions(scope.theory)
    budget = MAX_NOBOUND_SIMP_STEPS if "+nobound" in tactic.flags else MAX_SIMP_STEPS

    unfolding = _derive_within_budget(diagram, definitions)
    unfolded_rules = [_unfold_rule(scope.theory, rule, definitions) for rule in cited_rules]
    # A rule with equal sides would match again after every application.
    rules = [rule for rule in unfolded_rules if not equal(rule.lhs, rule.rhs)] + definitions
    simplification = _derive_within_budget(unfolding.result, rules, budget)
    return Derivation(diagram, [*unfolding, *simplification], rules)


def _list_definitions(theory: Theory) -> list[Rule]:
    return [rule for name, rule in theory.rules.items() if name.endswith(DEFINITION_SUFFIX)]


def _unfold_rule(theory: Theory, rule: Rule, definitions: list[Rule]) -> Rule:
    """`rule` with `definitions` unfolded. It is added to `theory`, so that proofs can cite it."""
    lhs, rhs = (_derive_within_budget(side, definitions) for side in (rule.lhs, rule.rhs))
    if len(lhs) == len(rhs) == 0:
        return rule
    unfolded_rule = Rule(rule.name + UNFOLDED_SUFFIX, lhs.result, rhs.result)
    forward_rule = -unfolded_rule if rule.name.startswith("-") else unfolded_rule
    theory.rules[forward_rule.name] = forward_rule
    return unfolded_rule


def _derive_within_budget(
    diagram: Diagram, rules: list[Rule], budget: int = MAX_SIMP_STEPS
) -> Derivation:
    """The derivation of a normal form, truncated after `budget` steps."""
    try:
        return derive(diagram, rules, convex=True, budget=budget)
    except BudgetExceeded as error:
        partial_derivation: Derivation = error.derivation
        return partial_derivation
