from django.conf import settings
from django.db import models

from campaigns.engine.models import Entry
from campaigns.models import Campaign, Member


class Notice(models.Model):
    """It belongs to a membership, so that it goes when the person leaves the campaign."""

    class Kind(models.TextChoices):
        WAIT = "wait", "The game waits on them"
        MISSED = "missed", "A deadline passed"
        FALL = "fall", "Their Operator fell, or got up"
        POST = "post", "A whisper, handout or mention"
        CALL = "call", "A Scene waits for their post"
        PROJECT = "project", "Their project is finished"

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    about = models.CharField(max_length=160, blank=True, db_index=True)
    """The key of its wait, or the id of the Operator who fell."""
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    text = models.TextField()
    due = models.DateTimeField(null=True)
    otherwise = models.TextField(blank=True)
    at = models.DateTimeField()
    read = models.BooleanField(default=False)
    mailed = models.BooleanField(default=False)

    class Meta:
        indexes = (models.Index(fields=["member", "read"]),)

    def __str__(self) -> str:
        return self.text

    @property
    def is_of_a_post(self) -> bool:
        return self.kind in (self.Kind.POST, self.Kind.CALL)


class Reminder(models.Model):
    """The one reminder of a wait. It stays after it is sent, so that there is no second."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    wait = models.CharField(max_length=160, unique=True)
    at = models.DateTimeField(null=True, db_index=True)
    sent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Reminder of {self.wait}"


class Reach(models.Model):
    """How a person wants to be told. Hours are in their own time zone."""

    class Mail(models.TextChoices):
        AT_ONCE = "at_once", "At once"
        DAILY = "daily", "As a daily digest"
        OFF = "off", "Never"

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    mail = models.CharField(max_length=8, choices=Mail, default=Mail.AT_ONCE)
    digest_hour = models.PositiveSmallIntegerField(default=8)
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(null=True, blank=True)
    discord_id = models.CharField(max_length=20, blank=True)
    not_by_mail = models.JSONField(default=list, blank=True)
    not_by_push = models.JSONField(default=list, blank=True)
    """Each is a list of kinds of notice."""
    bare_pushes = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_mail_display()

    @classmethod
    def of(cls, user_id: int) -> "Reach":
        return cls.objects.filter(pk=user_id).first() or cls(user_id=user_id)


class Webhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    url = models.URLField(max_length=500)
    fault = models.TextField(blank=True)
    gone = models.BooleanField(default=False)
    """Discord no longer knows its URL, so nothing more is sent."""
    thread_id = models.CharField(max_length=20, blank=True)
    """In a forum channel, the thread that it started."""

    def __str__(self) -> str:
        return f"Webhook of {self.campaign_id}"


class Outbox(models.Model):
    """Someone to send to: it is written with the change, and stays until all is delivered."""

    due = models.DateTimeField(db_index=True)
    failures = models.PositiveIntegerField(default=0)
    held_until = models.DateTimeField(null=True)
    """While a worker is sending. If the worker dies, another takes over after this."""
    scheduled_at = models.DateTimeField(null=True)
    """What the clock said when `due` or `held_until` was set."""

    class Meta:
        abstract = True


class MailOut(Outbox):
    """What is sent is whichever of their notices are by then neither read nor mailed."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"Mail for {self.user_id}"


class ResetOut(Outbox):
    """A password reset mail. Its link is made as it is sent, so that no row or backup holds one."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    asked_at = models.DateTimeField()
    site_address = models.TextField()
    """Where the link leads. A worker has no request to tell it that."""

    def __str__(self) -> str:
        return f"Password reset for {self.user_id}"


class MailFault(models.Model):
    """Why the last mail to someone that failed did so, for the site's owner."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    reason = models.TextField()
    given_up = models.BooleanField()
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.reason


class WebhookOut(Outbox):
    webhook = models.OneToOneField(Webhook, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Messages for {self.webhook_id}"


class WebhookMessage(models.Model):
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="messages")
    content = models.TextField()
    pings = models.JSONField(default=list)
    alone = models.BooleanField(default=False)
    """It was refused along with others, so each is sent by itself to find the one at fault."""

    def __str__(self) -> str:
        return self.content[:40]


class PushKey(models.Model):
    """The site's one VAPID key. It is a row, so that a backup has it beside the devices."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The site’s key for pushes"


class Device(models.Model):
    """A browser's subscription to pushes."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    added_at = models.DateTimeField()
    tried_at = models.DateTimeField(null=True)
    fault = models.TextField(blank=True)
    """Why the last push to it failed, if it did."""

    def __str__(self) -> str:
        return self.name


class PushOut(Outbox):
    device = models.OneToOneField(Device, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Pushes for device {self.device_id}"


class Push(models.Model):
    """A notice that a device has yet to be sent, or with no notice, a test."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    # A cascade would add queries to every turn. One whose notice has gone is dropped, not sent.
    notice = models.ForeignKey(
        Notice, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )

    def __str__(self) -> str:
        return f"Push for device {self.device_id}"


class OpenPage(models.Model):
    """A page of the campaign that someone has lately said that they are looking at."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    page = models.CharField(max_length=50)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.page
