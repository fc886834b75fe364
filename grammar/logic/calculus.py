"""The two Lambek calculi: the associative L and the non-associative NL."""

from wirework.support.errors import WireworkError


def is_associative_calculus(calculus: str) -> bool:
    """True for "L" and false for "NL", in any letter case."""
    if str(calculus).upper() not in ("L", "NL"):
        raise WireworkError(f"the calculus is 'L' or 'NL'; got {calculus!r}")
    return calculus.upper() == "L"
