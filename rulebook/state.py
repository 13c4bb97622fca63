"""Everything that is in play, as immutable entities. What has ended is simply absent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from rulebook.figures import Figure, Operator
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, EVERYONE, Audience, Seat, only
from rulebook.settings import Settings
from rulebook.tagged import Json


class Entity(Protocol):
    @property
    def id(self) -> str: ...


E = TypeVar("E", bound=Entity)
K = TypeVar("K")
T = TypeVar("T")


class Phase(StrEnum):
    MISSION = "mission"
    BETWEEN = "between"
    DOWNTIME = "downtime"


@dataclass(frozen=True, kw_only=True)
class Calendar:
    id: str = "calendar"
    day: int = 1
    missions: int = 0
    clearing: str | None = None
    """The timer that will clear the last Mission's effects."""
    downtime: str | None = None
    """The timer that will complete Downtime."""
    downtime_seconds: int = 0
    """Its whole length. It is 0 for a Downtime that was stored without one."""
    heat: int = 0
    """What is left from the last Mission, if projects are priced."""


@dataclass(frozen=True, kw_only=True)
class Mission:
    id: str
    number: int
    name: str
    scenes: int = 0
    heat: int = 0
    retired: tuple[Operator, ...] = ()
    """Those who left the squad during it, as they then were, for the debrief."""

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)


@dataclass(frozen=True, kw_only=True)
class Scene:
    id: str
    mission: str
    number: int
    name: str
    cast_only: bool = False
    panicked: tuple[str, ...] = ()

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.title)

    @property
    def title(self) -> str:
        return f"Scene {self.number}: {self.name}" if self.name else f"Scene {self.number}"

    @property
    def public_title(self) -> str:
        """The title as it goes in records that people outside the cast can read."""
        return f"Scene {self.number}" if self.cast_only else self.title


@dataclass(frozen=True, kw_only=True)
class Timer:
    id: str
    due: datetime
    command: Json
    at_once: bool = False
    """It finishes the command that set it, and is undone with that command."""
    fault: str = ""
    """Why it was set aside. Such a timer does not fire."""
    left: timedelta | None = None
    """While its clock is stopped, the time that it has to run. `due` then means nothing."""
    renewed: bool = False
    """An undo brought it back, so it takes its full time even if nobody is being waited for."""

    @property
    def runs(self) -> bool:
        return not self.fault and self.left is None

    def remaining(self, now: datetime) -> timedelta:
        return self.due - now if self.left is None else self.left


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """A decision that a person owes. A blocking one keeps the rest of its chain in `queue`."""

    id: str
    number: int
    question: Json
    queue: tuple[Json, ...] = ()
    room: tuple[str, ...] = ()
    """Who was told of its cause. A stored prompt that blocks nothing may have none."""
    since: datetime | None = None


def _place_of(entity: Entity) -> tuple[int, str]:
    return getattr(entity, "number", 0), entity.id


