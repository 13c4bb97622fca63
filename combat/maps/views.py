"""A map's picture, pings on it, and Control's look through the players' eyes."""

from uuid import UUID

from django.core.cache import cache
from django.http import FileResponse, Http404, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaigns import uploads
from campaigns.access import Visit, for_members
from campaigns.engine.live import bell
from combat.maps import tiles
from combat.maps.stage import Stage, art_for, art_of
from combat.maps.tiles import Art
from rulebook.maps.grid import Square
from rulebook.seat import CONTROL, EVERYONE


@for_members
def background(visit: Visit, name: str) -> FileResponse:
    """A whole picture is served only to someone who can see all of its map."""
    table = visit.viewer.table
    grids = [one.grid for one in table.maps] + [prepared.grid for prepared in table.prepared]
    if all(grid is None or grid.background != name for grid in grids):
        raise Http404
    return uploads.response(visit.campaign.pk, name)


def _arts(visit: Visit, map_id: str) -> list[Art | None]:
    """The most that the viewer may see of a picture comes first."""
    viewer = visit.viewer
    for prepared in viewer.table.prepared:
        if prepared.id == map_id and prepared.layout:
            return [art_of(prepared.layout, prepared.layout.grid.background)]
    shown = viewer.table.map_in(map_id)
    if shown is None:
        return []
    return [art_for(shown, for_control=viewer.is_control), art_for(shown, for_control=False)]


@for_members
def tile(visit: Visit, map_id: UUID, scale: int, column: int, row: int) -> HttpResponse:
    """Only the version that is asked for may be kept by the browser."""
    arts = list(filter(None, _arts(visit, str(map_id))))
    if not arts or scale not in tiles.SCALES or max(column, row) > tiles.LAST:
        raise Http404
    asked = visit.request.GET.get("v")
    match = next((art for art in arts if art.version(column, row) == asked), None)
    picture = tiles.tile(visit.campaign.pk, match or arts[0], column, row, scale)
    headers = {"Cache-Control": "private, max-age=31536000, immutable"} if match else {}
    return HttpResponse(picture, content_type="image/webp", headers=headers)


@require_POST
@for_members
def ping(visit: Visit, map_id: UUID) -> HttpResponse:
    """It is shown to whoever has the map open, and is not kept."""
    scene = visit.viewer.table.scene(str(map_id))
    if scene is None or scene.map is None:
        raise Http404
    try:
        square = Square.named(visit.request.POST.get("square"))
    except ValueError as fault:
        return HttpResponse(f"{fault}.", status=422, content_type="text/plain")
    audience = CONTROL | set(scene.operators) if scene.cast_only else EVERYONE
    pinged = {"map": scene.id, "square": str(square), "name": str(visit.member)}
    bell.signal(visit.campaign.pk, {"ping": pinged, "to": sorted(audience)})
    return HttpResponse(status=204)


@for_members
def as_players(visit: Visit, map_id: UUID) -> HttpResponse:
    visit.require_control()
    shown = visit.viewer.map_as_players(str(map_id))
    if shown is None:
        raise Http404
    drawing, tokens = Stage(visit.viewer.table, shown, for_control=False).beside_the_table()
    return visit.render_dialog("combat/as_players.html", drawing=drawing, tokens=tokens)


def progress_key(visit: Visit) -> str:
    return f"map-import-{visit.member.pk}"


@for_members
def import_progress(visit: Visit) -> JsonResponse:
    """`percent` is null until their import has its turn, and again once it has ended."""
    visit.require_control()
    return JsonResponse({"percent": cache.get(progress_key(visit))})
