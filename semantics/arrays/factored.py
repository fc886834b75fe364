"""Words given by factors. Each form is a small diagram that replaces the word."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from wirework.diagrams.collapsed import list_edges
from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.functor import expand_links, substitute_nodes
from wirework.diagrams.graphs.node import Node, set_field
from wirework.diagrams.nodes import Box
from wirework.diagrams.port_labels import build_from_port_labels
from wirework.diagrams.types import Ty, flatten_wires, make_type
from wirework.semantics.backends.libraries import Array
from wirework.semantics.backends.validation import to_array
from wirework.semantics.dimensions import get_rank_atom
from wirework.support.errors import WireworkError
from wirework.support.files import add_error_context

lazy from .fitting import Ranks, fit_cp, fit_tensor_train, fit_tucker


class Factor(Box):
    """The box for factor `index` of the factored array of `word`. No user's box has its key."""

    __slots__ = ("index", "word")

    def __init__(self, word: Box, index: int, dom: Ty, cod: Ty, is_dagger: bool = False) -> None:
        super().__init__(f"{word.name}[{index}]", dom, cod, is_dagger)
        self.word, self.index = word, index
        set_field(self, "key", (self.name, self.ins, self.outs, (word.key, index, is_dagger)))

    def dagger(self) -> Factor:
        return Factor(self.word, self.index, self.cod, self.dom, not self.is_dagger)


class Factored:
    """An array given as a contraction of `factors`.

    `terms` names the axes of each factor: by a number for that axis of the whole array, and by a
    string for a rank that is summed over.
    """

    def __init__(self, factors: Sequence[Array], terms: Sequence[Sequence[int | str]]) -> None:
        self.terms = [tuple(term) for term in terms]
        self.factors: list[Array] = []
        self.sizes: dict[int | str, int] = {}
        for number, (factor, term) in enumerate(zip(factors, self.terms), 1):
            with add_error_context(f"factor {number} of {type(self).__name__}"):
                self.factors.append(factor := to_array(factor))
                if factor.ndim != len(term):
                    raise WireworkError(f"expected {len(term)} axes; got shape {factor.shape}")
                for leg, size in zip(term, factor.shape):
                    if self.sizes.setdefault(leg, size) != size:
                        raise WireworkError(f"an axis has size {size}; expected {self.sizes[leg]}")
        axes = sorted(leg for leg in self.sizes if isinstance(leg, int))
        if len(factors) != len(terms) or axes != list(range(len(axes))) or not len(factors):
            raise WireworkError(f"{type(self).__name__} needs factors that cover each axis")
        self.shape = tuple(self.sizes[axis] for axis in axes)

    @property
    def form(self) -> Hashable:
        """What determines this word's diagram, apart from its name."""
        return (*self.terms, *self.sizes.values())

    def build_diagram(self, box: Box) -> Diagram:
        """The diagram of `Factor` boxes that replaces `box`, on its atoms."""
        dom, cod = flatten_wires(box.ins), flatten_wires(box.outs)
        wires = {
            leg: (dom + cod)[leg] if isinstance(leg, int) else get_rank_atom(size).get_wire()
            for leg, size in self.sizes.items()
        }
        words = [
            Factor(box, index, Ty(), make_type(tuple(wires[leg] for leg in term)))
            for index, term in enumerate(self.terms)
        ]
        sources = [*range(len(dom)), *(leg for term in self.terms for leg in term)]
        return build_from_port_labels(
            dom, cod, words, sources, range(len(dom), len(dom) + len(cod))
        )


class CP(Factored):
    """A sum of outer products: one matrix of shape (dimension, rank) for each axis."""

    def __init__(self, factors: Sequence[Array], weights: Array = None) -> None:
        terms: list[tuple[int | str, ...]] = [(axis, "rank") for axis in range(len(factors))]
        if weights is not None:
            factors, terms = [*factors, weights], [*terms, ("rank",)]
        super().__init__(factors, terms)

    @staticmethod
    def fit(array: Array, rank: int) -> CP:
        """Factor a dense array by alternating least squares."""
        return CP(fit_cp(to_array(array), rank))


class Tucker(Factored):
    """A small core, and one matrix of shape (dimension, rank) for each of its axes."""

    def __init__(self, core: Array, factors: Sequence[Array]) -> None:
        ranks = [f"rank {axis}" for axis in range(len(factors))]
        super().__init__([core, *factors], [ranks, *enumerate(ranks)])

    @staticmethod
    def fit(array: Array, rank: Ranks) -> Tucker:
        """Factor a dense array by higher-order orthogonal iteration."""
        core, *factors = fit_tucker(to_array(array), rank)
        return Tucker(core, factors)


class TensorTrain(Factored):
    """A chain of cores of shape (rank, dimension, next rank). The outer two ranks are equal."""

    def __init__(self, cores: Sequence[Array]) -> None:
        length = len(cores)
        terms = [(f"rank {axis}", axis, f"rank {(axis + 1) % length}") for axis in range(length)]
        super().__init__(cores, terms)

    @staticmethod
    def fit(array: Array, rank: Ranks) -> TensorTrain:
        """Factor a dense array by successive singular value decompositions."""
        return TensorTrain(fit_tensor_train(to_array(array), rank))


class TwoMatrices(Factored):
    """A transitive verb as two matrices of shape (N, S): `(subj @ subject) * (obj @ object)`."""

    def __init__(self, subject: Array, object: Array) -> None:
        super().__init__([subject, object], [(0, 1), (2, 1)])


def list_dense_arrays(values: Iterable[Array | Factored]) -> list[Array]:
    """The arrays among `values`, with each factored one replaced by its factors."""
    arrays = []
    for value in values:
        arrays += value.factors if isinstance(value, Factored) else [value]
    return arrays


def expand_factors(
    diagram: Diagram, find_array: Callable[[Node], object]
) -> tuple[Diagram, list[Node]]:
    """The diagram with each factored word replaced by its factors, and the edges to look up.

    The diagram's links are expanded too, but the edges keep the types that their arrays have.
    """
    graph, originals = expand_links(diagram).graph, iter(list_edges(diagram.nodes))
    images, edges = list(map(to_diagram, graph.nodes)), []
    for index in (index for index, node in enumerate(graph.nodes) if list_edges([node])):
        edge = next(originals)
        if isinstance(edge, Box) and isinstance(array := find_array(edge), Factored):
            image = array.build_diagram(edge.undaggered)
            images[index] = image.dagger() if edge.is_dagger else image
            edges += list_edges(images[index].nodes)
        else:
            edges.append(edge)
    return substitute_nodes(graph, images), edges
