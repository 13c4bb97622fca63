import secrets

from django.conf import settings as site_settings
from django.db import models
from django.utils import timezone

from campaigns.engine.models import FORMAT, Game, StateRow
from rulebook.seat import Role, Seat

ROLES = [(role.value, role.title()) for role in Role]


class Campaign(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    name = models.CharField(max_length=80)
    owner = models.ForeignKey(site_settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    """The one Control who cannot be removed, and who can hand over or delete the campaign."""
    created_at = models.DateTimeField(auto_now_add=True)
    charter = models.TextField(blank=True)
    settings = models.JSONField(default=dict)
    calendar = models.JSONField(default=dict)
    format = models.PositiveSmallIntegerField(default=FORMAT)

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        site_settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships"
    )
    role = models.CharField(max_length=16, choices=ROLES)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("joined_at", "pk")
        constraints = (models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),)

    def __str__(self) -> str:
        return self.user.username

    @property
    def seat(self) -> Seat:
        return Seat(Role(self.role), self.user_id)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link that anyone can use until it expires. Revoking it deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    role = models.CharField(max_length=16, choices=ROLES)
    made_by = models.ForeignKey(site_settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    reclaims = models.ForeignKey(
        site_settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    """In an imported campaign, the stand-in whose place it gives. Such a link works once."""
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"


class Boundary(models.Model):
    """It has no author and no time, on purpose."""

    class Kind(models.TextChoices):
        LINE = "line", "Lines: never in this game"
        VEIL = "veil", "Veils: only off the screen"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="boundaries")
    kind = models.CharField(max_length=4, choices=Kind)
    text = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.text


class PauseRow(StateRow):
    pass


class MissionRow(StateRow):
    pass


class SceneRow(StateRow):
    pass
