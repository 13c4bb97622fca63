from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from accounts.guards import is_htmx
from campaigns.access import Visit, for_members
from campaigns.engine import games
from campaigns.engine.projection.log import EntryView, entry_numbered
from campaigns.replies import serve, status_of
from posts import drafts
from posts.dialogs.editing import EditPostForm, RemovePostForm, earlier_texts
from posts.forms import PostForm, PostText
from posts.mentions import Names
from rulebook.markup.drafts import read_draft
from rulebook.markup.parsed import parsed
from rulebook.odds.forecasts import of_expression
from rulebook.refusal import Refusal
from rulebook.talk import Posted, SceneOver


def _under_the_composer(response: HttpResponse) -> HttpResponse:
    """Only the space under the text is ever swapped, so the text stays where it was typed."""
    return reswap(retarget(response, "#composer-errors"), "innerHTML")


def _errors(visit: Visit, errors: list[str], status: int, **context: object) -> HttpResponse:
    return _under_the_composer(
        visit.render("posts/composer.html#errors", errors=errors, status=status, **context)
    )


@require_POST
@for_members
def post(visit: Visit) -> HttpResponse:
    form = PostForm(visit)
    if not form.is_valid():
        return _errors(
            visit, [str(error) for errors in form.errors.values() for error in errors], 422
        )
    try:
        form.save()
    except Refusal as refusal:
        moving = form.cleaned_data["in_the_story"]
        return _errors(
            visit,
            [refusal.message],
            status_of(refusal),
            offers_comms=refusal.field == "on_comms",
            offers_the_story=visit.thread.scene and (moving or isinstance(refusal, SceneOver)),
        )
    drafts.posted(visit, form.cleaned_data["text"])
    return _errors(visit, [], 200, moved=form.cleaned_data["in_the_story"])


@require_POST
@for_members
def preview(visit: Visit) -> HttpResponse:
    visit.require_a_part()
    try:
        draft = read_draft(PostText().clean(visit.request.POST.get("text")))
    except ValidationError as invalid:
        return _errors(visit, invalid.messages, 422)
    except Refusal as refusal:
        return _errors(visit, [refusal.message], 422)
    names = Names.in_game(visit.campaign.pk, games.state_of(visit.campaign.game))
    context: dict[str, object] = {"mentions": names.found_in(parsed(draft.prose))}
    if draft.slash:
        try:
            context["odds"] = of_expression(draft.slash.text)
        except Refusal as refusal:
            context["reason"] = refusal.message
    return _under_the_composer(
        visit.render("posts/preview.html", draft=draft, status=200, **context)
    )


def _post_or_404(visit: Visit, number: int) -> tuple[EntryView, int, Posted]:
    entry = entry_numbered(visit.viewer, number)
    place = visit.number("place") or 0
    post = entry.post_at(place) if entry else None
    if entry is None or post is None:
        raise Http404
    return entry, place, post


@for_members
def edit(visit: Visit, number: int) -> HttpResponse:
    entry, place, post = _post_or_404(visit, number)
    if post.deleted:
        raise PermissionDenied("That post has been deleted.")
    if place in entry.own_posts:
        return serve(EditPostForm(visit, number, place, post))
    if not visit.seat.is_control:
        raise PermissionDenied("Only its writer can edit a post.")
    if "text" in visit.request.POST:
        raise PermissionDenied("Only its writer can edit a post. Control can remove it.")
    return serve(RemovePostForm(visit, number, place, post))


@for_members
def history(visit: Visit, number: int) -> HttpResponse:
    _, place, _ = _post_or_404(visit, number)
    template = "posts/history.html#versions" if is_htmx(visit.request) else "posts/history.html"
    return visit.render(template, earlier=earlier_texts(visit, number, place), number=number)
