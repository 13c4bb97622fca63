from collections.abc import Collection, Iterable
from uuid import UUID

from campaigns.engine.stores import Saving, Store
from campaigns.models import Campaign
from rulebook.state import E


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
