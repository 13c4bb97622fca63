"""What a fight or a Mission cost an Operator: how they came in, against how they are now."""

from dataclasses import replace

from rulebook.events import Event, Line, Told, Tone
from rulebook.figures import TRAIT_NAMES, Entrance, Figure, Operator, Wound
from rulebook.seat import CONTROL, NOBODY, control_and, overlap
from rulebook.state import State
from rulebook.table import Table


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

    @property
    def facts(self) -> list[str]:
        gauges = {"HP": self.hp, "DR": self.dr, "Conviction": self.conviction}
        gauges["Maximum Conviction"] = self.max_conviction
        facts = [f"{label} {old} → {new}" for label, (old, new) in gauges.items() if old != new]
        if self.panics:
            facts.append(
                ": ".join(filter(None, ("Panicked", ", ".join(filter(None, self.panics)))))
            )
        return facts + [f"◆ {TRAIT_NAMES[key]}" for key in self.distortions]

    def line(self) -> Line:
        tone = Tone.PLAIN if self.wound is Wound.HEALTHY and not self.half_life else Tone.HARM
        text = "Unconscious, in Half-Life" if self.half_life else self.wound.label
        if self.retired:
            text += ", and left the squad"
        elif self.left:
            text += ", and left the fight"
        return Line(
            verdict=self.name,
            text=text,
            note=" · ".join(self.facts) or "as they came in",
            tone=Tone.VOID if self.distortions else tone,
        )


def retired_in_this_mission(state: State) -> dict[str, Operator]:
    mission = state.mission
    return {operator.id: operator for operator in mission.retired} if mission else {}


def tell_toll(table: Table, operator: Operator, entrance: Entrance, *, left: bool = False) -> None:
    """Each reader gets one version, which names the Panics that they were told of."""
    toll = toll_of(operator, entrance, left=left)
    if table.state.find(Operator, operator.id) is None:
        toll = toll.model_copy(update={"retired": True})
    private, secret = entrance.private_panics, entrance.secret_panics
    already_told = NOBODY
    if secret:
        whole = toll.model_copy(update={"panics": (*toll.panics, *private, *secret)})
        table.tell(whole, to=CONTROL)
        already_told = CONTROL
    if private:
        theirs = toll.model_copy(update={"panics": (*toll.panics, *private)})
        readers = overlap(control_and(operator.id), table.room)
        table.told.append(Told(theirs, readers, unless=already_told))
        already_told = readers
    table.told.append(Told(toll, table.room, unless=already_told))


def toll_of(operator: Operator, entrance: Entrance, *, left: bool = False) -> Toll:
    gained, most = operator.record[entrance.distortions :], operator.max_conviction
    return Toll(
        subject=operator.id,
        name=operator.handle,
        wound=operator.wound,
        hp=(entrance.hp, operator.hp),
        dr=(entrance.dr, operator.dr),
        conviction=(entrance.conviction, operator.conviction),
        max_conviction=(most if entrance.max_conviction is None else entrance.max_conviction, most),
        panics=entrance.panics,
        distortions=tuple(each.key for each in gained if not each.annulled),
        left=left,
        half_life=operator.has("half_life"),
    )
