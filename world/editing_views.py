"""Writing in the World."""

from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.guards import is_htmx
from campaigns import uploads
from campaigns.access import Visit, for_members
from campaigns.replies import serve
from rulebook.markup.links import key_of
from rulebook.refusal import Refusal
from world import links, pictures, writing
from world.access import may_edit, page_or_404
from world.dialogs.pages import PageForm
from world.dialogs.stat_blocks import StatBlockForm
from world.dialogs.texts import NoteForm, SecretForm
from world.models import Page


@for_members
def new_page(visit: Visit) -> HttpResponse:
    """A player's page goes in the notebook, as does Control's with `?notebook`."""
    visit.require_a_part()
    query = visit.request.GET
    if visit.request.method == "GET" and (key := key_of(query.get("name", "").replace("\x00", ""))):
        # The link that offered this can be older than the page.
        made = links.by_name(
            visit.campaign.pk, visit.viewer.keys, [key], by_control=visit.seat.is_control
        )
        if key in made.pages:
            return redirect(visit.url("page_preview", made.pages[key]))
    in_notebook = "notebook" in query or not visit.seat.is_control
    return serve(PageForm(visit, Page(game_id=visit.campaign.pk, in_notebook=in_notebook)))


@for_members
def edit_page(visit: Visit, page_id: UUID) -> HttpResponse:
    page = page_or_404(visit.viewer, page_id)
    if not may_edit(visit.seat, page):
        raise PermissionDenied("Only Control edits this page. Players write in the notebook.")
    return serve(PageForm(visit, page))


def _page_for_control(visit: Visit, page_id: UUID) -> Page:
    page = page_or_404(visit.viewer, page_id)
    visit.require_control()
    return page


@for_members
def edit_secret(visit: Visit, page_id: UUID, secret_id: UUID | None = None) -> HttpResponse:
    return serve(SecretForm(visit, _page_for_control(visit, page_id), secret_id))


@for_members
def edit_stats(visit: Visit, page_id: UUID) -> HttpResponse:
    return serve(StatBlockForm(visit, _page_for_control(visit, page_id)))


@for_members
def edit_note(visit: Visit, page_id: UUID) -> HttpResponse:
    page = page_or_404(visit.viewer, page_id)
    visit.require_a_part()
    return serve(NoteForm(visit, page))


@require_POST
@for_members
def speak_as(visit: Visit, page_id: UUID) -> HttpResponse:
    """The composer lists the people who were used last, so this makes them one of those."""
    page = writing.update(_page_for_control(visit, page_id), visit.seat, used_at=timezone.now())
    # With the query, the table is loaded again even if this was sent from it.
    address = f"{visit.url('table')}?speaking#as-{page.pk}"
    return HttpResponseClientRedirect(address) if is_htmx(visit.request) else redirect(address)


@require_POST
@for_members
def add_picture(visit: Visit) -> JsonResponse:
    """Replies with the `markup` that shows it in a text, or with an `error`."""
    visit.require_a_part()
    field = uploads.PictureField(longest_side=pictures.PIXELS)
    try:
        webp = field.clean(visit.request.FILES.get("picture"))
        assert webp is not None
        return JsonResponse({"markup": f"![]({pictures.keep(visit.campaign.pk, webp)}.webp)"})
    except forms.ValidationError as invalid:
        return JsonResponse({"error": " ".join(invalid.messages)}, status=422)
    except Refusal as refusal:
        return JsonResponse({"error": refusal.message}, status=422)
