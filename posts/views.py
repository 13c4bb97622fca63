from django.http import HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from campaigns.access import Visit, for_members
from campaigns.dialogs import status_of
from posts.forms import PostForm
from rulebook.refusal import Refusal


@require_POST
@for_members
def post(visit: Visit) -> HttpResponse:
    """Only the line for errors is ever swapped, so the text stays where it was typed."""
    form = PostForm(visit)
    errors, status = [str(error) for errors in form.errors.values() for error in errors], 422
    if not errors:
        try:
            form.save()
            status = 200
        except Refusal as refusal:
            errors, status = [refusal.message], status_of(refusal)
    response = visit.render("posts/composer.html#errors", errors=errors, status=status)
    return reswap(retarget(response, "#composer-errors"), "innerHTML")
