"""Founding a campaign, and changing who is in it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from campaigns import uploads
from campaigns.engine import append_only, games
from campaigns.engine.live import bell
from campaigns.engine.models import Game
from campaigns.models import Campaign, Member
from rulebook.refusal import Refusal
from rulebook.seat import Role


@transaction.atomic
def found(name: str, owner: User, settings: Mapping[str, object] | None = None) -> Campaign:
    game = Game.objects.create()
    campaign = Campaign.objects.create(
        game=game, name=name, owner=owner, settings=dict(settings or {})
    )
    Member.objects.create(campaign=campaign, user=owner, role=Role.CONTROL)
    return campaign


def admit(campaign: Campaign, user: User, role: Role) -> Member:
    """Someone who is already a member keeps their role."""
    with games.revising(campaign.pk):
        return Member.objects.get_or_create(campaign=campaign, user=user, defaults={"role": role})[
            0
        ]


@contextmanager
def _unseating(member: Member) -> Iterator[None]:
    """The owner stays Control. Anyone else's invitations end with their time as Control."""
    with games.revising(member.campaign_id):
        if Campaign.objects.filter(pk=member.campaign_id, owner=member.user_id).exists():
            raise Refusal(f"{member} owns this campaign, and must hand it over first.")
        member.campaign.invitations.filter(made_by=member.user_id, reclaims=None).delete()
        yield


def set_role(member: Member, role: Role) -> None:
    if role != member.role:
        with _unseating(member):
            Member.objects.filter(pk=member.pk).update(role=role)


def remove(member: Member) -> None:
    """Their Operators stay in the squad, for Control to play or to give to someone else."""
    with _unseating(member):
        member.delete()


def hand_over(heir: Member) -> None:
    with games.revising(heir.campaign_id):
        if not Member.objects.filter(pk=heir.pk).update(role=Role.CONTROL):
            raise Refusal(f"{heir} has left the campaign.")
        Campaign.objects.filter(pk=heir.campaign_id).update(owner=heir.user_id)


def delete(campaign: Campaign) -> None:
    append_only.delete_game(campaign.game)
    uploads.delete_all(campaign.pk)
    bell.ring(campaign.pk)
