"""“Since you were here”: what has changed for someone's Operators since they last looked."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.engine.projection.figures import OperatorView
from campaigns.engine.projection.table import TableView
from campaigns.models import Member
from posts.models import LastVisit
from rulebook.tagged import Json

ABSENCE = timedelta(minutes=15)
PRESENCE = timedelta(minutes=2)


@dataclass(frozen=True)
class News:
    since: datetime
    changes: list[tuple[str, str]]
    """Each Operator's handle, and what changed."""


def _snapshot(table: TableView, operator: OperatorView) -> Json:
    scene = table.scene(operator.scene)
    return {
        "values": {
            "HP": operator.hp,
            "wounds": operator.condition,
            "Conviction": operator.conviction,
            "DR": operator.dr,
            "Luck": operator.luck,
            "Scene": scene.title if scene else "none",
        },
        "marks": [effect.name for effect in operator.effects]
        + [f"◆ {distortion.name}" for distortion in operator.distortions],
    }


def note_visit(member: Member, table: TableView) -> None:
    operators = {
        operator.id: _snapshot(table, operator) for operator in table.operators if operator.mine
    }
    LastVisit.objects.update_or_create(
        member=member, defaults={"at": timezone.now(), "operators": operators}
    )


def is_here(member: Member) -> bool:
    return LastVisit.objects.filter(member=member, at__gt=timezone.now() - PRESENCE).exists()


def _changes(old: Json, new: Json) -> Iterator[str]:
    for name, value in new["values"].items():
        if (was := old["values"].get(name, value)) != value:
            yield f"{name} {was} → {value}" if isinstance(value, int) else f"{was} → {value}"
    yield from (f"gained {mark}" for mark in new["marks"] if mark not in old["marks"])
    yield from (f"{mark} ended" for mark in old["marks"] if mark not in new["marks"])


def news_for(member: Member, table: TableView) -> News | None:
    visit = LastVisit.objects.filter(member=member, at__lt=timezone.now() - ABSENCE).first()
    if visit is None:
        return None
    changes = [
        (
            operator.handle,
            " · ".join(_changes(visit.operators[operator.id], _snapshot(table, operator))),
        )
        for operator in table.operators
        if operator.mine and operator.id in visit.operators
    ]
    return (
        News(visit.at, changed)
        if (changed := [change for change in changes if change[1]])
        else None
    )
