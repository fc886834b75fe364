"""The dense reference evaluator: slow, simple, and independent of the engine that it tests.

Every cup, spider and link is built as a full array from its definition, and every wire is summed
over by `tensordot`. It uses neither the collapsed encoding nor a contraction plan, and it has its
own flattening of formulas.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from math import prod
from typing import NamedTuple

import numpy as np

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box, Link, Spider
from wirework.diagrams.types import OVER, UNDER, Formula, Wire
from wirework.semantics import Model
from wirework.semantics.backends.libraries import to_numpy
from wirework.support.errors import WireworkError

MAX_ENTRY_COUNT = 2**27


class _Tensor(NamedTuple):
    """An array with a label on each axis. Two axes with the same label are summed over."""

    array: np.ndarray
    labels: list[Hashable]


def reference(diagram: Diagram, model: Model) -> np.ndarray:
    """The value of a diagram, taking only the dimensions and the boxes' arrays from the model."""
    graph = diagram.graph
    # During contraction a wire is one axis, whatever its formula, and its label is its number.
    wire_sizes = [prod(_compute_shape([wire], model)) for wire in graph.types]
    _check_entry_count(max(wire_sizes, default=0) ** 2)

    # An identity joins each boundary wire to a label that occurs once, and so stays open.
    boundary_wires = [*range(len(graph.dom)), *graph.outputs]
    open_labels = [f"boundary {index}" for index in range(len(boundary_wires))]
    tensors = [_Tensor(np.ones((), int), [])]
    for label, wire in zip(open_labels, boundary_wires):
        tensors.append(_Tensor(np.eye(wire_sizes[wire], dtype=int), [label, wire]))

    for node, ins, outs in graph.iterate_ports():
        shape = [wire_sizes[wire] for wire in (*ins, *outs)]
        _check_entry_count(prod(shape))
        array = _build_node_array(node, model).reshape(shape)
        tensors.append(_trace_loops(_Tensor(array, [*ins, *outs])))

    array, labels = _contract_all(tensors)
    array = array.transpose([labels.index(label) for label in open_labels])
    return array.reshape(_compute_shape(graph.dom + graph.cod, model))


def _build_node_array(node: Node, model: Model) -> np.ndarray:
    """A node's entries, indexed by its inputs and then its outputs. The caller reshapes them."""
    match node:
        case Box(is_dagger=False):
            return to_numpy(model.get_array(node))
        case Box():
            row_count = prod(_compute_shape(node.outs, model))
            return to_numpy(model.get_array(node.dagger())).reshape(row_count, -1).conj().T
        case Spider():
            return _build_spider_array(node, model)
        case Link():
            return np.eye(prod(_compute_shape([node.formula.get_wire()], model)), dtype=int)
        case _:
            raise WireworkError(
                f"the dense reference cannot evaluate {node}: "
                f"{type(node).__name__} is an unknown kind of node"
            )


def _build_spider_array(spider: Spider, model: Model) -> np.ndarray:
    """The sum, over basis vectors, of the tensor with that vector on every leg."""
    legs = spider.ins + spider.outs
    array = np.zeros(_compute_shape(legs, model), int)
    for basis_index in np.ndindex(*_compute_shape([spider.formula.get_wire()], model)):
        leg_indices = (basis_index[::-1] if leg.winding % 2 else basis_index for leg in legs)
        array[sum(leg_indices, ())] += 1
    return array


def _compute_shape(wires: Iterable[Wire], model: Model) -> list[int]:
    """The dimension of each atom of `wires`, in order."""
    return [
        model.get_dimension(atom)
        for wire in wires
        for atom in _list_atoms(wire.formula, wire.winding)
    ]


def _list_atoms(formula: Formula, winding: int) -> list[Formula]:
    """The atoms of a formula, which an odd winding reverses. A slash winds its argument once."""
    if not formula.op:
        return [formula]
    atoms = _list_atoms(formula.left, formula.op == UNDER)
    atoms += _list_atoms(formula.right, formula.op == OVER)
    return atoms[::-1] if winding % 2 else atoms


def _trace_loops(tensor: _Tensor) -> _Tensor:
    """The tensor, summed over each label that it has twice."""
    array, labels = tensor
    for label in tensor.labels:
        if labels.count(label) == 2:
            first, second = (axis for axis, other in enumerate(labels) if other == label)
            array = np.asarray(array.trace(0, first, second), array.dtype)
            labels = [other for other in labels if other != label]
    return _Tensor(array, labels)


def _contract_all(tensors: list[_Tensor]) -> _Tensor:
    """Contract the connected pair with the smallest result, until one tensor is left."""

    def count_result_entries(pair: list[int]) -> int:
        first, second = tensors[pair[0]], tensors[pair[1]]
        axes = zip(first.array.shape, first.labels)
        shared_size = prod(size for size, label in axes if label in second.labels)
        return first.array.size * second.array.size // shared_size**2

    while len(tensors) > 1:
        pair = min(_list_connected_pairs(tensors), key=count_result_entries, default=[0, 1])
        _check_entry_count(count_result_entries(pair))
        second, first = tensors.pop(pair[1]), tensors.pop(pair[0])
        tensors.append(_contract_pair(first, second))
    return tensors[0]


def _list_connected_pairs(tensors: list[_Tensor]) -> list[list[int]]:
    """For each label that two tensors share, their indices in increasing order."""
    indices_by_label = defaultdict(list)
    for index, tensor in enumerate(tensors):
        for label in tensor.labels:
            indices_by_label[label].append(index)
    return [indices for indices in indices_by_label.values() if len(indices) == 2]


def _contract_pair(first: _Tensor, second: _Tensor) -> _Tensor:
    shared_labels = [label for label in first.labels if label in second.labels]
    first_axes = [first.labels.index(label) for label in shared_labels]
    second_axes = [second.labels.index(label) for label in shared_labels]
    array = np.tensordot(first.array, second.array, (first_axes, second_axes))
    return _Tensor(array, [x for x in first.labels + second.labels if x not in shared_labels])


def _check_entry_count(entry_count: int) -> None:
    if entry_count > MAX_ENTRY_COUNT:
        raise WireworkError(
            f"the dense reference would need an array of over {MAX_ENTRY_COUNT:,} entries; "
            "check at smaller dimensions"
        )
