"""Yanking, fusion and cut; users' rules and their matching; derivations and proof search."""

from .derivation import Derivation
from .encodings import Snapshot
from .normalization import derive, normalize
from .rule import Rule
from .steps import Step
lazy from .provers.bidirectional import prove_equal

__all__ = ["Derivation", "Rule", "Snapshot", "Step", "derive", "normalize", "prove_equal"]
