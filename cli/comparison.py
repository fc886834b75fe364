"""Checking a computed value against the dense reference."""

import numpy as np

from wirework.diagrams.diagram import Diagram
from wirework.semantics import Model
from wirework.support.errors import WireworkError
from wirework.verify import reference


def compare_with_reference(value: object, diagram: Diagram, model: Model) -> float:
    """The error of `value`, relative to the largest entry of the reference value of `diagram`.

    An error above the square root of the dtype's epsilon raises a `WireworkError`.
    """
    actual, expected = np.asarray(value), reference(diagram, model).astype(complex)
    error = np.abs(actual.astype(complex) - expected).max() / (np.abs(expected).max() or 1)
    tolerance = np.finfo(actual.dtype if actual.dtype.kind in "fc" else float).eps ** 0.5
    if not error <= tolerance:  # NaN fails too
        raise WireworkError(
            f"the value differs from the dense reference's, by {error:.0e} of its size"
        )
    return float(error)
