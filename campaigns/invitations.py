"""Following an invitation link, which also opens sign-up on a site where that is closed."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.adapter import Adapter
from accounts.models import User
from campaigns import membership
from campaigns.engine import games
from campaigns.models import Campaign, Invitation
from rulebook.seat import Role

_HELD = "invitation"

on_return: list[Callable[[Campaign, User, User], None]] = []
"""Called with a stand-in, and the person who takes its place."""


def _accept(invitation: Invitation, user: User) -> None:
    with games.revising(invitation.campaign_id):
        if stand_in := invitation.reclaims:
            if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
                return
            for listener in on_return:
                listener(invitation.campaign, stand_in, user)
    membership.admit(invitation.campaign, user, Role(invitation.role))


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(token=token).select_related("campaign").first()
    if invitation is None:
        return render(request, "campaigns/join.html", status=404)
    seated = invitation.campaign.members.filter(user=request.user.pk or 0).exists()
    if not isinstance(request.user, User):
        request.session[_HELD] = token
    elif invitation.reclaims and invitation.campaign.owner_id == request.user.pk:
        return render(request, "campaigns/join.html", {"invitation": invitation, "own": True})
    elif request.method == "POST" or (seated and not invitation.reclaims):
        _accept(invitation, request.user)
        return redirect("table", invitation.campaign_id)
    return render(request, "campaigns/join.html", {"invitation": invitation, "seated": seated})


def _held_invitation(request: HttpRequest) -> Invitation | None:
    return Invitation.objects.open().filter(token=request.session.get(_HELD, "")).first()


class InvitedAdapter(Adapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return super().is_open_for_signup(request) or _held_invitation(request) is not None

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        invitation = _held_invitation(request)
        if invitation is None or not isinstance(request.user, User):
            return str(super().get_signup_redirect_url(request))
        del request.session[_HELD]
        _accept(invitation, request.user)
        return redirect("table", invitation.campaign_id).url
