"""Positions on a line that satisfy minimum distances, near the equilibrium of some springs."""

from math import inf

_MAX_ITERATIONS = 40
_DAMPING = 0.7
# A spring within the first tolerance is at rest. Iteration stops if no point moves by the second.
_SPRING_TOLERANCE, _MOVEMENT_TOLERANCE = 0.01, 0.02

# Two points, and the distance from the first to the second.
type Distance = tuple[int, int, float]


class LineSolver:
    """Numbered points with minimum distances, which must be acyclic, `springs` and `pins`.

    A spring pulls its points toward its distance. A pinned point moves only to satisfy a minimum.
    """

    def __init__(self) -> None:
        self._min_distances: list[dict[int, float]] = []
        self.springs: list[Distance] = []
        self.pins: dict[int, float] = {}

    def add_point(self) -> int:
        self._min_distances.append({})
        return len(self._min_distances) - 1

    def require_distance(self, left: int, right: int, distance: float) -> None:
        if distance > self._min_distances[left].get(right, -inf):
            self._min_distances[left][right] = distance

    def solve(self) -> list[float]:
        """The position of each point."""
        point_count, minima = len(self._min_distances), self._sort_minima()
        if self.pins:
            lower = _push_right([self.pins.get(x, -inf) for x in range(point_count)], minima)
            if len(self.pins) == point_count:
                return lower
            upper = _push_left([x if i in self.pins else inf for i, x in enumerate(lower)], minima)

        def make_feasible(xs: list[float]) -> list[float]:
            if self.pins:
                xs = [min(max(x, low), high) for x, low, high in zip(xs, lower, upper)]
            # Both projections satisfy every minimum, and so their mean does.
            return _average(_push_right(xs[:], minima), _push_left(xs, minima))

        packed = _push_right([0.0] * point_count, minima)
        xs = _average(packed, _push_left([max(packed, default=0.0)] * point_count, minima))
        degrees = [0] * point_count
        for first, second, distance in self.springs:
            if not degrees[second]:
                xs[second] = xs[first] + distance
            degrees[first] += 1
            degrees[second] += 1
        xs = make_feasible(xs)
        for _ in range(_MAX_ITERATIONS):
            if (relaxed := self._relax_springs(xs, degrees)) is None:
                break
            previous, xs = xs, make_feasible(relaxed)
            if all(abs(old - new) < _MOVEMENT_TOLERANCE for old, new in zip(previous, xs)):
                break
        return xs

    def _relax_springs(self, xs: list[float], degrees: list[int]) -> list[float] | None:
        """The positions after one damped step, or None if every spring is at rest."""
        relaxed, is_at_rest = xs[:], True
        for first, second, distance in self.springs:
            extension = xs[second] - xs[first] - distance
            if abs(extension) >= _SPRING_TOLERANCE:
                is_at_rest = False
                relaxed[first] += _DAMPING * extension / degrees[first]
                relaxed[second] -= _DAMPING * extension / degrees[second]
        return None if is_at_rest else relaxed

    def _sort_minima(self) -> list[Distance]:
        """The minimum distances in topological order, by Kahn's algorithm."""
        in_degrees = [0] * len(self._min_distances)
        for successors in self._min_distances:
            for right in successors:
                in_degrees[right] += 1
        queue, minima = [point for point, degree in enumerate(in_degrees) if not degree], []
        for left in queue:
            for right, distance in self._min_distances[left].items():
                minima.append((left, right, distance))
                in_degrees[right] -= 1
                if not in_degrees[right]:
                    queue.append(right)
        assert len(queue) == len(in_degrees), "the minimum distances form a cycle"
        return minima


def _push_right(xs: list[float], minima: list[Distance]) -> list[float]:
    """Increase `xs` in place, as little as satisfies `minima`."""
    for left, right, distance in minima:
        if xs[right] < xs[left] + distance:
            xs[right] = xs[left] + distance
    return xs


def _push_left(xs: list[float], minima: list[Distance]) -> list[float]:
    """Decrease `xs` in place, as little as satisfies `minima`."""
    for left, right, distance in reversed(minima):
        if xs[left] > xs[right] - distance:
            xs[left] = xs[right] - distance
    return xs


def _average(first: list[float], second: list[float]) -> list[float]:
    return [(a + b) / 2 for a, b in zip(first, second)]
