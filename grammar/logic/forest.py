"""Packed forests: count the solutions of a goal, and select any one, without enumerating them."""

from collections.abc import Callable, Hashable, Iterable
from operator import itemgetter
from typing import NamedTuple

from wirework.support.budget import Budget
from wirework.support.trampoline import Recursive, run_recursive

DEFAULT_BUDGET = 3_000_000
_BUDGET_MESSAGE = (
    "the search stopped at its budget of {limit:,} steps, so there may still be a proof; "
    "raise the budget"
)

# The number of a goal's solutions, and their minimum cost.
type _Summary = tuple[int, int]


class Production[Goal, Rule](NamedTuple):
    """One rule that concludes a goal, and the subgoals that remain."""

    rule: Rule
    subgoals: tuple[Goal, ...]


class Forest[Goal: Hashable, Rule]:
    """The memoised solutions of goals, each numbered by a rank from 0.

    `expand_goal` must reach each solution by exactly one production, and no goal may depend on
    itself. The solution of rank 0 minimises the sum of `compute_cost` over its goals.
    """

    def __init__(
        self,
        expand_goal: Callable[[Goal], Iterable[Production[Goal, Rule]]],
        budget: int,
        compute_cost: Callable[[Goal], int] = lambda _: 0,
    ) -> None:
        self._expand_goal, self._compute_cost = expand_goal, compute_cost
        self.budget = Budget(budget, _BUDGET_MESSAGE)
        self._summaries: dict[Goal, _Summary] = {}
        # The productions that have a solution, cheapest first, each after its cost and its count.
        self._productions: dict[Goal, list[tuple[int, int, Production[Goal, Rule]]]] = {}

    def count_solutions(self, goal: Goal) -> int:
        count, _ = self._summaries.get(goal) or run_recursive(self._solve_goal(goal))
        return count

    def _solve_goal(self, goal: Goal) -> Recursive[_Summary]:
        summaries, solvable, total, step_count = self._summaries, [], 0, 1
        for production in self._expand_goal(goal):
            count, cost = 1, 0
            step_count += 1
            for subgoal in production.subgoals:
                subcount, subcost = summaries.get(subgoal) or (yield self._solve_goal(subgoal))
                if not subcount:
                    break
                count *= subcount
                cost += subcost
            else:
                solvable.append((cost, count, production))
                total += count
        self.budget.consume(step_count)
        summary = 0, 0
        if solvable:
            solvable.sort(key=itemgetter(0))
            self._productions[goal] = solvable
            summary = total, self._compute_cost(goal) + solvable[0][0]
        summaries[goal] = summary
        return summary

    def select_production(self, goal: Goal, rank: int) -> tuple[Rule, list[tuple[Goal, int]]]:
        """The last rule of the solution of this `rank`, and each subgoal with its own rank."""
        for _, count, (rule, subgoals) in self._productions[goal]:
            if rank < count:
                ranked_subgoals = []
                for subgoal in subgoals:
                    rank, subgoal_rank = divmod(rank, self._summaries[subgoal][0])
                    ranked_subgoals.append((subgoal, subgoal_rank))
                return rule, ranked_subgoals
            rank -= count
        raise IndexError(rank)
