"""The first line of a round's report: whom the round left worse or better off."""

from dataclasses import replace

from rulebook.combat.aftermath import entrance_of, toll_of
from rulebook.combat.board import Encounter
from rulebook.events import Event, Line
from rulebook.figures import Figure, Operator
from rulebook.state import State


class Recap(Event, tag="recap"):
    changes: tuple[str, ...]

    def line(self) -> Line:
        return Line(verdict="In short", text=" ".join(self.changes) or "Nobody was hurt.")


def recap_of(encounter_id: str, before: State, after: State) -> Recap:
    """It is for the whole room, so it has no NPC's numbers, and no hidden NPC."""
    began, ended = before.get(Encounter, encounter_id), after.get(Encounter, encounter_id)
    changes = []
    for was in sorted(began.figures(before), key=lambda each: not isinstance(each, Operator)):
        now = after.find(Figure, was.id)
        if now is None or now.hidden:
            continue
        facts = [now.wound.label] * (now.wound is not was.wound)
        if isinstance(now, Operator):
            panics = _panics(ended, now)[len(_panics(began, now)) :]
            facts += toll_of(now, replace(entrance_of(was), panics=panics)).facts
        elif now.conscious and now.hp < was.hp and not facts:
            facts = [f"hit, still {now.wound.label}"]
        facts += ["left the fight"] * (not now.dead and not ended.combatant(now.id))
        if facts:
            changes.append(f"{now.handle}: {', '.join(facts)}.")
    return Recap(changes=tuple(changes))


def _panics(encounter: Encounter, operator: Operator) -> tuple[str, ...]:
    return next((each.panics for each in encounter.entrances if each.id == operator.id), ())
