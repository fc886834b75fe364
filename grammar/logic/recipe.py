"""What a recipe is: a function `(word, type, spaces)` to a diagram `Ty() -> spaces(type)`."""

from collections.abc import Callable
from functools import lru_cache

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.functor import Functor
from wirework.diagrams.port_labels import fuse_spiders
from wirework.diagrams.types import Ty
from wirework.support.errors import WireworkError

type Recipe = Callable[[str, Ty, Functor], Diagram]
# What defines a word's diagram: a recipe, the diagram itself, or None for a box.
type WordRecipe = Recipe | Diagram | None


@lru_cache(maxsize=8192)
def apply_recipe(recipe: Recipe | Diagram, word: str, type: Ty, spaces: Functor) -> Diagram:
    """The diagram of `word`. A recipe that does not fit `type` is an error."""
    try:
        diagram = (
            recipe if isinstance(recipe, Diagram) else _simplify_diagram(recipe(word, type, spaces))
        )
        if len(diagram.dom) or diagram.cod != spaces(type):
            raise WireworkError(
                f"it is {diagram.dom} -> {diagram.cod}; expected Ty() -> {spaces(type)}"
            )
    except WireworkError as error:
        name = get_recipe_name(recipe)
        raise WireworkError(f"the {name} recipe does not fit {word} : {type}: {error}") from None
    return diagram


def get_recipe_name(recipe: Recipe | Diagram) -> str:
    """The name of a recipe in lexicon files and error messages."""
    return getattr(recipe, "__name__", "given").replace("_", "-")


def _simplify_diagram(diagram: Diagram) -> Diagram:
    """The diagram fused, unless that would only lose the order of its spiders' legs."""
    fused = fuse_spiders(to_diagram(diagram).graph)
    return fused if len(fused.nodes) < len(diagram.nodes) else diagram
