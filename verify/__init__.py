"""The dense reference evaluator, soundness checks, and hypothesis strategies."""

from .claims import check
from .reference import reference
from .verdicts import Counterexample, Verdict

__all__ = ["Counterexample", "Verdict", "check", "reference"]
