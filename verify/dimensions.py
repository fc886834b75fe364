"""Choosing the dimensions of trials, so that they are large enough to fail and cheap to run."""

from collections import Counter
from collections.abc import Hashable
from math import inf, prod

from wirework.diagrams.graphs.hypergraph import Hypergraph
from wirework.diagrams.types import Formula
from wirework.rewrite import Rule
from wirework.semantics import Model
from wirework.support.errors import WireworkError
from wirework.support.spelling import reject_misspellings, select_checked_names

from .trials import list_boxes
from .verdicts import Dims

# Work is the number of exact multiplications and stored entries of the costlier side. Dimensions
# are chosen to stay within the target, and a trial above the maximum is not run.
TARGET_WORK = 300_000
MAX_WORK = 30_000_000
# At dimension 2, many false equations hold.
MIN_ADEQUATE_DIMENSION = 3
_MAX_DIMENSION_SPREAD = 4


class DimensionPlanner:
    """Chooses dimensions for the `free_atoms` of a rule's `sides`: those not in `fixed_dims`."""

    def __init__(
        self, sides: list[Hypergraph[Formula]], dims: Dims | int, model_dims: Dims | int
    ) -> None:
        self._index_counts = _count_indices(sides)
        self.fixed_dims = _merge_dimensions(list(self._index_counts), dims, model_dims)
        self.free_atoms = [name for name in self._index_counts if name not in self.fixed_dims]
        self._work_cache: dict[Hashable, float] = {}

    @property
    def sufficient_dims(self) -> Dims:
        """Dimensions at which no two indices of a side need coincide, so no larger ones matter."""
        return self.fixed_dims | {name: self._index_counts[name] for name in self.free_atoms}

    def assign_uniformly(self, size: int) -> Dims:
        """The fixed dimensions, and `size` for each free atom."""
        return self.fixed_dims | dict.fromkeys(self.free_atoms, size)

    def choose_unequal(
        self, rule: Rule, min_size: int, ranks: list[int], speedup: int
    ) -> tuple[Dims | None, bool]:
        """Dimensions from `min_size` up, as unequal as the work allows, and if they are adequate.

        `ranks` orders the free atoms by size, and `speedup` scales the limits on work. The sizes
        are lowered as far as 2 if necessary, and the result is None if that is still too costly.
        """
        for max_size in range(min_size + min(len(ranks), _MAX_DIMENSION_SPREAD), 1, -1):
            sizes = range(min(min_size, max_size), max_size + 1)
            free_dims = {name: sizes[n % len(sizes)] for name, n in zip(self.free_atoms, ranks)}
            dims = self.fixed_dims | free_dims
            # Above the target, the number of distinct sizes is reduced before the sizes are.
            max_work = TARGET_WORK if ranks and max_size > min_size + 1 else MAX_WORK
            if self.estimate_work(rule, dims) <= max_work * speedup:
                return dims, not ranks or max_size >= MIN_ADEQUATE_DIMENSION
        return None, False

    def choose_large(self, rule: Rule) -> Dims | None:
        """The sufficient dimensions or the nearest within the target, if above the usual ones."""
        sufficient_dims = self.sufficient_dims
        max_size = max(sufficient_dims[name] for name in self.free_atoms)
        while max_size > MIN_ADEQUATE_DIMENSION:
            dims = self.fixed_dims | {
                name: min(max_size, max(MIN_ADEQUATE_DIMENSION, sufficient_dims[name]))
                for name in self.free_atoms
            }
            if self.estimate_work(rule, dims) <= TARGET_WORK:
                return dims
            max_size = max_size * 3 // 4
        return None

    def estimate_work(self, rule: Rule, dims: Dims) -> float:
        """The work of evaluating `rule`, which must outlive the planner: its `id` is a key."""
        key = id(rule), *dims.items()
        if key not in self._work_cache:
            self._work_cache[key] = _compute_work(rule, Model(dims))
        return self._work_cache[key]


def _compute_work(rule: Rule, model: Model) -> float:
    """The multiplications and stored entries of the costlier side; inf if it is too large."""
    if any(prod(model.get_shape(box)) > MAX_WORK for box in list_boxes(rule)):
        return inf
    try:
        costs = [model.cost(side) for side in (rule.lhs, rule.rhs)]
    except WireworkError:  # more axes than an array may have
        return inf
    # Memory, unlike time, is no cheaper in floats.
    entry_count = max(cost.parameters + cost.peak_bytes // 8 for cost in costs)
    if entry_count > MAX_WORK:
        return inf
    return max(cost.operations for cost in costs) + entry_count


def _count_indices(sides: list[Hypergraph[Formula]]) -> Counter[str]:
    """For each atom, the maximum over the two sides of the number of indices of that atom."""
    left, right = (Counter(atom.name for atom in side.labels) for side in sides)
    return left | right


def _merge_dimensions(atoms: list[str], dims: Dims | int, model_dims: Dims | int) -> Dims:
    """The dimensions that `dims=` and the model give to `atoms`. They must not conflict."""
    merged: Dims = {}
    for table in dims, model_dims:
        sizes = dict.fromkeys(atoms, table) if isinstance(table, int) else table
        reject_misspellings(select_checked_names(sizes), atoms, "the atom")
        for name in atoms:
            if name in sizes and merged.setdefault(name, sizes[name]) != sizes[name]:
                raise WireworkError(
                    f"dims= gives {name} the dimension {merged[name]}, and the model {sizes[name]}"
                )
    return merged
