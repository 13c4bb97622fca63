import hashlib
import secrets
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class User(AbstractUser):
    time_zone = models.CharField(max_length=64, blank=True)

    shown_as = models.CharField(max_length=150, blank=True)
    """For someone with no account here: they deleted it, or were in an imported campaign."""

    def __str__(self) -> str:
        return self.shown_as or self.username

    @property
    def owns_site(self) -> bool:
        return self.is_superuser

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")

    def another_has(self, field: str, value: str) -> bool:
        """Signing in and resetting a password ignore case, so a twin would lock someone out."""
        others = User.objects.exclude(pk=self.pk)
        return bool(value) and others.filter(**{f"{field}__iexact": value}).exists()


class Site(models.Model):
    """The one row of site-wide settings."""

    open_signup = models.BooleanField(default=False)
    setup_digest = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return "Site settings"

    @classmethod
    def get(cls) -> "Site":
        return cls.objects.get_or_create(pk=1)[0]

    @classmethod
    def has_owner(cls) -> bool:
        return User.objects.filter(is_superuser=True).exists()

    @classmethod
    def issue_setup_token(cls) -> str | None:
        """A new secret for making the first account, or None once the site has an owner."""
        token = None if cls.has_owner() else secrets.token_urlsafe(24)
        cls.objects.update_or_create(
            pk=1, defaults={"setup_digest": digest(token) if token else ""}
        )
        return token


class ApiToken(models.Model):
    """Only the digest is kept: the token itself is shown once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("created_at",)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        token = f"ct_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, name=name, digest=digest(token))
        return token

    @classmethod
    def holder(cls, token: str) -> User | None:
        rows = cls.objects.filter(digest=digest(token), user__is_active=True)
        row = rows.select_related("user").first()
        if row is None:
            return None
        now = timezone.now()
        if row.used_at is None or now - row.used_at > timedelta(hours=1):
            cls.objects.filter(pk=row.pk).update(used_at=now)
        return row.user
