"""A top-to-bottom sweep, which fixes the left-to-right order of strands and where they cross."""

from collections import deque
from itertools import accumulate

from wirework.render.appearance import PieceKind
from wirework.support.errors import WireworkError

from .sketch import TOP, Anchors, Piece, Sketch

MAX_CROSSINGS = 20_000
# The cost, in crossings, of moving a strand away from the other inputs of its consumer.
_SEPARATION_COST = 0.9


class Sweep:
    """Places each piece on the `front` of open strands, as soon as its inputs are adjacent.

    An anchored state is placed with its parent. A floating state is placed on demand, next to the
    other inputs of its consumer. Pieces are identified by their indices in the sketch.
    """

    def __init__(self, sketch: Sketch, anchors: Anchors, max_overpass: int = MAX_CROSSINGS) -> None:
        """One crossing piece takes a strand over at most `max_overpass` others."""
        self.sketch, self._anchors, self._max_overpass = sketch, anchors, max_overpass
        # The pieces in order of placement, each with the number of strands to its left.
        self.steps: list[tuple[Piece, int]] = []
        self.crossing_count = 0
        # The relative position of each strand's lower end in the front, from 0 to 1.
        self.end_positions: dict[int, float] = {}
        self._pieces = pieces = sketch.pieces
        self._front = list(sketch.inputs)
        self._consumer = {
            strand: index for index, piece in enumerate(pieces) for strand in piece.ins
        }
        anchored = {x for slots in anchors.values() for states in slots.values() for x in states}
        # These two dictionaries are ordered sets of pieces that are yet to be placed.
        self._floating = dict.fromkeys(
            index for index, piece in enumerate(pieces) if not piece.ins and index not in anchored
        )
        self._blocked: dict[int, None] = {}
        self._ready: deque[int] = deque()
        self._floating_producer = {
            strand: state for state in self._floating for strand in pieces[state].outs
        }
        # For each piece, its inputs that are not yet open, and those of them from floating states.
        self._missing_counts = [len(piece.ins) for piece in pieces]
        self._floating_counts = [0] * len(pieces)
        for strand in self._floating_producer.keys() & self._consumer.keys():
            self._floating_counts[self._consumer[strand]] += 1

    def run(self, may_cross: bool) -> bool:
        """Place the pieces. Returns False on a cycle, or on a crossing unless `may_cross`."""
        self._notify_consumers(TOP, self.sketch.inputs)
        self._place_pieces(self._list_anchored_states(TOP, 0))
        while self._ready or self._blocked or self._floating:
            if self._ready:
                index = self._ready.popleft()
                self._place_floating_producers(self._pieces[index].ins)
                if (start := self._find_adjacent_inputs(self._pieces[index])) is None:
                    self._blocked[index] = None
                else:
                    self._place_consumer(index, start)
            elif not self._blocked:
                self._place_pieces([(next(iter(self._floating)), len(self._front))])
            elif may_cross:
                self._place_with_crossings()
            else:
                return False
        outputs = self.sketch.outputs
        if any(self._missing_counts) or (self._front != outputs and not may_cross):
            return False
        self._record_end_positions(outputs, 0)
        self._permute_front(0, outputs)
        return True

    def _find_adjacent_inputs(self, piece: Piece) -> int | None:
        """The index in the front at which the inputs of `piece` start, if they are adjacent."""
        ins, front = piece.ins, self._front
        start = front.index(ins[0])
        if front[start : start + len(ins)] == ins:
            return start
        if piece.is_symmetric:
            legs = set(ins)
            while start and front[start - 1] in legs:
                start -= 1
            if set(front[start : start + len(ins)]) == legs:
                return start
        return None

    def _place_floating_producers(self, ins: list[int]) -> None:
        """Place the floating states that produce any of `ins`, outward from the first open one."""
        if not self._floating:
            return
        producer = self._floating_producer
        first = next(
            i for i, strand in enumerate(ins) if producer.get(strand) not in self._floating
        )
        for port in *range(first - 1, -1, -1), *range(first + 1, len(ins)):
            if (state := producer.get(ins[port], TOP)) in self._floating:
                if port < first:
                    start = self._front.index(ins[port + 1])
                else:
                    start = self._front.index(ins[port - 1]) + 1
                self._place_pieces([(state, start)])

    def _place_consumer(self, index: int, start: int) -> None:
        """Place a piece that has inputs, and retry the blocked pieces next to it."""
        self._blocked.pop(index, None)
        self._place_pieces([(index, start)])
        if not self._blocked:
            return
        end = start + len(self._pieces[index].outs)
        for strand in self._front[max(0, start - 1) : end + 1]:
            if (consumer := self._consumer.get(strand, TOP)) in self._blocked:
                del self._blocked[consumer]
                self._ready.append(consumer)

    def _place_pieces(self, stack: list[tuple[int, int]]) -> None:
        """Place each piece of `stack` at its index in the front, and then its anchored states.

        The last piece is placed first: working from the right keeps the other indices valid.
        """
        front = self._front
        while stack:
            index, start = stack.pop()
            piece = self._pieces[index]
            end = start + len(piece.ins)
            if piece.ins:
                piece.ins = front[start:end]
                self._record_end_positions(piece.ins, start)
            front[start:end] = piece.outs
            self.steps.append((piece, start))
            self._notify_consumers(index, piece.outs)
            if index in self._anchors:
                stack += self._list_anchored_states(index, start)

    def _list_anchored_states(self, parent: int, start: int) -> list[tuple[int, int]]:
        """The states anchored to `parent`, whose outputs begin at `start`, with their indices."""
        slots = sorted(self._anchors[parent].items())
        return [(state, start + slot) for slot, states in slots for state in states]

    def _record_end_positions(self, strands: list[int], start: int) -> None:
        for position, strand in enumerate(strands, start):
            self.end_positions[strand] = (position + 0.5) / len(self._front)

    def _notify_consumers(self, producer: int, outs: list[int]) -> None:
        """Queue each consumer of `outs` that now lacks only inputs from floating states."""
        if was_floating := producer in self._floating:
            del self._floating[producer]
        for strand in outs:
            if (consumer := self._consumer.get(strand)) is None:
                continue
            is_first_input = self._missing_counts[consumer] == len(self._pieces[consumer].ins)
            self._missing_counts[consumer] -= 1
            self._floating_counts[consumer] -= was_floating
            is_ready = self._missing_counts[consumer] == self._floating_counts[consumer]
            # A later input from a floating state means that the consumer is already queued.
            if is_ready and (is_first_input or not was_floating):
                self._ready.append(consumer)

    def _place_with_crossings(self) -> None:
        """Place the blocked piece whose inputs are closest together."""
        position_of = {strand: position for position, strand in enumerate(self._front)}

        def count_intervening_strands(index: int) -> int:
            positions = [position_of[strand] for strand in self._pieces[index].ins]
            return max(positions) - min(positions) + 1 - len(positions)

        index = min(self._blocked, key=count_intervening_strands)
        self._place_consumer(index, self._gather_inputs(self._pieces[index], position_of))

    def _gather_inputs(self, piece: Piece, position_of: dict[int, int]) -> int:
        """Cross strands until the inputs of `piece` are adjacent. Returns where they start.

        Of the intervening strands, a prefix moves left and the rest right, at the least cost.
        """
        inputs = sorted(piece.ins, key=position_of.__getitem__)
        start, end, legs = position_of[inputs[0]], position_of[inputs[-1]], set(inputs)
        intervening = [strand for strand in self._front[start:end] if strand not in legs]
        cost_differences = []
        for count, strand in enumerate(intervening):
            left_input_count = position_of[strand] - start - count
            siblings = self._pieces[self._consumer[strand]].ins if strand in self._consumer else []
            positions = [position_of[sibling] for sibling in siblings if sibling in position_of]
            left_cost = left_input_count + _SEPARATION_COST * any(x > end for x in positions)
            right_cost = (
                len(inputs)
                - left_input_count
                + _SEPARATION_COST * any(x < start for x in positions)
            )
            cost_differences.append(left_cost - right_cost)
        costs = list(accumulate(cost_differences, initial=0.0))
        split = costs.index(min(costs))
        ordered_inputs = inputs if piece.is_symmetric else piece.ins
        self._permute_front(start, intervening[:split] + ordered_inputs + intervening[split:])
        return start + split

    def _permute_front(self, start: int, target: list[int]) -> None:
        """Bring the strands from `start` into the order `target`, moving one at a time."""
        front = self._front
        while target:
            if front[start] == target[0]:
                start, target = start + 1, target[1:]
                continue
            # Either the strand that belongs at `start` moves left, or the one there moves right.
            left_distance, right_distance = front.index(target[0], start) - start, 0
            predecessors = set(target[: target.index(front[start])])
            limit = min(len(predecessors), self._max_overpass)
            while right_distance < limit and front[start + right_distance + 1] in predecessors:
                right_distance += 1
            if right_distance > left_distance:
                self._add_crossing(start, start + right_distance + 1, is_leftward=False)
            else:
                first = start + max(0, left_distance - self._max_overpass)
                self._add_crossing(first, start + left_distance + 1, is_leftward=True)

    def _add_crossing(self, start: int, end: int, is_leftward: bool) -> None:
        """Rotate `front[start:end]`, so that its last or its first strand passes over the rest."""
        ins = self._front[start:end]
        outs = [ins[-1], *ins[:-1]] if is_leftward else [*ins[1:], ins[0]]
        self._front[start:end] = outs
        self.steps.append((Piece(PieceKind.CROSSING, None, ins, outs), start))
        self.crossing_count += len(ins) - 1
        if self.crossing_count > MAX_CROSSINGS:
            raise WireworkError(f"too large to draw: it has over {MAX_CROSSINGS:,} crossings")
