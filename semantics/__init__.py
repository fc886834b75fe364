"""Models, contraction, index formulas and batches."""

from .arrays.factored import CP, TensorTrain, Tucker, TwoMatrices
from .indices import index_formula
from .model import Model

__all__ = ["CP", "Model", "TensorTrain", "Tucker", "TwoMatrices", "index_formula"]
