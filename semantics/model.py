"""Models: the functor from diagrams to arrays."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from math import inf
from numbers import Integral, Real
from types import MappingProxyType
from typing import Any
lazy from concurrent.futures import Executor

from wirework.diagrams.diagram import Diagram, to_diagram
from wirework.diagrams.graphs.node import Node
from wirework.diagrams.nodes import Box
from wirework.diagrams.types import Formula, Ty
from wirework.support.errors import WireworkError, require_instance

from .arrays.factored import Factored
from .arrays.random_arrays import RandomArrays
from .arrays.symbols import (
    Expression,
    Symbols,
    collect_names,
    collect_symbols,
    map_entries,
    resolve_symbols,
)
from .arrays.table import ArraySource, ArrayTable
from .backends.backend import Backend
from .backends.libraries import Array, DType
from .contraction.network import Shape
from .contraction.plan import Plan
from .cost import Cost
from .dimensions import Dimensions, Dims
from .evaluator import Evaluator
from .number_type import NumberType
lazy from .batching.compiled import Compiled
lazy from .batching.mapping import map_diagrams

DEFAULT_MEMORY_BYTES = 4_000_000_000

# The keys are boxes or their names. `Mapping` is invariant in its key, so no union describes them.
type Arrays = Mapping[Any, object]


class Model:
    """A dimension for each atom and an array for each box. Call it on a diagram to evaluate it.

    `dims` is keyed by atom or name, or is one number for all. `arrays` is keyed by box or name.
    Axes are the domain's atoms and then the codomain's. Evaluation holds at most `memory` bytes
    beyond the arrays.

    >>> from wirework import Spider, Word
    >>> n = Ty("n")
    >>> Model({n: 3}, {"v": [3, 4, 5]})(Word("v", n) >> Spider(1, 0, n))
    array(12.)
    """

    def __init__(
        self,
        dims: Dims,
        arrays: Arrays | None = None,
        *,
        dtype: DType = None,
        memory: int = DEFAULT_MEMORY_BYTES,
        source: ArraySource | None = None,
    ) -> None:
        self.dimensions = Dimensions(dims)
        require_instance(memory, Real, "memory is a number of bytes")
        if not 0 <= memory < inf:
            raise WireworkError(f"memory is a number of bytes; got {memory}")
        self._dtype = dtype
        self.table = ArrayTable(self.dimensions, {} if arrays is None else arrays, source)
        self.number_type = NumberType.from_arrays(
            self.table.list_dense_arrays(),
            object if isinstance(source, Symbols) else dtype,
            has_source=source is not None,
        )
        self.evaluator = Evaluator(self.table, self.number_type, int(memory))

    @classmethod
    def random(
        cls, dims: Dims, seed: int = 0, arrays: Arrays | None = None, **options: Any
    ) -> Model:
        """A model that gives a repeatable random array to any box not in `arrays`."""
        require_instance(seed, Integral, "the second argument is the seed, an integer")
        return cls(dims, arrays, source=RandomArrays(int(seed)), **options)

    @classmethod
    def symbolic(cls, dims: Dims, arrays: Arrays | None = None) -> Model:
        """A model that gives sympy symbols, such as `f_0_1`, to any box not in `arrays`."""
        return cls(dims, arrays, source=Symbols())

    @property
    def dims(self) -> dict[str, int] | int:
        return copy(self.dimensions.dims)

    @property
    def dtype(self) -> DType:
        return self._dtype

    @property
    def memory(self) -> int:
        return self.evaluator.limit.max_bytes

    @property
    def arrays(self) -> Mapping[Box | str, Array]:
        """The arrays that were given. To change one, make a new model."""
        return MappingProxyType(self.table.arrays)

    @property
    def source(self) -> ArraySource | None:
        """What generates the array of a box that was given none."""
        return self.table.source

    def __call__(self, diagram: Diagram | Ty) -> Array:
        return self.evaluator.evaluate_diagram(diagram)

    def map(
        self,
        diagrams: Iterable[Diagram],
        *,
        progress: bool = False,
        executor: Executor | None = None,
    ) -> Iterator[Array]:
        """The value of each diagram of a stream, in order and in bounded memory.

        Work is grouped across diagrams, so that each use of one word is one matrix product.
        An `executor`, or a Dask client, distributes it over workers.
        """
        require_instance(diagrams, Iterable, "map takes a list or a stream of diagrams")
        return map_diagrams(self.evaluator, diagrams, progress, executor)

    def compile(self, diagram: Diagram) -> Compiled:
        """A function that evaluates this diagram with some of its boxes varied, a row at a time."""
        return Compiled(self.evaluator, to_diagram(diagram))

    def cost(self, diagram: Diagram | Ty) -> Cost:
        """The operations and memory that evaluating would take, computed from the dimensions."""
        return self.evaluator.compute_cost(to_diagram(diagram))

    def subs(self, values: Mapping[Expression, Expression]) -> Model:
        """This model with values substituted for sympy symbols, given as symbols or by name."""
        require_instance(values, Mapping, "subs takes a dict, keyed by symbol or by name")
        generated_arrays, keys = self._resolve_symbols(list(values))
        substitutions = dict(zip(keys, values.values()))

        def substitute_entries(array: Array) -> Array:
            if isinstance(array, Factored):
                return Factored(list(map(substitute_entries, array.factors)), array.terms)
            return map_entries(lambda entry: entry.subs(substitutions, simultaneous=True), array)

        originals = self.table.arrays | generated_arrays
        arrays = {key: substitute_entries(array) for key, array in originals.items()}
        return Model(self.dims, arrays, dtype=self.dtype, memory=self.memory, source=self.source)

    def derivative(self, diagram: Diagram, *symbols: Expression) -> Array:
        """The derivative of a diagram's value by sympy symbols or their names, entry by entry."""
        if not self.number_type.is_exact:
            raise WireworkError("derivative needs sympy entries; torch and JAX have their own")
        value, (_, variables) = self(diagram), self._resolve_symbols(symbols)
        return map_entries(lambda entry: entry.diff(*variables), value)

    def _resolve_symbols(
        self, terms: Sequence[Expression]
    ) -> tuple[dict[Box | str, Array], list[Expression]]:
        """The generated arrays that `terms` refer to, and `terms` in the model's symbols."""
        generated_arrays: dict[Box | str, Array] = {}
        if isinstance(self.source, Symbols):
            for box in self.source.find_boxes(collect_names(terms)):
                if not self.table.has_array(box):
                    generated_arrays[box] = self.get_array(box)
        available = collect_symbols([*self.table.list_dense_arrays(), *generated_arrays.values()])
        is_generated = isinstance(self.source, Symbols)
        return generated_arrays, [resolve_symbols(term, available, is_generated) for term in terms]

    def __repr__(self) -> str:
        return f"<Model of {len(self.arrays)} array(s), dimensions {self.dims}>"

    @property
    def backend(self) -> Backend:
        return self.number_type.backend

    def get_dimension(self, atom: Formula) -> int:
        return self.dimensions[atom.name]

    def get_shape(self, node: Node) -> Shape:
        """The shape that a node's array must have."""
        return self.dimensions.get_shape(node)

    def has_array(self, box: Box) -> bool:
        """Whether an array was given for a box, by the box or by its name."""
        return self.table.has_array(box)

    def find_array(self, box: Box) -> Array:
        """The array or factors given for a box, or for the box it is the dagger of; or None."""
        return self.table.find_array(box)

    def get_array(self, node: Node) -> Array:
        """The dense array of a node other than a spider or a link, in the model's number type."""
        return self.evaluator.compute_dense_array(node)

    def prepare_diagram(self, diagram: Diagram | Ty) -> tuple[Plan, list[Node]]:
        """The plan for a diagram's shape, and the nodes whose arrays are its operands."""
        return self.evaluator.prepare_diagram(diagram)
