"""Following an invitation link, which also opens sign-up on a site where that is closed."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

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
    invitation = _open_invitation(token)
    if invitation is None:
        return render(request, "campaigns/join.html", status=404)
    seated = _is_seated(invitation, request)
    if not isinstance(request.user, User):
        request.session[_HELD] = token
    elif invitation.reclaims and invitation.campaign.owner_id == request.user.pk:
        return render(request, "campaigns/join.html", {"invitation": invitation, "own": True})
    elif request.method == "POST" or (seated and not invitation.reclaims):
        _accept(invitation, request.user)
        return redirect("table", invitation.campaign_id)
    return render(request, "campaigns/join.html", {"invitation": invitation, "seated": seated})


def _open_invitation(token: str) -> Invitation | None:
    return Invitation.objects.open().filter(token=token).select_related("campaign").first()


def _is_seated(invitation: Invitation, request: HttpRequest) -> bool:
    return invitation.campaign.members.filter(user=request.user.pk or 0).exists()


def _follow(request: HttpRequest, token: str, user: User) -> str:
    """Accept the invitation of someone who has just signed in, and say where they go next."""
    invitation = _open_invitation(token)
    # Its own page explains a dead link, and asks before a member takes someone else's place.
    if invitation is None or (invitation.reclaims and _is_seated(invitation, request)):
        return reverse("join", args=[token])
    _accept(invitation, user)
    return reverse("table", args=[invitation.campaign_id])


class InvitedAdapter(Adapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        is_invited = _open_invitation(request.session.get(_HELD, "")) is not None
        return is_invited or super().is_open_for_signup(request)

    def post_login(
        self,
        request: HttpRequest,
        user: User,
        *,
        signup: bool,
        redirect_url: str | None,
        **options: object,
    ) -> HttpResponse:
        """Signing up, signing in and resetting a password all end here."""
        if token := request.session.pop(_HELD, ""):
            # Someone who signs in to reach another page may not be the one who opened the link.
            came_to_join = not redirect_url or redirect_url == reverse("join", args=[token])
            if signup or came_to_join:
                redirect_url = _follow(request, token, user)
        response: HttpResponse = super().post_login(
            request, user, signup=signup, redirect_url=redirect_url, **options
        )
        return response
