"""The campaign’s Missions, deaths, Distortions and reveals, as one reader knows them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.http import HttpResponse
from django.urls import reverse

from campaigns.access import Visit, for_members
from campaigns.engine.models import Entry
from campaigns.engine.projection.viewer import Viewer
from missions.dossiers import played
from missions.models import Plan
from operators import retired
from operators.record import record_of
from rulebook.calendar.missions import EndMission
from rulebook.figures import Wound
from world.access import page_read_by
from world.models import Deed

AT_A_TIME = 100


@dataclass(frozen=True, kw_only=True)
class Happening:
    at: datetime | None
    """None for one whose date was not kept."""
    kind: str
    title: str
    text: str = ""
    address: str
    recap: str = ""


def _address(viewer: Viewer, route: str, key: object) -> str:
    return reverse(route, args=[viewer.game_id, key])


def _missions(viewer: Viewer) -> Iterator[Happening]:
    recaps = dict(Plan.objects.filter(campaign=viewer.game_id).values_list("mission", "recap"))
    ends = Entry.objects.filter(game=viewer.game_id, command=EndMission.tag, undone=False)
    endings = list(ends.order_by("number").values_list("number", "at"))
    for row in played(viewer):
        title = f"Mission {row.data['number']}: {row.data['name']}"
        address = _address(viewer, "mission", row.pk)
        ended = next((at for number, at in endings if number > row.began.number), None)
        recap = recaps.get(row.pk, "")
        yield Happening(
            at=row.began.at,
            kind="mission",
            title=title,
            text="begins",
            address=address,
            recap="" if ended else recap,
        )
        if ended:
            yield Happening(
                at=ended, kind="mission", title=title, text="ends", address=address, recap=recap
            )


def _of_operators(viewer: Viewer) -> Iterator[Happening]:
    deaths = Deed.objects.filter(game=viewer.game_id, kind=Deed.Kind.DEATH, page=None)
    died_at = {str(about): at for about, at in deaths.order_by("number").values_list("about", "at")}
    for operator in (*viewer.table.operators, *retired.everyone(viewer)):
        address = _address(viewer, "sheet", operator.id)
        for item in record_of(operator):
            if not item.held.annulled:
                text = f"is Distorted: {item.distortion.name}"
                yield Happening(
                    at=item.at, kind="distortion", title=operator.handle, text=text, address=address
                )
        if operator.wound is Wound.DEAD:
            at = died_at.get(operator.id)
            text = operator.fate[:1].lower() + operator.fate[1:].rstrip(".")
            yield Happening(
                at=at, kind="death", title=operator.handle, text=text or "dies", address=address
            )


def _of_pages(viewer: Viewer, most: int) -> Iterator[Happening]:
    deeds = Deed.objects.filter(
        page_read_by(viewer.keys, "page__"),
        game=viewer.game_id,
        kind__in=(Deed.Kind.DEATH, Deed.Kind.REVEAL),
        key__in=viewer.keys,
    )
    latest = deeds.select_related("page").order_by("-number")[: most * len(viewer.keys)]
    for deed in {(deed.number, deed.page_id): deed for deed in latest}.values():
        assert deed.page is not None
        text = f"dies in {deed.text}"
        if deed.kind == Deed.Kind.REVEAL:
            text = (
                f"has a secret revealed to {deed.text}"
                if deed.about
                else f"is revealed to {deed.text}"
            )
        address = _address(viewer, "page", deed.page_id)
        yield Happening(
            at=deed.at, kind=deed.kind, title=deed.page.title, text=text, address=address
        )


def happenings(viewer: Viewer, skipping: int = 0) -> tuple[list[Happening], bool]:
    """Latest first, and whether there are earlier ones."""
    end = skipping + AT_A_TIME
    found = [*_missions(viewer), *_of_operators(viewer), *_of_pages(viewer, end + 1)]
    found.sort(key=lambda happening: happening.at.timestamp() if happening.at else 0)
    return found[::-1][skipping:end], len(found) > end


@for_members
def timeline(visit: Visit) -> HttpResponse:
    skipping = visit.number("skip") or 0
    found, more = happenings(visit.viewer, skipping)
    return visit.render(
        "play/timeline.html", tab="world", happenings=found, next_skip=more and skipping + AT_A_TIME
    )
