"""The first line of a round's report: whom the round left worse or better off."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import ClassVar

from rulebook.board.encounter import Encounter
from rulebook.board.scene_maps import known_map, map_in
from rulebook.events import Envelope, Event, Fact, Line, Told
from rulebook.figures import Figure, Operator, Wound
from rulebook.harm import Died, Hurt, NpcHurt
from rulebook.maps.area import Area
from rulebook.maps.grid import Grid, Square
from rulebook.maps.layout import BARE, Fittings
from rulebook.refs import Ref
from rulebook.seat import Audience, includes
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Table
from rulebook.tagged import Json, added
from rulebook.tolls import Toll, entrance_of, toll_of


class Health(StrEnum):
    """What a round did to someone's body."""

    BLEEDING = "bleeding"
    STABLE = "stable"
    BACK_UP = "back_up"
    CHANGED = "changed"
    HIT = "hit"


@dataclass(frozen=True, kw_only=True)
class Upshot:
    who: Ref
    wound: Wound
    health: Health | None
    toll: Toll | None
    left: bool

    @property
    def phrases(self) -> list[str]:
        phrases = []
        if self.health:
            words = {
                Health.BLEEDING: "Down and bleeding",
                Health.STABLE: "Down and stable",
                Health.BACK_UP: f"back up after going Down, {self.wound.label}",
                Health.CHANGED: self.wound.label,
                Health.HIT: f"hit, still {self.wound.label}",
            }
            phrases.append(words[self.health])
        if self.toll:
            phrases += self.toll.costs
        if self.left:
            phrases.append("left the fight")
        return phrases


@dataclass(frozen=True)
class OutOfSight:
    """An NPC that was seen to be hurt. It has no id, since its readers have lost track of it."""

    name: str
    wound: Wound

    def __str__(self) -> str:
        if self.wound is Wound.DEAD:
            return f"{self.name}: {self.wound.label}."
        return f"{self.name}: hurt ({self.wound.label}), now out of sight."


@dataclass(frozen=True, kw_only=True)
class Position:
    who: Ref
    square: Square
    with_squad: bool
    wound: Wound
    late: bool
    """They came into sight during the round, so this is how it left them."""


@dataclass(frozen=True)
class Opening:
    """The map as a round began, from which its report can be replayed."""

    grid: Grid
    positions: tuple[Position, ...]
    fittings: Fittings | None = None
    explored: Area | None = None


class RoundOutcomes(Fact, tag="recap"):
    numbers_are_public: ClassVar[bool] = True

    outcomes: tuple[Upshot, ...]
    opening: Opening | None = added(None)
    out_of_sight: tuple[OutOfSight, ...] = added(())

    def as_event(self) -> Event:
        return Recap.of(self)

    def line(self) -> Line:
        return self.as_event().line()


class Recap(Envelope, tag="recap"):
    changes: tuple[str, ...]

    @classmethod
    def words_for(cls, fact: Fact) -> Json:
        assert isinstance(fact, RoundOutcomes)
        sentences = [f"{outcome.who}: {', '.join(outcome.phrases)}." for outcome in fact.outcomes]
        return {"changes": [*sentences, *map(str, fact.out_of_sight)]}

    def line(self) -> Line:
        return Line(verdict="In short", text=" ".join(self.changes) or "Nobody was hurt.")


def recap_of(encounter_id: str, before: State, table: Table) -> RoundOutcomes:
    """It is for the whole room, so it has no NPC's numbers, and nothing that went unseen."""
    began = before.get(Encounter, encounter_id)
    ended = table.state.get(Encounter, encounter_id)
    hurts = [told.event for told in table.told if isinstance(told.event, Hurt)]
    seen = _harm_seen_by(table.state.readers(ended.scene), table.told)
    outcomes = []
    out_of_sight = []
    for was in sorted(began.figures(before), key=lambda figure: not isinstance(figure, Operator)):
        now = table.state.find(Figure, was.id)
        if now is None or not in_sight(table.state, now):
            if was.id in seen:
                out_of_sight.append(seen[was.id])
            continue
        toll = None
        if isinstance(now, Operator):
            panics = _panics(ended, now)[len(_panics(began, now)) :]
            toll = toll_of(
                now, replace(entrance_of(was), panics=panics), words=table.settings.words
            )
        outcome = Upshot(
            who=now.ref,
            wound=now.wound,
            health=_health(was, now, {hurt.wound for hurt in hurts if hurt.subject == now.id}),
            toll=toll,
            left=not now.dead and not ended.combatant(now.id),
        )
        if outcome.phrases:
            outcomes.append(outcome)
    opening = _opening(began, before, ended, table.state)
    return RoundOutcomes(
        outcomes=tuple(outcomes), opening=opening, out_of_sight=tuple(out_of_sight)
    )


def _harm_seen_by(room: Audience, told: list[Told]) -> dict[str, OutOfSight]:
    """By id, the last harm to each figure of which the whole room was told."""
    seen = {}
    for event in (one.event for one in told if includes(one.to, room)):
        match event.facts if isinstance(event, Envelope) else event:
            case Hurt(subject=subject, name=name, wound=wound):
                seen[subject] = OutOfSight(name, wound)
            case NpcHurt(who=who, wound=wound):
                seen[who.id] = OutOfSight(who.name, wound)
            case Died(who=who):
                seen[who.id] = OutOfSight(who.name, Wound.DEAD)
    return seen


def _opening(began: Encounter, before: State, ended: Encounter, after: State) -> Opening | None:
    shown = map_in(after, ended.scene)
    if shown is None:
        return None
    positions = []
    for place in began.combatants:
        was = before.get(Figure, place.id)
        now = after.find(Figure, place.id)
        if now is None or not in_sight(after, now):
            continue
        late = not in_sight(before, was)
        figure = now if late else was
        where = ended.combatant(place.id) if late else place
        if where and where.square:
            positions.append(
                Position(
                    who=figure.ref,
                    square=where.square,
                    with_squad=figure.with_squad,
                    wound=figure.wound,
                    late=late,
                )
            )
    known = known_map(after, shown)
    fittings = None if known.fittings == BARE else replace(known.fittings, pins=())
    return Opening(known.grid, tuple(positions), fittings, known.explored)


def _health(was: Figure, now: Figure, suffered: set[Wound]) -> Health | None:
    if now.wound is Wound.DOWN and (suffered or now.stable != was.stable):
        return Health.BLEEDING if now.bleeding else Health.STABLE
    if now.conscious and (Wound.DOWN in suffered or was.wound is Wound.DOWN):
        return Health.BACK_UP
    if now.wound is not was.wound:
        return Health.CHANGED
    hp_says_so = isinstance(now, Operator) and now.hp < was.hp
    return Health.HIT if suffered and not hp_says_so else None


def _panics(encounter: Encounter, operator: Operator) -> tuple[str, ...]:
    own = (entrance for entrance in encounter.entrances if entrance.id == operator.id)
    return next((entrance.panics for entrance in own), ())
