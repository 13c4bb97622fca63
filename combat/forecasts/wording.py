"""A forecast's figures, as people read them."""

from math import ceil


def percent(chance: float) -> str:
    """No number of fights shows that something is certain, so it is never 0% or 100%."""
    rounded = round(100 * chance)
    if rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def points(margin: float) -> int:
    return ceil(100 * margin)
