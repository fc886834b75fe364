"""What an evaluation will cost, and the limit on its memory."""

from math import prod
from typing import NamedTuple

from wirework.support.errors import WireworkError, truncate_text

from .contraction.network import Shape
from .contraction.plan import Plan


class Cost(NamedTuple):
    """`parameters` counts the entries of the distinct arrays, and `dense_parameters` what they
    would be with no recipes and no factors. `operations` counts multiplications. `peak_bytes` is
    the most memory held at once beyond the arrays."""

    parameters: int
    operations: int
    peak_bytes: int
    dense_parameters: int
    itemsize: int

    def __str__(self) -> str:
        stored, dense = (
            f"{count:,} ({format_bytes(count * self.itemsize)})"
            for count in (self.parameters, self.dense_parameters)
        )
        return (
            f"parameters   {stored}\nif all dense {dense}\n"
            f"operations   {self.operations:,}\npeak memory  {format_bytes(self.peak_bytes)}"
        )


def format_bytes(size: int) -> str:
    """A size in decimal units, such as 19 TB."""
    for power, unit in enumerate(["bytes", "kB", "MB", "GB", "TB", "PB", "EB"]):
        if size < 999.5 * 1000**power:
            return f"{size / 1000**power:.{1 if power and size < 10 * 1000**power else 0}f} {unit}"
    return f"10^{int(size.bit_length() * 0.30103)} bytes"


class MemoryLimit(NamedTuple):
    """The bytes that an evaluation may hold, and the bytes of one entry."""

    max_bytes: int
    itemsize: int

    @property
    def max_entries(self) -> int:
        return self.max_bytes // self.itemsize

    def require_entries(self, entry_count: int, description: str, shape: Shape) -> None:
        if entry_count > self.max_entries:
            raise WireworkError(
                f"{description}, of shape {truncate_text(shape)}, "
                f"needs {format_bytes(entry_count * self.itemsize)}; "
                f"the model's memory limit is {format_bytes(self.max_bytes)}"
            )

    def require_shape(self, description: str, shape: Shape) -> None:
        self.require_entries(prod(shape), description, shape)

    def reject_plan(self, plan: Plan) -> None:
        """Raise the error for a plan that exceeds the limit, naming its largest tensor."""
        result_shape = plan.network.get_shape(plan.network.output)
        shape = max([result_shape, *(step.result_shape for step in plan.products)], key=prod)
        description = "the result" if shape is result_shape else "an intermediate tensor"
        self.require_shape(description, shape)
        self.require_entries(plan.peak_entries, f"the work around {description}", shape)
