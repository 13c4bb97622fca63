from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    name: str
    text: str = ""
    house: tuple[str, ...] = ()
    """The parts that are house rulings."""
    key: str = ""
    die: str = ""
    lasts: str = ""
