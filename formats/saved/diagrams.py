"""Diagrams and rules as JSON values. Nothing read is trusted."""

from wirework.diagrams.diagram import Diagram
from wirework.diagrams.graphs.port_graph import PortGraph
from wirework.diagrams.interchange import validate_graph
from wirework.diagrams.nodes import Word
from wirework.diagrams.sentence import Sentence
from wirework.rewrite.rule import Rule
from wirework.support.errors import WireworkError

from .json_values import Json, get_entry, require_type
from .nodes import NodeDecoder, NodeEncoder


class Encoder(NodeEncoder):
    def encode_diagram(self, diagram: Diagram) -> Json:
        if isinstance(diagram, Sentence):
            recipes = [
                [index, self.encode_diagram(recipe)] for index, recipe in diagram.recipes.items()
            ]
            return {**self.encode_diagram(diagram.skeleton), "recipes": recipes}
        graph = diagram.graph
        return {
            "dom": self.encode_wires(graph.dom),
            "cod": self.encode_wires(graph.cod),
            "nodes": list(map(self.encode_node, graph.nodes)),
            "feeds": list(graph.wire_of_target),
        }

    def encode_rule(self, rule: Rule) -> Json:
        return {
            "name": rule.name,
            "lhs": self.encode_diagram(rule.lhs),
            "rhs": self.encode_diagram(rule.rhs),
        }


class Decoder(NodeDecoder):
    # The nodes and ports that the document's matches have added so far, which is limited.
    added_size = 0

    def decode_diagram(self, value: Json) -> Diagram:
        nodes = tuple([get_entry(self.nodes, index) for index in value["nodes"]])
        wire_of_target = tuple([require_type(wire, int) for wire in value["feeds"]])
        if sum(node.n_in + node.n_out for node in nodes) > 2 * len(wire_of_target):
            raise WireworkError("ill-formed graph: it has more ports than wires")
        dom, cod = self.decode_wires(value["dom"]), self.decode_wires(value["cod"])
        diagram = validate_graph(PortGraph(dom, cod, nodes, wire_of_target))
        if "recipes" not in value:
            return diagram
        recipes = {index: self.decode_diagram(recipe) for index, recipe in value["recipes"]}
        for index, recipe in recipes.items():
            word = get_entry(nodes, index)
            if not isinstance(word, Word) or word.get_boundaries() != recipe.get_boundaries():
                raise WireworkError(f"ill-typed graph: the recipe for {word} has another type")
        return Sentence(diagram, recipes)

    def decode_rule(self, value: Json) -> Rule:
        return Rule(
            value["name"], self.decode_diagram(value["lhs"]), self.decode_diagram(value["rhs"])
        )
