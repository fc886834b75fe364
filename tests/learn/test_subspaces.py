"""Logical words."""

import numpy as np
import pytest

from support import is_close
from wirework import learn


def test_logical_words_are_operations_on_subspaces():
    x, y, z = (learn.Subspace(axis) for axis in np.eye(3))
    assert is_close(learn.negate([3.0, 1, 0], [1, 1, 0]), [1, -1, 0])
    assert (x | y).similarity([3, 0, 4]) == pytest.approx(0.6)
    assert is_close(((x | y) & (y | z)).project([1, 2, 3]), [0, 2, 0])
    assert is_close((~x).project([1, 2, 3]), [0, 2, 3])
    diagonal = learn.Subspace([1, 1, 0])
    assert ((diagonal & (x | y)).dim, ((diagonal & x) | (diagonal & y)).dim) == (1, 0)
