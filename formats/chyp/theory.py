"""The result of checking a chyp file."""

from dataclasses import dataclass, field
from pathlib import Path

from wirework.diagrams.diagram import Diagram
from wirework.rewrite import Derivation, Rule

from .terms import UNTYPED_WIRE


@dataclass
class Theory:
    """What a chyp file states and proves. It is true if it has no `errors`.

    `rules` has the axioms, the definitions and the theorems; `proofs` has each theorem's steps.
    The keys are qualified names, which include the namespace of each enclosing `import ... as`.
    """

    terms: dict[str, Diagram] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    proofs: dict[str, Derivation] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    # The file and each one that it imports.
    paths: list[Path] = field(default_factory=list)
    # The diagram of each `let` before `resolve_types`, so that each use infers its types anew.
    open_terms: dict[str, Diagram] = field(default_factory=dict)
    # The theorems whose proofs fail, or cite one that does.
    unproved_theorems: set[str] = field(default_factory=set)

    @property
    def is_typed(self) -> bool:
        """Whether any wire has a declared type."""
        terms = self.terms.values()
        return any(wire is not UNTYPED_WIRE for term in terms for wire in term.graph.types)

    def __bool__(self) -> bool:
        return not self.errors

    def __repr__(self) -> str:
        if self.errors:
            return "\n".join(self.errors)
        step_count = sum(map(len, self.proofs.values()))
        return f"{len(self.proofs)} proof(s) check, in {step_count} step(s)"