@dataclass(frozen=True)
class State:
    entities: Mapping[str, Entity] = field(default_factory=dict)
    _ids_by_kind: dict[type, list[str]] = field(
        init=False, compare=False, repr=False, default_factory=dict
    )
    _answers: dict[object, Any] = field(init=False, compare=False, repr=False, default_factory=dict)

    @classmethod
    def of(cls, *entities: Entity) -> "State":
        everything: tuple[Entity, ...] = (Settings(), Calendar(), *entities)
        return cls({entity.id: entity for entity in everything})

    def including(self, entity: Entity) -> "State":
        state = State({**self.entities, entity.id: entity})
        old = self.entities.get(entity.id)
        if old and type(old) is type(entity) and _place_of(old) == _place_of(entity):
            vars(state)["_ids_by_kind"] = self._ids_by_kind
        return state

    def without(self, entity_id: str) -> "State":
        return State({key: entity for key, entity in self.entities.items() if key != entity_id})

    def all(self, kind: type[E]) -> list[E]:
        """Every entity of a kind, earliest first."""
        entities: Mapping[str, Any] = self.entities
        if kind not in self._ids_by_kind:
            found = (entity for entity in entities.values() if isinstance(entity, kind))
            self._ids_by_kind[kind] = [entity.id for entity in sorted(found, key=_place_of)]
        return [entities[key] for key in self._ids_by_kind[kind]]

    def once(self, work: Callable[["State", K], T], key: K) -> T:
        """A state never changes, so what is worked out from it is kept with it."""
        if (work, key) not in self._answers:
            self._answers[work, key] = work(self, key)
        answer: T = self._answers[work, key]
        return answer

    def find(self, kind: type[E], entity_id: str | None) -> E | None:
        entity = self.entities.get(entity_id or "")
        return entity if isinstance(entity, kind) else None

    def get(self, kind: type[E], entity_id: str | None) -> E:
        entity = self.entities.get(entity_id or "")
        if not isinstance(entity, kind):
            noun = _NOUNS.get(kind.__name__, kind.__name__)
            raise Refusal(f"There is no such {noun} in play. Reload to see who and what is.")
        return entity

    @property
    def settings(self) -> Settings:
        return self.get(Settings, Settings.id)

    @property
    def calendar(self) -> Calendar:
        return self.get(Calendar, Calendar.id)

    @property
    def mission(self) -> Mission | None:
        return next(iter(self.all(Mission)), None)

    @property
    def phase(self) -> Phase:
        if self.mission:
            return Phase.MISSION
        return Phase.DOWNTIME if self.calendar.downtime else Phase.BETWEEN

    @property
    def first_scene(self) -> str | None:
        """Where a newcomer goes: the earliest open Scene, and one that all can read if possible."""
        scenes = sorted(self.all(Scene), key=lambda scene: scene.cast_only)
        return scenes[0].id if scenes else None

    def next_number(self, kind: type[Figure] | type[Prompt]) -> int:
        numbers = (entity.number for entity in self.entities.values() if isinstance(entity, kind))
        return max(numbers, default=0) + 1

    def scene(self, scene_id: str | None) -> Scene:
        """The Scene that is named, which can go without saying while only one is open."""
        if scene_id:
            return self.get(Scene, scene_id)
        match self.all(Scene):
            case [scene]:
                return scene
            case []:
                raise Refusal("No Scene is open. Start a Mission first.")
        raise Refusal("Several Scenes are open. Say which one.", field="scene")

    def cast(self, scene_id: str | None) -> list[Operator]:
        """The Operators in a Scene. Between Missions the squad is together, in no Scene."""
        return [operator for operator in self.all(Operator) if operator.scene == scene_id]

    def allies(self, operator: Operator) -> list[Operator]:
        return [other for other in self.cast(operator.scene) if other.id != operator.id]

    def whereabouts(self, operator: Operator) -> str:
        """Where they are, worded as the end of a sentence on a memorial."""
        scene = self.find(Scene, operator.scene)
        mission = self.mission
        return (
            f" in {mission.name}, {scene.public_title}."
            if mission and scene
            else " between Missions."
        )

    def readers(self, scene_id: str | None) -> Audience:
        scene = self.find(Scene, scene_id)
        if scene and scene.cast_only:
            return CONTROL | {operator.id for operator in self.cast(scene.id)}
        return EVERYONE

    def keys_of(self, seat: Seat) -> Audience:
        """The audiences that this person belongs to."""
        own = {operator.id for operator in self.all(Operator) if operator.is_played_by(seat)}
        return EVERYONE | only(seat.person) | own | (CONTROL if seat.is_control else set())


_NOUNS = {
    "Clock": "clock",
    "Debt": "debt",
    "Encounter": "encounter",
    "Figure": "Operator or NPC",
    "Npc": "NPC",
    "Offer": "offer",
    "Prepared": "prepared encounter",
    "Prompt": "prompt",
    "SceneMap": "map",
    "Template": "template",
}
