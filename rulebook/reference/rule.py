import re
from dataclasses import dataclass, replace

from rulebook.parts import Needs
from rulebook.settings import Settings


@dataclass(frozen=True)
class Rule:
    name: str
    text: str = ""
    house: tuple[str, ...] = ()
    """The parts that are house rulings."""
    key: str = ""
    die: str = ""
    lasts: str = ""
    needs: Needs = ()

    def as_played(self, settings: Settings) -> "Rule | None":
        """In the game's own words, less each sentence that speaks of a part that is off."""
        has, say = settings.has, settings.words.say
        if not (has.include(self.needs) and has.allow(self.name)):
            return None

        def kept(text: str) -> str:
            return " ".join(filter(has.allow, re.split(r"(?<=\.) (?=[A-Z“])", say(text))))

        text = kept(self.text).rstrip(".")
        house = tuple(filter(None, map(kept, self.house)))
        if not (text or house):
            return None
        return replace(self, name=say(self.name), text=text, house=house, key=self.anchor)

    @property
    def anchor(self) -> str:
        """What a link calls it: its key, or else its name."""
        return self.key or re.sub(r"[^a-z0-9]+", "-", self.name.lower()).strip("-")
