"""One loader that also authorizes. To an outsider a campaign looks just like a missing one."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Concatenate, ParamSpec
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from accounts.guards import View, is_htmx, signed_in
from accounts.models import User
from campaigns.engine.models import Game
from campaigns.engine.projection.threads import Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member

P = ParamSpec("P")


def member_or_404(user: User, campaign_id: UUID) -> Member:
    members = Member.objects.select_related("campaign__game")
    return get_object_or_404(members, campaign_id=campaign_id, user=user)


class Visit:
    """A member's request to one of their campaign's pages."""

    def __init__(self, request: HttpRequest, member: Member) -> None:
        self.request = request
        self.member = member
        self.campaign = member.campaign
        self.seat = member.seat

    @cached_property
    def viewer(self) -> Viewer:
        return Viewer(self.campaign.game, self.seat)

    @cached_property
    def thread(self) -> Thread:
        return Thread.named(self.request.GET.get("thread", ""))

    @property
    def thread_is_open(self) -> bool:
        return self.thread.scene is None or bool(self.viewer.table.scene(self.thread.scene))

    def number(self, name: str) -> int | None:
        """An entry's or a round's number from the request, if it has a sound one."""
        text = self.request.POST.get(name) or self.request.GET.get(name, "")
        return (
            min(int(text), 2**31 - 1)
            if text.isascii() and text.isdigit() and len(text) < 12
            else None
        )

    @property
    def owns_campaign(self) -> bool:
        return self.campaign.owner_id == self.member.user_id

    @property
    def is_trying_a_seat(self) -> bool:
        """The owner is Control at all other times."""
        return self.owns_campaign and not self.seat.is_control

    def url(self, name: str, *args: object) -> str:
        return reverse(name, args=[self.campaign.pk, *args])

    def render(self, template: str, *, status: int = 200, **context: object) -> HttpResponse:
        get_token(self.request)  # Sets the cookie that buttons in shared fragments depend on.
        shared = {"visit": self, "campaign": self.campaign, "campaign_id": self.campaign.pk}
        shared |= {"has": self.viewer.settings.has, "words": self.viewer.settings.words}
        return render(self.request, template, shared | context, status=status)

    def render_dialog(self, template: str, **context: object) -> HttpResponse:
        """For a dialog, the template alone. Opened by its address, it is a page."""
        if is_htmx(self.request):
            return self.render(template, status=200, **context)
        return self.render("campaigns/dialog_page.html", status=200, body=template, **context)

    def require_control(self) -> None:
        if not self.seat.is_control:
            raise PermissionDenied("Only Control can do that.")

    def require_a_part(self) -> None:
        if not self.seat.plays:
            raise PermissionDenied("Spectators only read. Control can make you a player.")

    def require_owner(self) -> None:
        if not self.owns_campaign:
            raise PermissionDenied("Only the campaign’s owner can do that.")


def for_members(view: Callable[Concatenate[Visit, P], HttpResponseBase]) -> View:
    @signed_in
    @wraps(view)
    def guarded(
        request: HttpRequest, user: User, /, campaign_id: UUID, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponseBase:
        try:
            return view(Visit(request, member_or_404(user, campaign_id)), *args, **kwargs)
        except Game.DoesNotExist:
            raise Http404 from None

    return guarded
