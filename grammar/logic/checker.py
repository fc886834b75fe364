"""Deciding whether a diagram of links is a proof net, by contraction.

Traverse the net from its premises to its conclusion, and compute for each wire the structure of
the hypotheses that it depends on. A tensor link joins two structures. A par link must find its
hypothesis at the edge of one, or its two components adjacent, and removes them. It is a net if
what reaches the conclusion is the premises, in order. This shares no method with the proof search.

A wire here is a class of wires joined by cups and caps, and is the leaf of a `Structure`.
"""

from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.diagrams.nodes import Destruct, Link, Spider, Word
from wirework.diagrams.types import OVER, TIMES, UNDER, Formula
from wirework.diagrams.wire_classes import compute_wire_classes

from .calculus import is_associative_calculus
from .structures import Structure, add_bracket, list_leaves


@dataclass(frozen=True)
class NetVerdict:
    """True for a proof net. Otherwise `why` gives the reason."""

    why: str | None = None

    def __bool__(self) -> bool:
        return self.why is None

    def __repr__(self) -> str:
        return "a proof net" if self else f"not a proof net: {self.why}"


def check_net(diagram: Diagram, calculus: str = "L") -> NetVerdict:
    """Whether a diagram is a net of L or NL. Its premises are its domain and its words.

    Words that have a position must come in that order; any others may come anywhere.
    """
    is_associative = is_associative_calculus(calculus)
    try:
        net = _ProofStructure(to_diagram(diagram).graph)
        _check_antecedent(net, _Contraction(net, is_associative).compute_antecedent())
    except _InvalidNetError as error:
        return NetVerdict(str(error))
    return NetVerdict()


class _InvalidNetError(Exception):
    pass


class _Inference(NamedTuple):
    """A link as a rule. Its conclusion is its last output; a par link's first is its hypothesis."""

    link: Link
    inputs: list[int]
    outputs: list[int]


class _OpenedProduct(NamedTuple):
    left: int
    right: int
    product: int


class _ProofStructure:
    """A diagram of links with each wire directed from the premises to the conclusion."""

    def __init__(self, graph: PortGraph) -> None:
        if len(graph.cod) != 1 or any(wire.winding for wire in graph.dom + graph.cod):
            raise _InvalidNetError("a net has one conclusion, and no adjoint on its boundary")
        self._graph, self._classes = graph, compute_wire_classes(graph)
        self.conclusion = self._classes[graph.outputs[0]]
        domain = self._classes[: len(graph.dom)]
        self.dependencies: dict[int, list[int]] = {}
        self.inference_of_conclusion: dict[int, _Inference] = {}
        self.product_of_component: dict[int, _OpenedProduct] = {}
        self._words: list[tuple[int | None, list[int]]] = []
        self._sources, self._targets = list(domain), [self.conclusion]
        for node, ins, outs in graph.iterate_ports():
            if not (isinstance(node, Spider) and len(ins) + len(outs) == 2):
                self._add_node(node, *self._orient_ports(list(ins), list(outs)))
        for wire in self._classes:
            self.dependencies.setdefault(wire, [])
        self._check_linearity()
        word_wires = [wires for _, wires in self._words]
        positioned = sorted(word for word in self._words if word[0] is not None)
        self.premises = {wire for wires in (domain, *word_wires) for wire in wires}
        # The sequences of premises whose order is fixed.
        self.orders = [domain, [wire for _, wires in positioned for wire in wires], *word_wires]

    def get_formula(self, wire: int) -> Formula:
        return self._graph.types[wire].formula

    def _orient_ports(self, ins: list[int], outs: list[int]) -> tuple[list[int], list[int]]:
        """A node's logical inputs and outputs. A wire of odd winding runs in reverse."""
        inputs, outputs = list[int](), list[int]()
        for wires, forward, backward in (ins, inputs, outputs), (outs, outputs, inputs):
            for wire in wires:
                is_reversed = self._graph.types[wire].winding % 2
                (backward if is_reversed else forward).append(self._classes[wire])
        return inputs, outputs

    def _add_node(self, node: Node, inputs: list[int], outputs: list[int]) -> None:
        match node:
            case Word() if not any(wire.winding for wire in node.outs):
                self._words.append((node.position, outputs))
            case Destruct() if node.formula.op == TIMES:
                for component in outputs:
                    self.dependencies[component] = inputs
                    self.product_of_component[component] = _OpenedProduct(*outputs, *inputs)
            case Link():
                self.dependencies[outputs[-1]] = inputs
                self.inference_of_conclusion[outputs[-1]] = _Inference(node, inputs, outputs)
            case _:
                raise _InvalidNetError(f"{node} is not a link, a cup, a cap or a word")
        self._sources += outputs
        self._targets += inputs

    def _check_linearity(self) -> None:
        for ends in self._sources, self._targets:
            if len(set(ends)) < len(ends) or len(ends) != len(self.dependencies):
                wire = next(wire for wire in self.dependencies if ends.count(wire) != 1)
                raise _InvalidNetError(
                    f"a wire of {self.get_formula(wire)} does not run from a source to a use"
                )


