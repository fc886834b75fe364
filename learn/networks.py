"""Trainable compositions, as torch modules that take a parse. Importing this loads torch."""

import torch

from wirework.grammar import Proof

from .composition import collect_word_vectors, fold_term
from .space import Space


class Recursive(torch.nn.Module):
    """The network of Socher et al.: each phrase is `tanh(W [left; right] + b)`."""

    def __init__(self, space: Space) -> None:
        super().__init__()
        self.space, self.layer = space, torch.nn.Linear(2 * space.dim, space.dim)

    def forward(self, proof: Proof) -> torch.Tensor:
        def combine_phrases(left: torch.Tensor, right: torch.Tensor, forward: bool) -> torch.Tensor:
            return torch.tanh(self.layer(torch.cat([left, right])))

        arrays = collect_word_vectors(proof, self.space)
        vectors = {word: self.layer.weight.new_tensor(vector) for word, vector in arrays.items()}
        return torch.as_tensor(fold_term(proof.term, vectors, combine_phrases))


class Convolutional(torch.nn.Module):
    """Kalchbrenner and Blunsom's network. Each feature is convolved along the words, by kernels of
    2, 3, 4, ... up to `widest`, until one value is left. The last kernel is truncated to fit."""

    def __init__(self, space: Space, widest: int = 6) -> None:
        super().__init__()
        self.space, dim = space, space.dim
        self.kernels = torch.nn.ParameterList(
            torch.randn(dim, size) / size**0.5 for size in range(2, widest + 1)
        )
        self.biases = torch.nn.Parameter(torch.zeros(widest - 1, dim, 1))

    def forward(self, proof: Proof) -> torch.Tensor:
        vectors = collect_word_vectors(proof, self.space).values()
        features = torch.stack([self.biases.new_tensor(vector) for vector in vectors], 1)
        layer = 0
        while features.shape[1] > 1:
            kernel = self.kernels[layer][:, : features.shape[1]]
            windows = features.unfold(1, kernel.shape[1], 1)
            features = torch.tanh((windows * kernel[:, None]).sum(-1) + self.biases[layer])
            layer = min(layer + 1, len(self.kernels) - 1)
        return features[:, 0]
