"""From a term to its proof net.

Application is a destructor and a cup, and abstraction is a cap and a constructor. Under a functor
that expands the links, the same traversal gives the semantic diagram.
"""

from collections.abc import Sequence
from functools import lru_cache

from wirework.diagrams.builder import Builder
from wirework.diagrams.collapsed import encode_collapsed
from wirework.diagrams.diagram import Diagram
from wirework.diagrams.functor import Functor
from wirework.diagrams.nodes import Box, Cap, Construct, Cup, Destruct, Link, Word
from wirework.diagrams.port_labels import fuse_spiders
from wirework.diagrams.types import OVER, Formula, Ty, Wires, make_compound, make_type
from wirework.support.trampoline import Recursive, run_recursive

from .recipe import Recipe, apply_recipe
from .terms import App, Change, Lam, Let, Term, Var, get_children

KEEP_LINKS = Functor()


@lru_cache(maxsize=4096)
def make_wire_type(formula: Formula) -> Ty:
    """The type of one wire that carries `formula`."""
    return make_type((formula.get_wire(),))


def build_net(premises: Sequence[Var], term: Term, functor: Functor, as_words: bool) -> Diagram:
    """The net of `term` under `functor`. The premises are its first nodes, or else its domain.

    If the functor expands links, the snakes that they leave are yanked.
    """
    return _NetBuilder(premises, functor, as_words).build_diagram(term)


class _NetBuilder:
    def __init__(self, premises: Sequence[Var], functor: Functor, as_words: bool) -> None:
        self._functor, self._has_snakes = functor, False
        # The wires of each variable that is bound and not yet used.
        self._wires: dict[Term, list[int]] = {}
        images = [functor.map_wire(premise.type.get_wire()) for premise in premises]
        self._builder = Builder(() if as_words else tuple([x for image in images for x in image]))
        start = 0
        for position, (premise, image) in enumerate(zip(premises, images)):
            if as_words:
                word = Word(premise.name, make_type(image), position)
                self._wires[premise] = self._builder.add(word)
            else:
                self._wires[premise] = list(range(start, start := start + len(image)))

    def build_diagram(self, term: Term) -> Diagram:
        outputs = run_recursive(self._add_term(term))
        diagram = self._builder.finish(outputs, self._map_type(term))
        needs_yanking = self._has_snakes and self._functor is not KEEP_LINKS
        return fuse_spiders(diagram.graph) if needs_yanking else diagram

    def _map_type(self, term: Term) -> Wires:
        return self._functor.map_wire(term.type.get_wire())

    def _add_term(self, term: Term) -> Recursive[list[int]]:
        """Add the nodes of `term`, and return the wires of its conclusion."""
        wires, inputs = self._wires, list[int]()
        match term:
            case App():
                part = _map_application(self._functor, term.function.type)
            case Var():
                return wires.pop(term)
            case Lam():
                return (yield from self._add_abstraction(term))
            case Let():
                return (yield from self._add_let(term))
            case Change(type, body, recipe):
                part = _map_type_change(self._functor, term.name, body.type, type, recipe)
                self._has_snakes |= bool(part.nodes)
            case _:
                part = _map_link(self._functor, Construct, term.type)
        for child in get_children(term):
            inputs += wires.pop(child) if child in wires else (yield self._add_term(child))
        return self._builder.add(part, inputs)

    def _add_abstraction(self, term: Lam) -> Recursive[list[int]]:
        """One leg of a cap is the hypothesis, and the other goes to the constructor."""
        self._has_snakes = True
        legs = self._builder.add(_map_cap(self._functor, term.type))
        left, right = legs[: len(legs) // 2], legs[len(legs) // 2 :]
        self._wires[term.variable] = left if term.type.op == OVER else right
        body = yield self._add_term(term.body)
        inputs = body + right if term.type.op == OVER else left + body
        return self._builder.add(_map_link(self._functor, Construct, term.type), inputs)

    def _add_let(self, term: Let) -> Recursive[list[int]]:
        value = yield self._add_term(term.value)
        outputs = self._builder.add(_map_link(self._functor, Destruct, term.value.type), value)
        left_width = len(self._map_type(term.left))
        self._wires[term.left], self._wires[term.right] = outputs[:left_width], outputs[left_width:]
        body: list[int] = yield self._add_term(term.body)
        return body


@lru_cache(maxsize=4096)
def _map_link(functor: Functor, link_class: type[Link], formula: Formula) -> Diagram:
    return functor(link_class(formula))


@lru_cache(maxsize=4096)
def _map_application(functor: Functor, formula: Formula) -> Diagram:
    argument, result = make_wire_type(formula.argument), make_wire_type(formula.result)
    if formula.op == OVER:
        return functor(Destruct(formula) @ argument >> result @ Cup(argument.l, argument))
    return functor(argument @ Destruct(formula) >> Cup(argument, argument.r) @ result)


@lru_cache(maxsize=4096)
def _map_cap(functor: Functor, formula: Formula) -> Diagram:
    argument = make_wire_type(formula.argument)
    return functor(Cap(argument, argument.l) if formula.op == OVER else Cap(argument.r, argument))


@lru_cache(maxsize=4096)
def _map_type_change(
    functor: Functor, name: str, source: Formula, target: Formula, recipe: Recipe | None
) -> Diagram:
    """A box, or the recipe applied as if to a word of type `target/source`."""
    if recipe is None or functor is KEEP_LINKS:
        return functor(Box(name, make_wire_type(source), make_wire_type(target)))
    word = apply_recipe(recipe, name, make_wire_type(make_compound(target, OVER, source)), functor)
    return fuse_spiders(word.uncurry(len(functor(make_wire_type(source)))).graph)


def compute_linking(net: Diagram, word_count: int) -> tuple[tuple[int, int], ...]:
    """The pairs of atoms that a net links, numbered through the premises and then the goal."""
    graph = encode_collapsed(net)
    word_vertices = (vertex for legs in graph.legs[:word_count] for vertex in legs)
    positions: dict[int, list[int]] = {}
    for position, vertex in enumerate([*graph.inputs, *word_vertices, *graph.outputs]):
        positions.setdefault(vertex, []).append(position)
    return tuple((ends[0], ends[1]) for ends in positions.values() if len(ends) == 2)
