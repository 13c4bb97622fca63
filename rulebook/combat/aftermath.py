"""What a fight cost: each figure as it came in, against how it is now."""

from dataclasses import replace

from rulebook.combat.board import Encounter, encounter_of
from rulebook.combat.heat import heat_of
from rulebook.events import Event, Line, Tone
from rulebook.figures import Entrance, Figure, Npc, Operator, Wound
from rulebook.nerve.traits import DISTORTIONS
from rulebook.seat import CONTROL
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


def note_panic(table: Table, operator: Operator, name: str) -> None:
    """`name` is empty for a row that the squad is not told."""
    if briefed := table.operator(operator.id).briefed:
        table.change(operator, briefed=replace(briefed, panics=(*briefed.panics, name)))
    if encounter := encounter_of(table.state, operator.id):
        entrances = tuple(
            replace(each, panics=(*each.panics, name)) if each.id == operator.id else each
            for each in encounter.entrances
        )
        table.change(encounter, entrances=entrances)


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

    @property
    def facts(self) -> list[str]:
        gauges = {"HP": self.hp, "DR": self.dr, "Conviction": self.conviction}
        gauges["Maximum Conviction"] = self.max_conviction
        facts = [f"{label} {old} → {new}" for label, (old, new) in gauges.items() if old != new]
        if self.panics:
            facts.append(
                ": ".join(filter(None, ("Panicked", ", ".join(filter(None, self.panics)))))
            )
        return facts + [f"◆ {DISTORTIONS[key].name}" for key in self.distortions]

    def line(self) -> Line:
        tone = Tone.PLAIN if self.wound is Wound.HEALTHY else Tone.HARM
        return Line(
            verdict=self.name,
            text=self.wound.label + ", and left the fight" * self.left,
            note=" · ".join(self.facts) or "as they came in",
            tone=Tone.VOID if self.distortions else tone,
        )


def tell_aftermath(table: Table, encounter: Encounter) -> None:
    fates: dict[str, list[str]] = {
        "Dead": [],
        "Down": [],
        "Left the fight": [],
        "Still standing": [],
    }
    for entrance in encounter.entrances:
        figure, left = table.state.find(Figure, entrance.id), not encounter.combatant(entrance.id)
        if isinstance(figure, Operator):
            table.tell(toll_of(figure, entrance, left=left and not figure.dead))
            fates["Dead"] += [figure.handle] * figure.dead
        elif isinstance(figure, Npc) and not figure.hidden:
            standing = "Left the fight" if left else "Still standing"
            fates[standing if figure.conscious else figure.wound.label].append(figure.handle)
    for fate, names in fates.items():
        if names:
            table.announce("aftermath", ", ".join(names), verdict=fate)
    text = f"The Mission’s Heat is {heat_of(table.state)}."
    verdict = f"Heat +{len(encounter.heated)}"
    table.announce("aftermath_heat", text, verdict=verdict, tone=Tone.WARN, to=CONTROL)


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
    )
