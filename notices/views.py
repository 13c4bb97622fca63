from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.signing import BadSignature
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt

from accounts.guards import signed_in
from accounts.models import User
from campaigns.access import Visit, for_members
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from campaigns.replies import serve
from notices import devices, mail, mail_text, push
from notices.forms import ReachForm, WebhookForm
from notices.models import Notice, Reach

MOST_LISTED = 60


def _unread_by_person(game_id: UUID) -> dict[int | None, int]:
    """How many unread notices each member of this campaign has, in all their campaigns."""
    people = Member.objects.filter(campaign_id=game_id).values("user")
    unread = Notice.objects.filter(member__user__in=people, read=False)
    return dict(unread.values_list("member__user").annotate(Count("pk")))


def bell_context(viewer: Viewer, argument: str) -> dict[str, object]:
    return {"unread": viewer.ask(_unread_by_person).get(viewer.seat.person)}


@signed_in
def notices(request: HttpRequest, user: User) -> HttpResponse:
    form = ReachForm(request.POST if request.method == "POST" else None, instance=Reach.of(user.pk))
    if form.is_valid():
        with transaction.atomic():
            form.save()
            mail.reschedule(user)
            push.reschedule(user)
        messages.success(request, "Saved.")
        return redirect("notices")
    mine = Notice.objects.filter(member__user=user)
    latest = list(mine.select_related("member__campaign", "entry").order_by("-pk")[:MOST_LISTED])
    if any(not record.read for record in latest):
        mine.filter(read=False, pk__lte=latest[0].pk).update(read=True)
    context = {
        "notices": [(record, mail_text.link_of(record)) for record in latest],
        "form": form,
        "devices": devices.of(user),
        "mail_is_on": settings.MAIL_IS_ON,
    }
    return render(request, "notices/notices.html", context)


@csrf_exempt  # The signed link is the proof, and a mail program posts to it with no page.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail scanners open every link."""
    try:
        user = get_object_or_404(User, pk=mail.SIGNER.unsign(token))
    except BadSignature:
        raise Http404 from None
    if request.method == "POST":
        Reach.objects.update_or_create(user=user, defaults={"mail": Reach.Mail.OFF})
    return render(request, "notices/unsubscribe.html", {"done": request.method == "POST"})


@for_members
def webhook(visit: Visit) -> HttpResponse:
    visit.require_control()
    return serve(WebhookForm(visit))
