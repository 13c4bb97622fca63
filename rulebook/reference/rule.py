import re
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

    @property
    def anchor(self) -> str:
        """What a link calls it: its key, or else its name."""
        return self.key or re.sub(r"[^a-z0-9]+", "-", self.name.lower()).strip("-")
