"""Running a plan on arrays, in any backend."""

from collections.abc import Iterable

import numpy as np

from wirework.semantics.backends.backend import Backend
from wirework.semantics.backends.libraries import Array, copy_array

from .plan import (
    Arrange,
    Broadcast,
    Diagonal,
    Ones,
    Plan,
    Product,
    Select,
    Slice,
    VectorProduct,
    View,
)


def execute_plan(plan: Plan, operands: Iterable[Array], backend: Backend) -> Array:
    """The value of the plan's network. It never shares memory with an operand."""
    arrays, multiply_vector = [*operands], backend.multiply_vector
    for step in plan.steps:
        match step:
            case VectorProduct():
                tensor, vector, is_last_axis, is_matrix = step
                left, right = arrays[tensor], arrays[vector]
                arrays[tensor] = arrays[vector] = None
                if is_last_axis:
                    left = left if is_matrix else left.reshape(-1, len(right))
                    arrays.append(multiply_vector(left, right))
                else:
                    left = left if is_matrix else left.reshape(len(right), -1)
                    arrays.append(multiply_vector(right, left))
            case Product():
                # Rebinding releases each original as soon as its view has copied it.
                left, right = arrays[step.left], arrays[step.right]
                arrays[step.left] = arrays[step.right] = None
                left = _apply_view(left, step.left_view, backend)
                right = _apply_view(right, step.right_view, backend)
                arrays.append(left @ right if step.is_matmul else left * right)
            case Arrange():
                arrays.append(_arrange_result(arrays.pop() if arrays else None, step, backend))
            case Select():
                arrays = [arrays[operand] for operand in step.operands]
            case Diagonal():
                arrays[step.operand] = _take_diagonals(arrays[step.operand], step, backend)
            case Ones():
                arrays.append(backend.create_ones((step.size,), arrays))
            case Broadcast():
                arrays.append(_broadcast_result(arrays.pop(), step, backend))
            case Slice():
                arrays.append(_execute_halves(arrays, step, backend))
        left = right = None  # so that the next step does not hold these operands
    return arrays[-1]


def _permute_axes(array: Array, view: View, backend: Backend) -> Array:
    return backend.xp.permute_dims(array.reshape(view.full_shape), view.permutation)


def _apply_view(array: Array, view: View, backend: Backend) -> Array:
    if view.permutation:
        array = _permute_axes(array, view, backend)
    return array.reshape(view.shape).mT if view.is_transposed else array.reshape(view.shape)


def _arrange_result(array: Array | None, step: Arrange, backend: Backend) -> Array:
    if array is None:
        array = backend.create_ones((), ())
    if step.view.permutation:
        array = _permute_axes(array, step.view, backend)
    return (copy_array(array) if step.is_copy else array).reshape(step.view.shape)


def _take_diagonals(array: Array, step: Diagonal, backend: Backend) -> Array:
    for first_axis, second_axis in step.axis_pairs:
        array = backend.take_diagonal(array, first_axis, second_axis)
    return array.reshape(step.shape)


def _broadcast_result(array: Array, step: Broadcast, backend: Backend) -> Array:
    shape = [max(size, 1) for size in step.shape]  # the mask is the same for each row of a batch
    coordinates, mask = np.indices(shape, sparse=True), np.ones(shape, bool)
    for first_axis, second_axis in step.axis_pairs:
        mask &= coordinates[first_axis] == coordinates[second_axis]
    return backend.apply_mask(array, mask)


def _execute_halves(arrays: list[Array], step: Slice, backend: Backend) -> Array:
    network = step.halves[0].network
    middle, values = network.sizes[step.sliced_index], []
    for half, selection in zip(step.halves, (slice(middle), slice(middle, None))):
        operands = [
            array[tuple(selection if index == step.sliced_index else slice(None) for index in term)]
            if step.sliced_index in term
            else array
            for array, term in zip(arrays, network.terms)
        ]
        values.append(execute_plan(half, operands, backend))
    if step.sliced_index in network.output:
        return backend.xp.concat(values, axis=network.output.index(step.sliced_index))
    # The sum of two numpy arrays with no axes would be a bare scalar.
    return (values[0].reshape(-1) + values[1].reshape(-1)).reshape(values[0].shape)
