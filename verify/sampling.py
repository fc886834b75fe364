"""Generating trials: random arrays for an equation's free boxes, and relations that test it."""

from collections import Counter
from collections.abc import Sequence
from math import log2, prod

import numpy as np
lazy import sympy

from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.functor import Functor
from wirework.diagrams.nodes import Box, list_distinct_boxes
from wirework.diagrams.types import Formula, flatten_wires
from wirework.rewrite import Rule
from wirework.semantics import Model

from .arithmetic.polynomials import Gaussian
from .trials import Arithmetic, Arrays, Evaluator, Trial
from .verdicts import Dims

MAX_ENTRY = 99
_DENSITY_RANGE = 0.05, 0.7


class Sampler:
    """Draws seeded random trials of `rule`, in the arithmetic of `evaluator`."""

    def __init__(self, rule: Rule, evaluator: Evaluator, seed: int) -> None:
        self.evaluator = evaluator
        self.rng = np.random.default_rng(abs(seed))
        nodes = rule.lhs.nodes + rule.rhs.nodes
        self._is_complex = any(isinstance(node, Box) and node.is_dagger for node in nodes)

    def draw_trial(self, rule: Rule, dims: Dims, max_entry: int = MAX_ENTRY) -> Trial:
        """Random entries from `-max_entry` to `max_entry`, or random relations of one density."""
        model, density = Model(dims), self.rng.uniform(*_DENSITY_RANGE)
        arrays: Arrays = {}
        for box in self.evaluator.list_free_boxes(rule):
            shape = model.get_shape(box)
            match self.evaluator.arithmetic:
                case Arithmetic.BOOLEAN:
                    arrays[box] = np.asarray(self.rng.random(shape) < density)
                case Arithmetic.FLOAT if max_entry == MAX_ENTRY and self.evaluator.is_plug(box):
                    # A plug of phases gives each entry of the sides the same weight.
                    arrays[box] = np.exp(2j * np.pi * self.rng.random(shape))
                case Arithmetic.FLOAT:
                    arrays[box] = self._draw_floats(shape, max_entry)
                case _:
                    arrays[box] = self._draw_exact_numbers(shape, max_entry)
        return Trial(rule, dims, arrays)

    def _draw_integer_pairs(self, shape: tuple[int, ...], max_entry: int) -> np.ndarray:
        """A row of real parts and a row of imaginary parts."""
        return self.rng.integers(-max_entry, max_entry + 1, (2, prod(shape)))

    def _draw_floats(self, shape: tuple[int, ...], max_entry: int) -> np.ndarray:
        real, imaginary = self._draw_integer_pairs(shape, max_entry)
        entries = real + 1j * imaginary if self._is_complex else real.astype(float)
        if max_entry == MAX_ENTRY:  # scaled so that a long product neither grows nor shrinks
            entries = entries * (3 * max(shape, default=1) / prod(shape)) ** 0.5 / max_entry
        return np.reshape(entries, shape)

    def _draw_exact_numbers(self, shape: tuple[int, ...], max_entry: int) -> np.ndarray:
        real, imaginary = self._draw_integer_pairs(shape, max_entry)
        if not self._is_complex:
            return np.reshape(real.astype(object), shape)
        parts = zip(real.tolist(), imaginary.tolist())
        if self.evaluator.arithmetic is Arithmetic.EXPRESSION:
            entries = [x + y * sympy.I for x, y in parts]
        else:
            entries = [Gaussian(x, y) for x, y in parts]
        return np.array(entries, object).reshape(shape)

    def draw_witness_trial(self, rule: Rule, dims: Dims, side: Diagram) -> Trial:
        """The least relations in which the free boxes of `side` hold at one assignment to indices.

        The assignment is injective where `dims` allows. Then, if every edge is a free box, the
        other side holds there only if it contains `side` in every model (Chandra and Merlin 1977).
        """
        model, hypergraph = Model(dims), encode_collapsed(side)
        free_boxes = self.evaluator.list_free_boxes(rule)
        arrays = {box: np.zeros(model.get_shape(box), bool) for box in free_boxes}
        assignment = self._draw_assignment(hypergraph.labels, dims)
        for node, legs in zip(hypergraph.nodes, hypergraph.legs):
            if isinstance(node, Box) and node.undaggered in arrays:
                if node.is_dagger:
                    input_count = len(flatten_wires(node.ins))
                    legs = legs[input_count:] + legs[:input_count]
                arrays[node.undaggered][tuple(assignment[vertex] for vertex in legs)] = True
        return Trial(rule, dims, arrays)

    def _draw_assignment(self, atoms: Sequence[Formula], dims: Dims) -> list[int]:
        """A value for each index. An atom's values repeat only when all of them have been used."""
        permutations = {name: self.rng.permutation(size) for name, size in dims.items()}
        assignment: list[int] = []
        use_counts = Counter[str]()
        for name in (atom.name for atom in atoms):
            if use_counts[name] < dims[name]:
                assignment.append(int(permutations[name][use_counts[name]]))
            else:
                assignment.append(self.rng.choice(dims[name]))
            use_counts[name] += 1
        return assignment


def search_all_relations(
    evaluator: Evaluator, rule: Rule, dims: Dims, max_choice_count: float
) -> Trial | None:
    """A failing trial among all choices of relations, if there are at most `max_choice_count`."""
    shapes = {box: Model(dims).get_shape(box) for box in evaluator.list_free_boxes(rule)}
    entry_count = sum(map(prod, shapes.values()))
    if not shapes or entry_count > log2(max_choice_count):
        return None
    batches = _enumerate_relations(shapes)
    # `compile` takes batches by name, and distinct boxes may share a name.
    names = {box: str(index) for index, box in enumerate([*batches, *evaluator.fixed_arrays])}
    rename = Functor(None, lambda box: Box(names[box], box.dom, box.cod))
    fixed_arrays = {names[box]: array for box, array in evaluator.fixed_arrays.items()}
    model = Model(dims, fixed_arrays, dtype=bool)

    def evaluate_batch(side: Diagram) -> np.ndarray:
        boxes = list_distinct_boxes(side.nodes)
        inputs = {names[box]: batches[box] for box in boxes if box in batches}
        values = model.compile(rename(side))(inputs) if inputs else model(rename(side))[None]
        return np.asarray(values)

    mismatches = evaluate_batch(rule.lhs) != evaluate_batch(rule.rhs)
    is_failure = mismatches.reshape(2**entry_count, -1).any(axis=1)
    if not is_failure.any():
        return None
    arrays = {box: batch[is_failure.argmax(), ...] for box, batch in batches.items()}
    return Trial(rule, dims, arrays)


def _enumerate_relations(shapes: dict[Box, tuple[int, ...]]) -> Arrays:
    """A batch for each box. Row `n` of the batches together has the bits of `n` as its entries."""
    sizes = list(map(prod, shapes.values()))
    bits = (np.arange(2 ** sum(sizes))[:, None] >> np.arange(sum(sizes))) & 1 == 1
    blocks = np.split(bits, np.cumsum(sizes)[:-1], axis=1)
    return {box: block.reshape(-1, *shapes[box]) for box, block in zip(shapes, blocks)}
