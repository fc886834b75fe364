"""Repeatable random arrays, for the boxes that a model was not given."""

from hashlib import blake2b
from math import prod
from typing import NamedTuple

import numpy as np

from wirework.diagrams.nodes import Box
from wirework.diagrams.types import flatten_wires
from wirework.semantics.contraction.network import Shape


class RandomArrays(NamedTuple):
    """Normal entries that depend only on the seed, the box's name and its atoms.

    They are scaled so that a box neither grows nor shrinks the vectors that pass through it.
    """

    seed: int

    def generate_array(self, box: Box, shape: Shape) -> np.ndarray:
        text = repr((self.seed, box.name, flatten_wires(box.ins), flatten_wires(box.outs)))
        digest = blake2b(text.encode(errors="replace"), digest_size=16).digest()
        rng = np.random.Generator(np.random.PCG64(int.from_bytes(digest)))
        return rng.normal(0, (max(shape, default=1) / prod(shape)) ** 0.5, shape)
