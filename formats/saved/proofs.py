"""Readings as JSON values.

A recipe may be any Python function, so a word's recipe is saved as the diagram that it gave.
"""

from typing import NamedTuple

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.functor import Functor
from wirework.diagrams.interchange import validate_graph
from wirework.diagrams.sentence import Sentence
from wirework.diagrams.types import Ty
from wirework.grammar.expressions.expression import Expression, Operator
from wirework.grammar.lexicon.entries import build_space_functor
from wirework.grammar.logic.terms import Var
from wirework.grammar.proof import Proof
from wirework.grammar.readings import Reading
from wirework.grammar.reduction import Reduction
from wirework.support.errors import WireworkError

from .diagrams import Decoder, Encoder
from .json_values import Json, get_entry, require_type
from .terms import decode_term, encode_term


def encode_reading(encoder: Encoder, reading: Reading) -> Json:
    atoms = dict.fromkeys(atom.formula for wire in reading.net.graph.types for atom in wire.atoms)
    value = {
        "calculus": reading.calculus,
        "line": reading.line,
        "words": list(reading.words),
        "types": [encoder.encode_wires(type.wires) for type in reading.types],
        "spaces": [
            [atom.name, encoder.encode_wires(reading.spaces.map_wire(atom.get_wire()))]
            for atom in atoms
        ],
        "recipes": _encode_recipes(encoder, reading.diagram),
    }
    if isinstance(reading, Reduction):
        return value | {"goal": encoder.encode_wires(reading.goal.wires), "links": reading.links}
    assert isinstance(reading, Proof)
    return value | {
        "term": encode_term(encoder, reading.premises, reading.term),
        "meanings": list(map(_encode_expression, reading.word_meanings)),
    }


class _CommonFields(NamedTuple):
    """What a proof and a pregroup reduction both have."""

    words: list[str]
    types: list[Ty]
    spaces: Functor
    recipes: list[Diagram | None] | None


def decode_reading(decoder: Decoder, value: Json) -> Reading:
    words = [require_type(word, str) for word in value["words"]]
    types = [decoder.decode_type(type) for _, type in zip(words, value["types"], strict=True)]
    images = {name: decoder.decode_type(image) for name, image in value["spaces"]}
    recipes = _decode_recipes(decoder, value["recipes"], len(words))
    fields = _CommonFields(words, types, build_space_functor(images), recipes)
    decode = _decode_reduction if value["calculus"] == "pregroup" else _decode_proof
    reading = decode(decoder, value, fields)
    reading.line = value["line"]
    validate_graph(reading.diagram.graph)
    return reading


def _decode_reduction(decoder: Decoder, value: Json, fields: _CommonFields) -> Reading:
    words, types, spaces, recipes = fields
    goal = decoder.decode_type(value["goal"])
    links = [(left, right) for left, right in value["links"]]
    atoms = [wire.formula for type in (*types, goal) for wire in type.wires]
    ends = sorted(require_type(end, int) for link in links for end in link)
    if ends != list(range(len(atoms))) or any(atoms[i] is not atoms[j] for i, j in links):
        raise WireworkError("ill-typed parse: its links do not pair equal atoms")
    return Reduction(words, types, goal, links, spaces, recipes or [None] * len(words))


def _decode_proof(decoder: Decoder, value: Json, fields: _CommonFields) -> Reading:
    words, types, spaces, recipes = fields
    wires = [type.wires for type in types]
    premises = [Var(wire.formula, word) for word, (wire,) in zip(words, wires)]
    term = decode_term(decoder, premises, value["term"])
    meanings = [
        _decode_expression(entry) for _, entry in zip(words, value["meanings"], strict=True)
    ]
    return Proof(premises, term, require_type(value["calculus"], str), spaces, recipes, meanings)


def _encode_recipes(encoder: Encoder, diagram: Diagram) -> Json:
    """The index and the diagram of each word that has a recipe, or None for a bare sequent."""
    if not isinstance(diagram, Sentence):
        return None
    return [[index, encoder.encode_diagram(recipe)] for index, recipe in diagram.recipes.items()]


def _decode_recipes(decoder: Decoder, value: Json, word_count: int) -> list[Diagram | None] | None:
    if value is None:
        return None
    recipes: list[Diagram | None] = [None] * word_count
    for index, recipe in value or ():
        recipes[get_entry(range(word_count), index)] = decoder.decode_diagram(recipe)
    return recipes


def _encode_expression(expression: Expression) -> Json:
    return [expression.op.value, expression.name, *map(_encode_expression, expression.parts)]


def _decode_expression(value: Json) -> Expression:
    symbol, name, *parts = value
    op = Operator(symbol)
    if len(parts) != op.arity:
        raise ValueError(f"{op} has {len(parts)} parts; expected {op.arity}")
    return Expression(op, require_type(name, str), tuple(map(_decode_expression, parts)))
