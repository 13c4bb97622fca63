"""Reading the World."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse, JsonResponse

from campaigns import uploads
from campaigns.access import Visit, for_members
from rulebook.limits import REMARK_LENGTH
from rulebook.seat import CONTROL
from world import pictures, search, versions
from world.access import may_edit, page_or_404, pages_for
from world.history import History
from world.laying_out import PageView
from world.models import barred

LISTED = 60
QUOTED = 30
NOTEBOOK = "notebook"
HIDDEN = "hidden"
SHELVES = {
    "person": "People",
    "faction": "Factions",
    "place": "Places",
    "thing": "Things",
    "lore": "Lore",
    "note": "Notes",
}


def _typed(visit: Visit, name: str) -> str:
    return visit.request.GET.get(name, "").replace("\x00", "")[:REMARK_LENGTH]


@for_members
def world(visit: Visit) -> HttpResponse:
    viewer = visit.viewer
    shelf = _typed(visit, "show")
    tag = _typed(visit, "tag")
    pages = pages_for(viewer).order_by("key", "in_notebook")
    if shelf == NOTEBOOK:
        pages = pages.filter(in_notebook=True)
    elif shelf == HIDDEN:
        pages = pages.filter(readers=barred(CONTROL))
    elif shelf:
        pages = pages.filter(kind=shelf, in_notebook=False)
    if tag:
        pages = pages.filter(tags__contains=barred([tag]))
    shelves = [("", "All"), *SHELVES.items(), (NOTEBOOK, "Notebook")]
    if viewer.is_control:
        shelves.append((HIDDEN, "Hidden"))
    return visit.render(
        "world/world.html",
        tab="world",
        pages=Paginator(pages, LISTED).get_page(visit.number("part")),
        shelves=shelves,
        shelf=shelf,
        new_kind=shelf if shelf in SHELVES else None,
        tag=tag,
        tags=search.tags_for(viewer),
    )


@for_members
def page(visit: Visit, page_id: UUID) -> HttpResponse:
    return visit.render("world/page.html", tab="world", page=page_or_404(visit.viewer, page_id))


@for_members
def preview(visit: Visit, page_id: UUID) -> HttpResponse:
    viewer = visit.viewer
    shown = page_or_404(viewer, page_id)
    return visit.render_dialog(
        "world/preview.html",
        page=shown,
        view=PageView(viewer, shown),
        history=History(viewer, shown, most=0),
        viewer=viewer,
        table=viewer.table,
    )


@for_members
def secrets(visit: Visit, page_id: UUID) -> HttpResponse:
    """For the composer, while Control speaks as this person."""
    shown = page_or_404(visit.viewer, page_id)
    visit.require_control()
    return visit.render("world/in_mind.html", page=shown, view=PageView(visit.viewer, shown))


@for_members
def mentions(visit: Visit, page_id: UUID, part: str) -> HttpResponse:
    shown = page_or_404(visit.viewer, page_id)
    history = History(visit.viewer, shown, QUOTED, visit.number("before"))
    context: dict[str, object]
    if part == "pages":
        skipping = visit.number("skip") or 0
        found, more = history.pages(QUOTED, skipping)
        context = {"mentions": found, "next_skip": more and skipping + QUOTED}
    else:
        context = {"some": history.said if part == "said" else history.posts}
    return visit.render(
        "world/mentions.html", tab="world", page=shown, part=part, status=200, **context
    )


@for_members
def edits(visit: Visit, page_id: UUID) -> HttpResponse:
    """An earlier version can hold what was not yet meant for players, so it is for its editors."""
    shown = page_or_404(visit.viewer, page_id)
    if not may_edit(visit.seat, shown):
        raise PermissionDenied("Only those who can edit a page see its earlier versions.")
    found, more = versions.changes(shown, visit.number("before"))
    return visit.render("world/edits.html", tab="world", page=shown, changes=found, more=more)


@for_members
def picture(visit: Visit, page_id: UUID, name: str) -> FileResponse:
    if not pictures.is_shown(visit.viewer, page_or_404(visit.viewer, page_id), name):
        raise Http404
    return uploads.response(visit.campaign.pk, name)


@for_members
def names(visit: Visit) -> JsonResponse:
    found = search.completions(visit.viewer, _typed(visit, "q"))
    return JsonResponse(
        {"names": list(found), "hidden": [name for name in found if not found[name]]}
    )
