"""A sentence's diagram, which keeps the words that its recipes came from."""

from collections.abc import Mapping

from .diagram import Diagram
from .functor import substitute_nodes


class Sentence(Diagram):
    """The `skeleton` of words and cups, with some of its nodes replaced by `recipes`.

    It is an ordinary diagram. Figures frame each recipe under its word, and `Model.cost` reports
    what the same words would cost as dense arrays.
    """

    __slots__ = ("recipes", "skeleton")

    def __init__(self, skeleton: Diagram, recipes: Mapping[int, Diagram]) -> None:
        self.skeleton, self.recipes = skeleton, recipes
        graph = skeleton.graph
        if recipes:
            images = [recipes.get(index, node) for index, node in enumerate(graph.nodes)]
            graph = substitute_nodes(graph, images).graph
        super().__init__(graph)

    def __reduce__(self) -> tuple[object, ...]:
        return Sentence, (self.skeleton, self.recipes)
