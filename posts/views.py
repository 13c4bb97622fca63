from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from accounts.guards import is_htmx
from campaigns.access import Visit, for_members
from campaigns.dialogs import serve, status_of
from campaigns.engine.projection.log import entry_numbered
from posts import drafts
from posts.editing import EditPostForm
from posts.forms import PostForm, PostText
from posts.models import EarlierText
from rulebook.odds.forecasts import of_expression
from rulebook.refusal import Refusal
from rulebook.talk import read_draft


def _under_the_composer(response: HttpResponse) -> HttpResponse:
    """Only the space under the text is ever swapped, so the text stays where it was typed."""
    return reswap(retarget(response, "#composer-errors"), "innerHTML")


def _errors(visit: Visit, errors: list[str], status: int) -> HttpResponse:
    return _under_the_composer(
        visit.render("posts/composer.html#errors", errors=errors, status=status)
    )


@require_POST
@for_members
def post(visit: Visit) -> HttpResponse:
    form = PostForm(visit)
    if not form.is_valid():
        return _errors(visit, [str(error) for each in form.errors.values() for error in each], 422)
    try:
        form.save()
    except Refusal as refusal:
        return _errors(visit, [refusal.message], status_of(refusal))
    drafts.posted(visit, form.cleaned_data["text"])
    return _errors(visit, [], 200)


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
    context: dict[str, object] = {}
    if draft.slash:
        try:
            context["odds"] = of_expression(draft.slash.text)
        except Refusal as refusal:
            context["reason"] = refusal.message
    return _under_the_composer(
        visit.render("posts/preview.html", draft=draft, status=200, **context)
    )


@for_members
def edit(visit: Visit, number: int) -> HttpResponse:
    entry = entry_numbered(visit.viewer, number)
    if entry is None or entry.post is None:
        raise Http404
    if not entry.can_edit:
        raise PermissionDenied("Only its writer can edit a post, and not once it is deleted.")
    return serve(EditPostForm(visit, number, entry.post))


@for_members
def history(visit: Visit, number: int) -> HttpResponse:
    entry = entry_numbered(visit.viewer, number)
    if entry is None or entry.post is None:
        raise Http404
    earlier = EarlierText.objects.filter(entry__game_id=visit.campaign.pk, entry__number=number)
    template = "posts/history.html" + "#versions" * is_htmx(visit.request)
    return visit.render(template, earlier=earlier, number=number)
