from collections.abc import Iterable
from uuid import UUID

from campaigns.engine.stores import Saving, Store
from campaigns.models import Campaign
from rulebook.state import E


class ColumnStore(Store[E]):
    """An entity of which a campaign has exactly one, kept in the column of the store's name."""

    def load(self, game_id: UUID) -> Iterable[E]:
        return map(
            self.parse, Campaign.objects.filter(pk=game_id).values_list(self.name, flat=True)
        )

    def save(self, saving: Saving, before: E | None, after: E | None) -> None:
        assert after is not None
        Campaign.objects.filter(pk=saving.entry.game_id).update(**{self.name: self.dump(after)})