class _Contraction:
    def __init__(self, net: _ProofStructure, is_associative: bool) -> None:
        self._net, self._is_associative = net, is_associative
        self._structures: dict[int, Structure] = {}

    def compute_antecedent(self) -> Structure:
        """The structure that the conclusion depends on."""
        try:
            order = list(TopologicalSorter(self._net.dependencies).static_order())
        except CycleError as error:
            formula = self._net.get_formula(error.args[1][0])
            raise _InvalidNetError(f"{formula} depends on itself: a cycle") from None
        for wire in order:
            inference = self._net.inference_of_conclusion.get(wire)
            self._structures[wire] = self._apply_inference(inference) if inference else (wire,)
        return self._structures[self._net.conclusion]

    def _apply_inference(self, inference: _Inference) -> Structure:
        link, inputs, outputs = inference
        operands = [self._structures[wire] for wire in inputs]
        if not link.is_tensor:
            return self._discharge_hypothesis(link.formula, operands[0], outputs[0])
        left, right = reversed(operands) if link.formula.op == UNDER else operands
        return self._join_structures(left, right)

    def _discharge_hypothesis(self, formula: Formula, body: Structure, wire: int) -> Structure:
        is_right = formula.op == OVER
        edge, rest = (body[-1], body[:-1]) if is_right else (body[0], body[1:])
        if edge != wire:
            side = "right" if is_right else "left"
            location = f"at the {side} end" if self._is_associative else f"the {side} branch"
            raise _InvalidNetError(f"the hypothesis of {formula} is not {location} of its premises")
        if not rest:
            raise _InvalidNetError(f"{formula} is proved from no premises")
        return rest[0] if isinstance(rest[0], tuple) else rest

    def _join_structures(self, left: Structure, right: Structure) -> Structure:
        """The concatenation, with adjacent components of a product contracted to its structure."""
        if not self._is_associative:
            left, right = add_bracket(left), add_bracket(right)
        joined, pending = list(left), list(reversed(right))
        while pending:
            element = pending.pop()
            opened = (
                None if isinstance(element, tuple) else self._net.product_of_component.get(element)
            )
            if opened and joined and (opened.left, opened.right) == (joined[-1], element):
                if not self._is_associative:
                    return self._structures[opened.product]
                joined.pop()
                pending += reversed(self._structures[opened.product])
            else:
                joined.append(element)
        return tuple(joined)


def _check_antecedent(net: _ProofStructure, antecedent: Structure) -> None:
    """Require that the leaves of `antecedent` are exactly the premises, in order."""
    leaves = list_leaves(antecedent)
    for wire in leaves:
        if opened := net.product_of_component.get(wire):
            formula = net.get_formula(opened.product)
            raise _InvalidNetError(f"the parts of {formula} never come together")
        if wire not in net.premises:
            formula = net.get_formula(wire)
            raise _InvalidNetError(f"the hypothesis {formula} is used outside its scope")
    if len(leaves) < len(net.premises):
        raise _InvalidNetError("it is disconnected: some premise does not lead to the conclusion")
    positions = {wire: position for position, wire in enumerate(leaves)}
    if any(wires != sorted(wires, key=positions.__getitem__) for wires in net.orders):
        raise _InvalidNetError("the premises are used out of order, so wires cross")
