"""The trainer for any skip-gram model, which is a scalar diagram that gives an example's score.

Each box of the diagram is a slot, with a table of one array for each word. Training raises the
score of each example, and lowers it for the same example with a random word in the slot `context`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

import numpy as np
lazy import torch

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box
from wirework.diagrams.port_labels import build_from_port_labels
from wirework.learn.extras import require_package
from wirework.semantics import Model
from wirework.support.errors import WireworkError
from wirework.support.workers import track_progress

CONTEXT = "context"
# Negative contexts are drawn in proportion to this power of their frequency, as in word2vec.
_NOISE_EXPONENT = 0.75
_MAX_NOISE_POOL_SIZE = 2**20
_ADAGRAD_EPSILON = 1e-8

# For each slot, the id of each example's word.
type Examples = Mapping[str, np.ndarray]
# For each slot, the arrays of all its words, stacked.
type Tables = dict[str, np.ndarray]


def train(
    score: Diagram,
    tables: Tables,
    examples: Callable[[np.random.Generator], Iterable[Examples]],
    *,
    fixed: Collection[str] = (),
    epochs: int = 5,
    negatives: int = 5,
    rate: float = 0.1,
    batch: int = 1024,
    seed: int = 0,
    progress: bool = False,
) -> Tables:
    """The tables, all but the `fixed` ones trained by Adagrad. `examples` gives one epoch's."""
    require_package("torch")
    rng = np.random.default_rng(seed)
    trainer = _Trainer(score, tables, fixed, negatives, rate)
    for _ in track_progress(range(epochs), "Training", epochs) if progress else range(epochs):
        for block in examples(rng):
            for ids in _draw_batches({slot: block[slot] for slot in tables}, batch, negatives, rng):
                trainer.train_batch(ids)
    return {slot: table.numpy() for slot, table in trainer.weights.items()}


def _draw_batches(
    block: Examples, batch_size: int, negative_count: int, rng: np.random.Generator
) -> Iterator[Examples]:
    """Shuffled batches, in which each context is followed by `negative_count` negative ones."""
    example_count = len(block[CONTEXT])
    cumulative_noise = (np.bincount(block[CONTEXT]) ** _NOISE_EXPONENT).cumsum()
    pool_size = min(_MAX_NOISE_POOL_SIZE, example_count * negative_count)
    noise_pool = cumulative_noise.searchsorted(rng.random(pool_size) * cumulative_noise[-1:])
    order = rng.permutation(example_count)
    for start in range(0, example_count, batch_size):
        indices = order[start : start + batch_size]
        batch = {slot: ids[indices] for slot, ids in block.items()}
        negative_ids = noise_pool[rng.integers(pool_size, size=(len(indices), negative_count))]
        batch[CONTEXT] = np.column_stack([batch[CONTEXT], negative_ids]).ravel()
        yield batch


class _Trainer:
    """The tables as `weights`, and the state of Adagrad for those that are trained."""

    def __init__(
        self,
        score: Diagram,
        tables: Tables,
        fixed: Collection[str],
        negative_count: int,
        rate: float,
    ) -> None:
        self.weights = {
            slot: torch.tensor(table, dtype=torch.float32) for slot, table in tables.items()
        }
        # One sum of squared gradients for each word, not for each entry, halves the memory.
        self._squared_gradients = {
            slot: torch.full((len(table),), _ADAGRAD_EPSILON)
            for slot, table in tables.items()
            if slot not in fixed
        }
        model = Model(_infer_dimensions(score, tables), {CONTEXT: self.weights[CONTEXT][0]})
        self._predict_contexts = model.compile(_remove_context_box(score))
        self._signs = torch.tensor([1.0] + [-1.0] * negative_count)
        self._rate = rate

    def train_batch(self, batch: Examples) -> None:
        ids = {slot: torch.from_numpy(slot_ids).long() for slot, slot_ids in batch.items()}
        arrays = {slot: self.weights[slot].index_select(0, ids[slot]) for slot in ids}
        for slot in self._squared_gradients:
            arrays[slot].requires_grad_()
        self._compute_log_likelihood(arrays).backward()  # type: ignore[no-untyped-call]
        for slot in self._squared_gradients:
            gradients = arrays[slot].grad
            assert gradients is not None
            self._apply_gradients(slot, ids[slot], gradients.reshape(len(gradients), -1))

    def _compute_log_likelihood(self, arrays: dict[str, torch.Tensor]) -> torch.Tensor:
        example_count = len(arrays[CONTEXT]) // len(self._signs)
        contexts = arrays[CONTEXT].view(example_count, len(self._signs), -1)
        inputs = {slot: array for slot, array in arrays.items() if slot != CONTEXT}
        predictions = self._predict_contexts(inputs).reshape(example_count, 1, -1)
        scores = (contexts * predictions).sum(-1)
        return torch.nn.functional.logsigmoid(scores * self._signs).sum()

    def _apply_gradients(self, slot: str, ids: torch.Tensor, gradients: torch.Tensor) -> None:
        """One step of gradient ascent. `gradients` has a row for each id, and is overwritten."""
        squared_gradients = self._squared_gradients[slot]
        mean_squares = torch.linalg.vector_norm(gradients, dim=1) ** 2 / gradients.shape[1]
        squared_gradients.index_add_(0, ids, mean_squares)
        steps = gradients.mul_((self._rate / squared_gradients[ids].sqrt())[:, None])
        self.weights[slot].view(len(squared_gradients), -1).index_add_(0, ids, steps)


def _infer_dimensions(score: Diagram, tables: Tables) -> dict[str, int]:
    """The dimension of each atom of `score`, from the shapes of its boxes' tables."""
    boxes = [node for node in score.nodes if isinstance(node, Box)]
    if score.dom or score.cod or sorted(box.name for box in boxes) != sorted({*tables, CONTEXT}):
        raise WireworkError(
            f"the score must be a scalar with one box for each table, and one for {CONTEXT!r}"
        )
    return {
        wire.formula.name: size
        for box in boxes
        for wire, size in zip((box.dom @ box.cod).flatten().wires, tables[box.name].shape[1:])
    }


def _remove_context_box(score: Diagram) -> Diagram:
    """`score` without its context box, whose wires become the outputs.

    One evaluation of it then serves the true context and all the negative ones.
    """
    nodes: list[Node] = []
    sources: list[int] = []
    targets: list[int] = []
    for node, ins, outs in score.graph.iterate_ports():
        if isinstance(node, Box) and node.name == CONTEXT:
            cod, outputs = node.ins + node.outs, [*ins, *outs]
        else:
            nodes.append(node)
            sources += outs
            targets += ins
    return build_from_port_labels((), cod, nodes, sources, targets + outputs)
