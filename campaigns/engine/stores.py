"""How entities of the rulebook get to and from rows.

An app registers a store for each of its entities, in its `stores.py`. That one declaration has the
entity loaded, saved, undone, exported and imported.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic
from uuid import UUID

from pydantic import TypeAdapter

from campaigns.engine.models import Entry, PromptRow, Standing, StateRow, TimerRow
from rulebook.state import E, Entity, Prompt, State, Timer
from rulebook.table import Command, Question
from rulebook.tagged import Json


@dataclass(frozen=True)
class Saving:
    entry: Entry
    undoing: bool
    removed: Mapping[str, Entity]
    """What the command took out of play, each as it was at that moment."""


class Store(ABC, Generic[E]):
    def __init__(self, name: str, kind: type[E]) -> None:
        self.name = name
        self.kind = kind
        self._adapter = TypeAdapter(kind)

    def dump(self, entity: E) -> Json:
        data: Json = self._adapter.dump_python(entity, mode="json")
        return data

    def parse(self, data: Json) -> E:
        return self._adapter.validate_python(data)

    @abstractmethod
    def load(self, game_id: UUID) -> Iterable[E]: ...

    def load_each(self, game_ids: Collection[UUID]) -> Iterable[tuple[UUID, E]]:
        """The entities of several games, each with its game's id."""
        return [(game_id, entity) for game_id in game_ids for entity in self.load(game_id)]

    @abstractmethod
    def save(self, saving: Saving, before: E | None, after: E | None) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Export:
    """How an entity goes into an archive. By default a live one goes, with its data as it is."""

    history: bool = False
    """Those that have ended go too, since the log and the lists still name them."""
    stays_behind: Callable[[Json], bool] = lambda data: False
    sheet: bool = False
    """Its row has the columns of a sheet, which go beside its data."""
    person: str = ""
    """The field that holds an account's id, which is another number on every site."""
    audiences: bool = False
    """Its data can hold people's audience keys, at any depth."""
    picture: Callable[[Json], str] = lambda fields: ""
    """The name of the upload that it shows, if any, from its data and its sheet."""


class RowStore(Store[E]):
    """A row for each entity."""

    def __init__(
        self, name: str, kind: type[E], model: type[StateRow], export: Export | None = None
    ) -> None:
        super().__init__(name, kind)
        self.export = export or Export()
        self.rows = model._base_manager

    def load(self, game_id: UUID) -> Iterable[E]:
        return [entity for _, entity in self.load_each([game_id])]

    def load_each(self, game_ids: Collection[UUID]) -> Iterable[tuple[UUID, E]]:
        live = self.rows.filter(game_id__in=game_ids, standing=Standing.LIVE)
        return [(game_id, self.parse(data)) for game_id, data in live.values_list("game", "data")]

    def out_of_play(self, game_id: UUID, ids: Collection[str]) -> list[E]:
        """Those of these entities that have ended or were undone, each as it last was."""
        rows = self.rows.filter(game_id=game_id, pk__in=ids).exclude(standing=Standing.LIVE)
        return [self.parse(data) for data in rows.values_list("data", flat=True)]

    def columns(self, entity: E | None) -> dict[str, object]:
        """What each save writes."""
        return {"data": self.dump(entity)} if entity else {}

    def first_columns(self, entity: E) -> dict[str, object]:
        """What only the first save writes."""
        return {}

    def save(self, saving: Saving, before: E | None, after: E | None) -> None:
        is_back = after and not before and saving.undoing and self.rows.filter(pk=after.id).exists()
        if after and not before and not is_back:
            self.rows.create(
                id=after.id,
                game_id=saving.entry.game_id,
                began=saving.entry,
                **self.columns(after),
                **self.first_columns(after),
            )
        elif entity := after or before:
            gone = Standing.UNDONE if saving.undoing else Standing.ENDED
            standing = Standing.LIVE if after else gone
            self.rows.filter(pk=entity.id).update(standing=standing, **self.columns(after))


def _is_a_deadline(timer: Json) -> bool:
    """Deadlines start afresh at the first command after an import."""
    return bool(Command.family[timer["command"]["type"]].ends_a_wait)


def _holds_sealed_dice(prompt: Json) -> bool:
    return bool(Question.family[prompt["question"]["type"]].holds_sealed_dice)


class TimerStore(RowStore[Timer]):
    def __init__(self) -> None:
        super().__init__("timer", Timer, TimerRow, Export(stays_behind=_is_a_deadline))

    def columns(self, entity: Timer | None) -> dict[str, object]:
        return super().columns(entity) | {"due": entity.due if entity and entity.runs else None}


_BY_NAME: dict[str, Store[Entity]] = {}
_BY_KIND: dict[type, Store[Entity]] = {}


def register(store: Store[E]) -> None:
    _BY_NAME[store.name] = _BY_KIND[store.kind] = store  # type: ignore[assignment]


def row_stores() -> dict[str, RowStore[Entity]]:
    return {name: store for name, store in _BY_NAME.items() if isinstance(store, RowStore)}


def load(game_id: UUID) -> State:
    return State.of(*(entity for store in _BY_NAME.values() for entity in store.load(game_id)))


def load_each(game_ids: Collection[UUID]) -> dict[UUID, State]:
    entities: dict[UUID, list[Entity]] = {game_id: [] for game_id in game_ids}
    for store in _BY_NAME.values():
        for game_id, entity in store.load_each(game_ids):
            entities[game_id].append(entity)
    return {game_id: State.of(*found) for game_id, found in entities.items()}


def changed_ids(before: State, after: State) -> list[str]:
    old = before.entities
    new = after.entities
    return [
        key
        for key in {**old, **new}
        if old.get(key) is not new.get(key) and old.get(key) != new.get(key)
    ]


def save(saving: Saving, before: State, after: State) -> None:
    for key in changed_ids(before, after):
        old = before.entities.get(key)
        new = after.entities.get(key)
        _BY_KIND[type(new or old)].save(saving, old, new)


def image(entity: Entity | None) -> Json | None:
    """An entity, or its absence, as an undo record keeps it."""
    if entity is None:
        return None
    store = _BY_KIND[type(entity)]
    return {"kind": store.name, "data": store.dump(entity)}


def from_image(stored: Json) -> Entity:
    return _BY_NAME[stored["kind"]].parse(stored["data"])


register(
    RowStore("prompt", Prompt, PromptRow, Export(audiences=True, stays_behind=_holds_sealed_dice))
)
register(TimerStore())
