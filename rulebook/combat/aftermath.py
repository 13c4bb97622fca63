"""What a fight cost: each figure as it came in, against how it is now."""

from collections.abc import Callable
from dataclasses import replace

from rulebook.combat.board import Encounter, encounter_of
from rulebook.combat.heat import heat_of
from rulebook.events import Event, Line, Told, Tone
from rulebook.figures import Entrance, Figure, Npc, Operator, Wound
from rulebook.nerve.traits import DISTORTIONS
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


def _note(table: Table, operator: Operator, noted: Callable[[Entrance], Entrance]) -> None:
    """Change what is kept on them for the Mission's debrief, and for their fight's aftermath."""
    if briefed := table.operator(operator.id).briefed:
        table.change(operator, briefed=noted(briefed))
    if encounter := encounter_of(table.state, operator.id):
        entrances = tuple(
            noted(entrance) if entrance.id == operator.id else entrance
            for entrance in encounter.entrances
        )
        table.change(encounter, entrances=entrances)


def note_panic(table: Table, operator: Operator, name: str, *, private: bool) -> None:
    """`private` is for a row whose name is kept from the squad, even if they see the Panic."""
    seen_by_the_squad = table.room == table.state.readers(operator.scene)
    told_to_the_player = table.hears(operator)

    def noted(entrance: Entrance) -> Entrance:
        if seen_by_the_squad and not private:
            return replace(entrance, panics=(*entrance.panics, name))
        if seen_by_the_squad:
            entrance = replace(entrance, panics=(*entrance.panics, ""))
        if told_to_the_player:
            return replace(entrance, private_panics=(*entrance.private_panics, name))
        return replace(entrance, secret_panics=(*entrance.secret_panics, name))

    _note(table, operator, noted)


def note_shown(table: Table, operator: Operator, name: str) -> None:
    """A private row that they show the squad is no secret in the debrief either."""

    def noted(entrance: Entrance) -> Entrance:
        if name not in entrance.private_panics:
            return entrance
        seen = list(entrance.panics)
        if "" in seen:
            seen[seen.index("")] = name
        else:
            seen.append(name)
        private = list(entrance.private_panics)
        private.remove(name)
        return replace(entrance, panics=tuple(seen), private_panics=tuple(private))

    _note(table, operator, noted)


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
        return facts + [f"◆ {DISTORTIONS[key].name}" for key in self.distortions]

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


def tell_aftermath(table: Table, encounter: Encounter) -> None:
    fates: dict[str, list[str]] = {
        "Dead": [],
        "Down": [],
        "Left the fight": [],
        "Still standing": [],
    }
    retired = retired_in_this_mission(table.state)
    for entrance in encounter.entrances:
        figure = table.state.find(Figure, entrance.id) or retired.get(entrance.id)
        left = not encounter.combatant(entrance.id)
        if isinstance(figure, Operator):
            tell_toll(table, figure, entrance, left=left and not figure.dead)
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
        half_life=operator.has("half_life"),
    )
