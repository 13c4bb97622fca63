"""What a fight or a Mission cost an Operator: how they came in, against how they are now."""

from dataclasses import replace

from rulebook.events import Event, Line, Tellable, Tone
from rulebook.figures import TRAIT_NAMES, Entrance, Figure, Operator, Wound
from rulebook.parts import USUAL_WORDS, Words
from rulebook.secrecy import Readers
from rulebook.state import State
from rulebook.table import Table
from rulebook.tagged import added


def entrance_of(figure: Figure) -> Entrance:
    entrance = Entrance(id=figure.id, hp=figure.hp, dr=figure.dr)
    if isinstance(figure, Operator):
        return replace(
            entrance,
            conviction=figure.conviction,
            max_conviction=figure.max_conviction,
            distortions=len(figure.record),
        )
    return entrance


class Toll(Event, tag="toll"):
    subject: str
    name: str
    wound: Wound
    hp: tuple[int, int]
    dr: tuple[int, int]
    conviction: tuple[int, int]
    max_conviction: tuple[int, int] = (0, 0)
    panics: tuple[str, ...]
    distortions: tuple[str, ...]
    left: bool
    half_life: bool = False
    retired: bool = False
    private: int = added(0)
    """How many of `panics`, after those that the squad saw, only their player and Control know."""
    secret: int = added(0)
    """How many of `panics`, at its end, only Control knows."""
    bleeding: bool | None = added(None)
    """Whether someone who is Down is still bleeding."""
    called: tuple[str, str] = added(("HP", "DR"))

    @property
    def costs(self) -> list[str]:
        hp, dr = self.called
        gauges = {hp: self.hp, dr: self.dr, "Conviction": self.conviction}
        gauges["Maximum Conviction"] = self.max_conviction
        costs = [f"{label} {old} → {new}" for label, (old, new) in gauges.items() if old != new]
        if self.panics:
            costs.append(
                ": ".join(filter(None, ("Panicked", ", ".join(filter(None, self.panics)))))
            )
        return costs + [f"◆ {TRAIT_NAMES[key]}" for key in self.distortions]

    def redacted(self, readers: Readers) -> Tellable | None:
        private = self.private if readers.play(self.subject) else 0
        known = len(self.panics) - self.secret - self.private + private
        update = {"panics": self.panics[:known], "private": private, "secret": 0}
        return self.model_copy(update=update)

    def line(self) -> Line:
        tone = Tone.PLAIN if self.wound is Wound.HEALTHY and not self.half_life else Tone.HARM
        text = "Unconscious, in Half-Life" if self.half_life else self.wound.label
        if self.wound is Wound.DOWN and self.bleeding is not None:
            text += " and bleeding" if self.bleeding else " and stable"
        if self.retired:
            text += ", and left the squad"
        elif self.left:
            text += ", and left the fight"
        return Line(
            verdict=self.name,
            text=text,
            note=" · ".join(self.costs) or "as they came in",
            tone=Tone.VOID if self.distortions else tone,
        )


def retired_in_this_mission(state: State) -> dict[str, Operator]:
    mission = state.mission
    return {operator.id: operator for operator in mission.retired} if mission else {}


def tell_toll(table: Table, operator: Operator, entrance: Entrance, *, left: bool = False) -> None:
    toll = toll_of(operator, entrance, left=left, words=table.settings.words)
    update = {
        "retired": table.state.find(Operator, operator.id) is None,
        "panics": (*toll.panics, *entrance.private_panics, *entrance.secret_panics),
        "private": len(entrance.private_panics),
        "secret": len(entrance.secret_panics),
    }
    table.tell(toll.model_copy(update=update))


def toll_of(
    operator: Operator, entrance: Entrance, *, left: bool = False, words: Words = USUAL_WORDS
) -> Toll:
    gained = operator.record[entrance.distortions :]
    most = operator.max_conviction
    return Toll(
        subject=operator.id,
        name=operator.handle,
        wound=operator.wound,
        hp=(entrance.hp, operator.hp),
        dr=(entrance.dr, operator.dr),
        conviction=(entrance.conviction, operator.conviction),
        max_conviction=(most if entrance.max_conviction is None else entrance.max_conviction, most),
        panics=entrance.panics,
        distortions=tuple(held.key for held in gained if not held.annulled),
        left=left,
        called=(words.hp, words.dr),
        half_life=operator.has("half_life"),
        bleeding=operator.bleeding if operator.wound is Wound.DOWN else None,
    )
