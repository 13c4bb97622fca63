from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from uuid import UUID

from django.db.models import QuerySet
from pydantic import TypeAdapter

from campaigns.engine.models import Standing
from campaigns.engine.stores import Export, RowStore, Saving, register
from operators.models import (
    DistortionRecord,
    OfferRow,
    OperatorRow,
    RecruitRow,
    StandingOrdersRow,
    TallyRow,
)
from rulebook.checks.tallies import Tally
from rulebook.figures import HeldDistortion, Operator
from rulebook.squad.creation import Offer
from rulebook.squad.recruits import Recruit
from rulebook.standing_orders import StandingOrders
from rulebook.tagged import Json

Kind = DistortionRecord.Kind
_HELD = TypeAdapter(HeldDistortion)


class OperatorStore(RowStore[Operator]):
    """The handle, player and portrait come from columns, and Distortions from the record."""

    def __init__(self) -> None:
        export = Export(history=True, sheet=True, picture=lambda fields: fields["portrait"])
        super().__init__("operator", Operator, OperatorRow, export)

    def load_each(self, game_ids: Collection[UUID]) -> Iterable[tuple[UUID, Operator]]:
        return self._with_games(
            OperatorRow.objects.filter(game__in=game_ids, standing=Standing.LIVE)
        )

    def retired(self, game_id: UUID) -> list[Operator]:
        """The retired Operators, each as they were when they left the squad."""
        return self._of(self._rows(game_id, Standing.ENDED).order_by("began"))

    def one_retired(self, game_id: UUID, operator_id: str) -> Operator | None:
        rows = self._rows(game_id, Standing.ENDED).filter(pk=operator_id)
        return next(iter(self._of(rows)), None)

    def out_of_play(self, game_id: UUID, ids: Collection[str]) -> list[Operator]:
        rows = OperatorRow.objects.filter(game_id=game_id, pk__in=ids)
        return self._of(rows.exclude(standing=Standing.LIVE))

    def _rows(self, game_id: UUID, standing: Standing) -> QuerySet[OperatorRow]:
        return OperatorRow.objects.filter(game_id=game_id, standing=standing)

    def _of(self, rows: QuerySet[OperatorRow]) -> list[Operator]:
        return [operator for _, operator in self._with_games(rows)]

    def _with_games(self, rows: QuerySet[OperatorRow]) -> list[tuple[UUID, Operator]]:
        records: dict[UUID, dict[UUID, Json]] = defaultdict(dict)
        for line in DistortionRecord.objects.filter(operator__in=rows):
            records[line.operator_id][line.distortion] = line.data
            if line.kind == Kind.UNDONE:
                del records[line.operator_id][line.distortion]
        operators = []
        for row in rows.values("id", "game", "data", "handle", "player", "portrait"):
            beside = {
                "handle": row["handle"],
                "player": row["player"],
                "portrait": row["portrait"],
                "record": list(records[row["id"]].values()),
            }
            operators.append((row["game"], self.parse(row["data"] | beside)))
        return operators

    def columns(self, entity: Operator | None) -> dict[str, object]:
        if entity is None:
            return {}
        elsewhere = ("handle", "player", "portrait", "record")
        return {"data": {k: v for k, v in self.dump(entity).items() if k not in elsewhere}}

    def first_columns(self, entity: Operator) -> dict[str, object]:
        return {"handle": entity.handle, "player_id": entity.player}

    def save(self, saving: Saving, before: Operator | None, after: Operator | None) -> None:
        if before and isinstance(last := saving.removed.get(before.id), Operator) and not after:
            # Retiring settles open prompts first, which can hurt or bring a Distortion.
            self.save(saving, before, last)
        recorded = before
        if after and not before and saving.undoing:
            recorded = self.one_retired(saving.entry.game_id, after.id)
        super().save(saving, before, after)
        if after and (recorded or not saving.undoing):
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
                for kind, held in _new_lines(recorded, after)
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


register(OperatorStore())
register(RowStore("recruit", Recruit, RecruitRow, Export(person="player")))
register(RowStore("tally", Tally, TallyRow))
register(RowStore("standing_orders", StandingOrders, StandingOrdersRow))
register(RowStore("offer", Offer, OfferRow))
