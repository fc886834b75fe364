"""Checking the two forms of proof: a `rewrite` chain, and a `theorem` with a `proof` block.

An invalid step is recorded at its line, and checking continues with the next one.
"""

from collections.abc import Iterable
from typing import NamedTuple

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.equality import equal
from wirework.rewrite import Derivation, Rule, Step
from wirework.support.errors import WireworkError

from . import syntax, tactics
from .scope import Scope, require_symmetric
from .syntax import Side, UnsupportedSyntaxError


def check_rewrite(scope: Scope, statement: syntax.Rewrite) -> None:
    if statement.is_converse:
        raise UnsupportedSyntaxError("rewrite -NAME, the converse of a one-way rule")
    start = scope.build_diagram(statement.start)
    chain = _check_chain(scope, start, statement.steps)
    if statement.steps and chain.end is not None:
        _add_theorem(scope, statement.name, start, chain.end, chain.steps)


def check_theorem(scope: Scope, theorem: syntax.Theorem) -> None:
    claim = Rule(theorem.name, *scope.build_sides(theorem.equation))
    if theorem.proof is None:
        steps = None
        scope.record_error(theorem.line, f"{theorem.name} is not proved: it has no proof")
    else:
        steps = _check_proof(scope, claim, theorem.proof)
    _add_theorem(scope, theorem.name, claim.lhs, claim.rhs, steps)


class _CheckedChain(NamedTuple):
    """A chain's last diagram, or None if that term is invalid, and its steps if all are valid."""

    end: Diagram | None
    steps: list[Step] | None


def _check_chain(scope: Scope, start: Diagram, chain: Iterable[syntax.ChainStep]) -> _CheckedChain:
    initial_error_count = len(scope.theory.errors)
    steps: list[Step] = []
    current: Diagram | None = start
    for line, relation, term, tactic in chain:
        previous, current = current, None
        with scope.catch_errors(line):
            if term is None:
                raise WireworkError("the hole ? is not filled")
            current = scope.build_diagram(term, previous)
            require_symmetric(relation)
            if previous is not None:
                steps += tactics.prove_step(
                    scope, tactics.resolve_tactic(tactic), previous, current
                )
    is_valid = len(scope.theory.errors) == initial_error_count
    return _CheckedChain(current, steps if is_valid else None)


class _Goal:
    """The state of a proof block: the derivation so far from each side of the claim."""

    def __init__(self, scope: Scope, claim: Rule) -> None:
        self._scope = scope
        self.derivations = {
            Side.LHS: Derivation(claim.lhs, []),
            Side.RHS: Derivation(claim.rhs, []),
        }

    def get_diagram(self, side: Side) -> Diagram:
        return self.derivations[side].result

    def execute_command(self, command: syntax.ProofCommand) -> None:
        match command:
            case syntax.RewriteSide(side=side, steps=chain):
                self._rewrite_side(side, chain)
            case syntax.Apply(tactic=call):
                self._apply_tactic(tactics.resolve_tactic(call))

    def _rewrite_side(self, side: Side, chain: Iterable[syntax.ChainStep]) -> None:
        goal = frozendict({name.value: self.get_diagram(name) for name in Side})
        checked_chain = _check_chain(self._scope._replace(goal=goal), goal[side], chain)
        self._append_steps(side, checked_chain.steps or ())

    def _apply_tactic(self, tactic: tactics.Tactic) -> None:
        match tactic:
            case tactics.ApplyRule(rule_name):
                lhs, rhs = map(self.get_diagram, Side)
                self._append_steps(Side.LHS, [tactics.apply_rule(self._scope, rule_name, lhs, rhs)])
            case tactics.Refl() | tactics.Simp():
                for side in Side:
                    steps = tactics.simplify_diagram(self._scope, tactic, self.get_diagram(side))
                    self._append_steps(side, steps)

    def _append_steps(self, side: Side, steps: Iterable[Step]) -> None:
        derivation, rules = self.derivations[side], list(self._scope.theory.rules.values())
        self.derivations[side] = Derivation(derivation.start, [*derivation, *steps], rules)


def _check_proof(scope: Scope, claim: Rule, proof: syntax.ProofBlock) -> list[Step] | None:
    """The steps from `claim.lhs` to `claim.rhs`, or None if `proof` has an error."""
    initial_error_count = len(scope.theory.errors)
    goal = _Goal(scope, claim)
    for command in proof.commands:
        with scope.catch_errors(command.line):
            goal.execute_command(command)
    if len(scope.theory.errors) > initial_error_count:
        return None
    left, right = goal.derivations.values()
    with scope.catch_errors(proof.qed_line):
        if equal(left.result, right.result):
            return tactics.join_derivations(left, right)
        raise WireworkError(f"{claim.name} is not proved: its sides still differ")
    return None


def _add_theorem(
    scope: Scope, name: str, lhs: Diagram, rhs: Diagram, steps: list[Step] | None
) -> None:
    """Add a theorem's rule, and its proof unless `steps` is None or cites an unproved theorem.

    The rule of an unproved theorem is added too, so that its uses do not repeat the error.
    """
    scope.define_rule(name, lhs, rhs)
    theory = scope.theory
    cited_names = dict.fromkeys(step.rule.lstrip("-") for step in steps or ())
    dependencies = (cited.removesuffix(tactics.UNFOLDED_SUFFIX) for cited in cited_names)
    if steps is not None and theory.unproved_theorems.isdisjoint(dependencies):
        rules = [theory.rules[cited] for cited in cited_names if cited in theory.rules]
        theory.proofs[scope.qualify_name(name)] = Derivation(lhs, steps, rules)
    else:
        theory.unproved_theorems.add(scope.qualify_name(name))
