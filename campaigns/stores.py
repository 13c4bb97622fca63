from collections.abc import Collection, Iterable
from uuid import UUID

from campaigns.engine.stores import Export, RowStore, Saving, Store, register
from campaigns.models import Campaign, MissionRow, PauseRow, SceneRow
from rulebook.pace.pauses import Pause
from rulebook.settings import Settings
from rulebook.state import Calendar, E, Mission, Scene


class ColumnStore(Store[E]):
    """An entity of which a campaign has exactly one, kept in the column of the store's name."""

    def load(self, game_id: UUID) -> Iterable[E]:
        return [entity for _, entity in self.load_each([game_id])]

    def load_each(self, game_ids: Collection[UUID]) -> Iterable[tuple[UUID, E]]:
        columns = Campaign.objects.filter(pk__in=game_ids).values_list("pk", self.name)
        return [(game_id, self.parse(data)) for game_id, data in columns]

    def save(self, saving: Saving, before: E | None, after: E | None) -> None:
        assert after is not None
        Campaign.objects.filter(pk=saving.entry.game_id).update(**{self.name: self.dump(after)})


register(ColumnStore("settings", Settings))
register(ColumnStore("calendar", Calendar))
register(RowStore("mission", Mission, MissionRow, Export(history=True)))
register(RowStore("scene", Scene, SceneRow, Export(history=True)))
register(RowStore("pause", Pause, PauseRow))
