"""torch and JAX: values, gradients, devices and dtypes."""

from fractions import Fraction

import numpy as np
from hypothesis import given, settings
lazy import jax
lazy import jax.numpy as jnp
lazy import torch

import wirework as ww
from support import MODEL, a, b, expect_error, f, g, is_close, needs
from wirework.diagrams.nodes import list_distinct_boxes
from wirework.verify import reference
from wirework.verify.strategies import diagrams

FEW_EXAMPLES = settings(max_examples=30)


small_diagrams = diagrams(max_axes=3, max_moves=7)


def build_arrays(diagram):
    return {box: MODEL.get_array(box) for box in list_distinct_boxes(diagram.nodes)}


def compute_finite_difference(diagram, arrays, box, direction):
    def compute_total(step):
        perturbed = ww.Model(MODEL.dims, arrays | {box: arrays[box] + step * direction})
        return reference(diagram, perturbed).sum()

    return (compute_total(1e-6) - compute_total(-1e-6)) / 2e-6


@needs("torch")
@FEW_EXAMPLES
@given(small_diagrams)
def test_torch_values_and_gradients(diagram):
    diagram @= f
    arrays = build_arrays(diagram)
    tensors = {box: torch.tensor(array, requires_grad=True) for box, array in arrays.items()}
    model = ww.Model(MODEL.dims, tensors)
    for value in model(diagram), next(model.map([diagram, diagram])):
        assert is_close(value.detach(), reference(diagram, MODEL))
        for box, grad in zip(tensors, torch.autograd.grad(value.sum(), list(tensors.values()))):
            direction = np.cos(arrays[box])
            expected = compute_finite_difference(diagram, arrays, box, direction)
            assert np.isclose((grad.numpy() * direction).sum(), expected, rtol=1e-4, atol=1e-4)


@needs("torch")
def test_torch_arrays_stay_on_their_device():
    model = ww.Model(MODEL.dims, {f: torch.ones(3, 3, device="meta"), g: np.ones((3, 3))})
    diagram = (f >> g >> ww.Spider(1, 2, a)) @ ww.Spider(0, 0, b)
    assert model(diagram).device.type == next(model.map([diagram])).device.type == "meta"


@needs("jax")
@settings(max_examples=10)
@given(small_diagrams)
def test_jax_values_and_gradients_under_jit(diagram):
    jax.config.update("jax_enable_x64", True)
    diagram @= f
    arrays = build_arrays(diagram)

    def compute_total(values):
        model = ww.Model(MODEL.dims, dict(zip(arrays, values)))
        value = model(diagram)
        return (value.sum() + next(model.map([diagram])).sum()) / 2, value

    grads, value = jax.jit(jax.grad(compute_total, has_aux=True))(list(arrays.values()))
    assert is_close(value, reference(diagram, MODEL))
    for box, grad in zip(arrays, grads):
        expected = compute_finite_difference(diagram, arrays, box, np.cos(arrays[box]))
        assert np.isclose((grad * np.cos(arrays[box])).sum(), expected, rtol=1e-4, atol=1e-4)


@needs("torch", "jax")
def test_torch_and_jax_take_a_dtype_in_any_spelling():
    for array in torch.eye(3), jnp.eye(3):
        for dtype in "float16", np.float16, jnp.float16:
            assert "float16" in str(ww.Model(3, {f: array}, dtype=dtype)(f >> f).dtype)
        for dtype in int, bool, Fraction:
            with expect_error("needs numpy arrays"):
                ww.Model(3, {f: array}, dtype=dtype)


@needs("torch")
def test_a_list_of_tensors_keeps_its_gradients():
    rows = [torch.ones(3, requires_grad=True), torch.ones(3, requires_grad=True)]
    ww.Model(3, {f: 2 * np.eye(3)}).compile(ww.Word("v", a) >> f)(v=rows).sum().backward()
    assert [row.grad.tolist() for row in rows] == [[2, 2, 2]] * 2
