"""`equal`: equality up to the built-in laws."""

from wirework.support.garbage_collection import pause_gc

from .canonical.form import compute_canonical_form
from .collapsed import encode_collapsed
from .diagram import Diagram, to_diagram
from .types import Ty


@pause_gc
def equal(first: Diagram | Ty, second: Diagram | Ty) -> bool:
    """Whether yanking, fusion, cut and the laws of swaps can turn one diagram into the other.

    >>> from wirework import Cap, Cup, Id
    >>> n = Ty("n")
    >>> equal(n @ Cap(n.r, n) >> Cup(n, n.r) @ n, Id(n))
    True
    """
    first, second = to_diagram(first), to_diagram(second)
    if first.get_boundaries() != second.get_boundaries():
        return False
    form = compute_canonical_form(encode_collapsed(first))
    return form == compute_canonical_form(encode_collapsed(second))
