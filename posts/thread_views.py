"""Finding one's way around the log: its threads, links into it, and what has been read."""

from dataclasses import dataclass

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from campaigns.access import Visit, for_members
from campaigns.engine import games
from campaigns.engine.live.panels import render_panel
from campaigns.engine.models import Standing
from campaigns.engine.projection.log import entry_numbered
from campaigns.engine.projection.threads import OOC, STORY
from campaigns.models import MissionRow, SceneRow
from campaigns.replies import toast
from posts import index
from posts.catching_up import news_for, note_visit
from posts.panels import MOST_PINNED
from posts.reading import Unread, mark_read, unread
from rulebook.refusal import Refusal
from rulebook.state import Scene

MOST_HANDOUTS = 60


@dataclass(frozen=True)
class Listed:
    key: str
    title: str
    is_open: bool
    unread: Unread | None


def _missions(visit: Visit, counts: dict[str, Unread]) -> dict[str, tuple[str, list[Listed]]]:
    """Latest first. A Scene that was for its cast only keeps its name from everyone else."""
    played = {"game_id": visit.campaign.pk, "standing__in": (Standing.LIVE, Standing.ENDED)}
    missions: dict[str, tuple[str, list[Listed]]] = {
        data["id"]: (f"Mission {data['number']}: {data['name']}", [])
        for data in MissionRow.objects.filter(**played)
        .order_by("-began")
        .values_list("data", flat=True)
    }
    for row in SceneRow.objects.filter(**played).order_by("-began"):
        scene = Scene(**row.data)
        is_open = row.standing == Standing.LIVE
        known = visit.seat.is_control or visit.viewer.table.scene(scene.id)
        title = scene.title if known else scene.public_title
        if scene.cast_only:
            title += " (cast only)"
        listed = Listed(scene.id, title, is_open, counts.get(scene.id))
        missions[scene.mission][1].append(listed)
    return missions


@for_members
def threads(visit: Visit) -> HttpResponse:
    counts = unread(visit.viewer)
    handouts = index.rows_of(visit.viewer).filter(handout=True)
    return visit.render(
        "posts/threads.html",
        wholes=[
            Listed(STORY, "The whole story", True, counts[STORY]),
            Listed(OOC, "Out of character", True, counts[OOC]),
        ],
        missions=_missions(visit, counts),
        handouts=index.latest(visit.viewer, handouts, MOST_HANDOUTS),
    )


@for_members
def permalink(visit: Visit, number: int) -> HttpResponse:
    entry = entry_numbered(visit.viewer, number)
    if entry is None:
        raise Http404
    thread = OOC if entry.ooc else entry.scene if entry.scene == visit.thread.key else STORY
    return redirect(f"{visit.url('table')}?thread={thread}&at={number}#entry-{number}")


@require_POST
@for_members
def read(visit: Visit) -> HttpResponse:
    """Replies with the panels that reading changes, and with the news for a page left open."""
    parts = []
    if "returning" in visit.request.POST and (news := news_for(visit.member, visit.viewer)):
        context = {"news": news, "campaign_id": visit.campaign.pk}
        parts.append(render_to_string("posts/news.html", context))
    mark_read(visit.member, visit.viewer, visit.thread, visit.number("number") or 0)
    note_visit(visit.member, visit.viewer.table)
    parts += [render_panel(spec, visit.viewer) for spec in (f"tabs:{visit.thread.key}", "bell")]
    return HttpResponse("".join(parts))


@require_POST
@for_members
def pin(visit: Visit, number: int) -> HttpResponse:
    visit.require_control()
    rows = index.rows_of(visit.viewer)
    pinned = "unpin" not in visit.request.POST
    try:
        with games.revising(visit.campaign.pk):
            others = rows.filter(pinned=True).exclude(number=number).values("number").distinct()
            if pinned and others.count() >= MOST_PINNED:
                raise Refusal(f"{MOST_PINNED} posts are pinned already. Unpin one first.")
            if not rows.filter(number=min(number, 2**31 - 1)).update(pinned=pinned):
                raise Refusal("That post has been deleted.")
    except Refusal as refusal:
        return toast(visit, refusal=refusal, status=422)
    return toast(visit)
