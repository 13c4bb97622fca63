"""The first line of a round's report: whom the round left worse or better off."""

from dataclasses import replace

from rulebook.board.encounter import Encounter
from rulebook.events import Event, Line
from rulebook.figures import Figure, Operator, Wound
from rulebook.harm import Hurt
from rulebook.state import State
from rulebook.table import Table
from rulebook.tolls import entrance_of, toll_of


class Recap(Event, tag="recap"):
    changes: tuple[str, ...]

    def line(self) -> Line:
        return Line(verdict="In short", text=" ".join(self.changes) or "Nobody was hurt.")


def recap_of(encounter_id: str, before: State, table: Table) -> Recap:
    """It is for the whole room, so it has no NPC's numbers, and no hidden NPC."""
    began, ended = before.get(Encounter, encounter_id), table.state.get(Encounter, encounter_id)
    hurts = [each.event for each in table.told if isinstance(each.event, Hurt)]
    changes = []
    for was in sorted(began.figures(before), key=lambda each: not isinstance(each, Operator)):
        now = table.state.find(Figure, was.id)
        if now is None or now.hidden:
            continue
        facts = _health(was, now, {each.wound for each in hurts if each.subject == now.id})
        if isinstance(now, Operator):
            panics = _panics(ended, now)[len(_panics(began, now)) :]
            facts += toll_of(now, replace(entrance_of(was), panics=panics)).facts
        facts += ["left the fight"] * (not now.dead and not ended.combatant(now.id))
        if facts:
            changes.append(f"{now.handle}: {', '.join(facts)}.")
    return Recap(changes=tuple(changes))


def _health(was: Figure, now: Figure, suffered: set[Wound]) -> list[str]:
    if now.wound is Wound.DOWN and (suffered or now.stable != was.stable):
        return ["Down and " + ("bleeding" if now.bleeding else "stable")]
    if now.conscious and (Wound.DOWN in suffered or was.wound is Wound.DOWN):
        return ["back up after going Down", now.wound.label]
    if now.wound is not was.wound:
        return [now.wound.label]
    hp_says_so = isinstance(now, Operator) and now.hp < was.hp
    return [f"hit, still {now.wound.label}"] * bool(suffered and not hp_says_so)


def _panics(encounter: Encounter, operator: Operator) -> tuple[str, ...]:
    return next((each.panics for each in encounter.entrances if each.id == operator.id), ())
