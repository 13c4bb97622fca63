from collections import defaultdict
from collections.abc import Iterable, Iterator
from uuid import UUID

from pydantic import TypeAdapter

from campaigns.engine.models import Standing
from campaigns.engine.stores import RowStore, Saving
from operators.models import DistortionRecord, OperatorRow
from rulebook.figures import HeldDistortion, Operator
from rulebook.tagged import Json

Kind = DistortionRecord.Kind
_HELD = TypeAdapter(HeldDistortion)


class OperatorStore(RowStore[Operator]):
    """The handle and player come from their columns, and Distortions from the permanent record."""

    def __init__(self) -> None:
        super().__init__("operator", Operator, OperatorRow)

    def load(self, game_id: UUID) -> Iterable[Operator]:
        records: dict[UUID, dict[UUID, Json]] = defaultdict(dict)
        for line in DistortionRecord.objects.filter(game_id=game_id):
            records[line.operator_id][line.distortion] = line.data
            if line.kind == Kind.UNDONE:
                del records[line.operator_id][line.distortion]
        rows = OperatorRow.objects.filter(game_id=game_id, standing=Standing.LIVE)
        for key, data, handle, player in rows.values_list("id", "data", "handle", "player"):
            record = list(records[key].values())
            yield self.parse({**data, "handle": handle, "player": player, "record": record})

    def columns(self, entity: Operator | None) -> dict[str, object]:
        if entity is None:
            return {}
        elsewhere = ("handle", "player", "record")
        return {"data": {k: v for k, v in self.dump(entity).items() if k not in elsewhere}}

    def first_columns(self, entity: Operator) -> dict[str, object]:
        return {"handle": entity.handle, "player_id": entity.player}

    def save(self, saving: Saving, before: Operator | None, after: Operator | None) -> None:
        super().save(saving, before, after)
        if after and (before or not saving.undoing):
            DistortionRecord.objects.bulk_create(
                DistortionRecord(
                    game_id=saving.entry.game_id,
                    entry=saving.entry,
                    operator_id=after.id,
                    distortion=held.id,
                    kind=kind,
                    at=saving.entry.at,
                    data=_HELD.dump_python(held, mode="json"),
                )
                for kind, held in _new_lines(before, after)
            )


def _new_lines(before: Operator | None, after: Operator) -> Iterator[tuple[Kind, HeldDistortion]]:
    earlier = {held.id: held for held in before.record} if before else {}
    for held in after.record:
        was = earlier.pop(held.id, None)
        if was is None:
            yield Kind.GAINED, held
        elif was.annulled != held.annulled:
            yield Kind.ANNULLED if held.annulled else Kind.REINSTATED, held
        elif was != held:
            yield Kind.CHOSEN, held
    for held in earlier.values():
        yield Kind.UNDONE, held
