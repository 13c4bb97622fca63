"""Who may keep a live stream open."""

from collections.abc import Collection
from uuid import UUID

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from campaigns.engine.live import bell
from campaigns.models import Member
from rulebook.seat import Seat


def seats_of_sessions(game_id: UUID, session_keys: Collection[str]) -> dict[str, Seat]:
    members = Member.objects.filter(campaign_id=game_id, user__is_active=True).select_related(
        "user"
    )
    by_login = {
        (str(member.user_id), member.user.get_session_auth_hash()): member for member in members
    }
    seats = {}
    for session in Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now()):
        data = session.get_decoded()
        if member := by_login.get((data.get(SESSION_KEY, ""), data.get(HASH_SESSION_KEY, ""))):
            seats[session.pk] = member.seat
    return seats


def end_streams(request: HttpRequest, user: User | None, **kwargs: object) -> None:
    """On logout. Django ends the session only after this signal, too late for the bell."""
    if user:
        request.session.delete()
        for game_id in user.memberships.values_list("campaign_id", flat=True):
            bell.ring(game_id)
