"""Compositions and networks against their equations."""

import numpy as np
lazy import torch

import wirework as ww
from support import is_close, needs
from wirework import learn
lazy from wirework.learn.networks import Convolutional, Recursive

SPACE = learn.Space(["dogs", "chase", "cats"], [[1.0, 2, 0], [0, 1, 3], [2, 1, 1]])
PROOF = ww.parse("dogs chase cats")[0]


def test_each_composition_follows_its_formula():
    dogs, chase, cats = SPACE.vectors
    assert is_close(learn.compose(PROOF, SPACE), [3, 4, 4])
    assert is_close(
        learn.compose(PROOF, SPACE, learn.WeightedSum(1, 2)), dogs + 2 * chase + 4 * cats
    )
    assert is_close(learn.compose(PROOF, SPACE, "multiply"), [0, 2, 0])
    assert is_close(learn.compose(PROOF, SPACE, "convolve"), [4 + 2 * 7, 5 + 2 * 4, 7 + 2 * 5])
    expected = np.einsum("i,s,j,k,o->isjko", dogs, [1, 0], chase, cats, [0, 1])
    assert is_close(learn.compose(PROOF, SPACE, "roles"), expected)


@needs("torch")
def test_the_networks_compute_their_equations_and_train():
    torch.manual_seed(0)
    recursive, convolutional = Recursive(SPACE), Convolutional(SPACE)
    dogs, chase, cats = SPACE.vectors
    weight, bias = (x.detach().numpy() for x in recursive.parameters())
    phrase = np.tanh(weight @ [*chase, *cats] + bias)
    assert np.allclose(
        recursive(PROOF).detach(), np.tanh(weight @ [*dogs, *phrase] + bias), atol=1e-6
    )
    first_kernel, second_kernel = (x.detach().numpy().T for x in convolutional.kernels[:2])
    left, right = (
        np.tanh(first_kernel[0] * dogs + first_kernel[1] * chase),
        np.tanh(first_kernel[0] * chase + first_kernel[1] * cats),
    )
    assert np.allclose(
        convolutional(PROOF).detach(),
        np.tanh(second_kernel[0] * left + second_kernel[1] * right),
        atol=1e-6,
    )
    for network in recursive, convolutional:
        optimiser = torch.optim.Adam(network.parameters(), 0.03)
        for _ in range(150):
            optimiser.zero_grad()
            (loss := ((network(PROOF) - 0.5) ** 2).sum()).backward()
            optimiser.step()
        assert loss < 1e-3
