"""A bound on the work of a search."""

from .errors import BudgetExceeded


class Budget:
    """Counts down from `limit`. `message` is that of the error, with a field for the limit."""

    def __init__(self, limit: int, message: str) -> None:
        self._limit = self._remaining = limit
        self._message = message

    def consume(self, count: int) -> None:
        self._remaining -= count
        if self._remaining < 0:
            raise BudgetExceeded(self._message.format(limit=self._limit))
