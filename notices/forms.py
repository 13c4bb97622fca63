from urllib.parse import urlsplit

from django import forms
from django.core.validators import RegexValidator, URLValidator
from django.db import transaction
from django.http import QueryDict

from campaigns.forms import Dialog
from notices import discord
from notices.addresses import may_be_public
from notices.discord_text import inert
from notices.models import Notice, Reach, Webhook

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


def _hour(label: str, *, required: bool = False) -> forms.TypedChoiceField:
    choices = _HOURS if required else [("", "—"), *_HOURS]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=required
    )


_KINDS = {
    Notice.Kind.WAIT: "Your turn, or a question",
    Notice.Kind.CALL: "A Scene waits for your post",
    Notice.Kind.POST: "A whisper, handout or mention",
    Notice.Kind.MISSED: "A missed deadline",
    Notice.Kind.FALL: "Your Operator falls",
    Notice.Kind.PROJECT: "A project is finished",
}
_WAYS = {"both": "Both", "push": "Push only", "mail": "Mail only", "neither": "Neither"}


def _way_of(kind: str, reach: Reach) -> str:
    if kind in reach.not_by_push:
        return "neither" if kind in reach.not_by_mail else "mail"
    return "push" if kind in reach.not_by_mail else "both"


class ReachForm(forms.ModelForm[Reach]):
    digest_hour = _hour("The digest comes at", required=True)
    quiet_from = _hour("Quiet from")
    quiet_until = _hour("Until")
    discord_id = forms.CharField(
        label="Your Discord user ID",
        required=False,
        validators=[
            RegexValidator(r"^[0-9]{15,20}\Z", "A user ID is a number of 15 to 20 digits.")
        ],
        help_text="Give it to be pinged in a campaign’s channel when the game waits on you. "
        "In Discord, turn on Developer Mode, and then choose Copy User ID on your profile.",
    )

    class Meta:
        model = Reach
        fields = ("mail", "digest_hour", "quiet_from", "quiet_until", "bare_pushes", "discord_id")
        labels = {  # noqa: RUF012
            "mail": "E-mail me",
            "bare_pushes": "Bare pushes, which name no campaign and quote nothing",
        }

    def __init__(self, data: QueryDict | None, instance: Reach) -> None:
        super().__init__(data, instance=instance)
        for kind, label in _KINDS.items():
            self.fields[kind] = forms.ChoiceField(
                label=label, choices=_WAYS, initial=_way_of(kind, instance), required=False
            )

    @property
    def kinds(self) -> list[forms.BoundField]:
        return [self[kind] for kind in _KINDS]

    def save(self, commit: bool = True) -> Reach:
        reach = self.instance
        ways = {kind.value: self.cleaned_data[kind] or _way_of(kind, reach) for kind in _KINDS}
        reach.not_by_mail = [kind for kind, way in ways.items() if way in ("push", "neither")]
        reach.not_by_push = [kind for kind, way in ways.items() if way in ("mail", "neither")]
        return super().save(commit)

    def clean(self) -> None:
        super().clean()
        if [self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until")].count(None) == 1:
            self.add_error("quiet_until", "Quiet hours need a start and an end.")


class TestMailForm(forms.Form):
    address = forms.EmailField(label="Send it to", max_length=254)


class WebhookForm(Dialog):
    title = "Discord webhook"
    url = forms.CharField(
        label="Webhook URL",
        required=False,
        max_length=500,
        validators=[
            URLValidator(["https"], message="Give the https:// address that Discord shows.")
        ],
        help_text="In Discord: the channel’s settings, Integrations, Webhooks.",
    )
    stop = forms.BooleanField(label="Stop sending", required=False)

    def prepare(self) -> None:
        self.intro = (
            "The channel gets what a spectator could read, and pings for players who ask for them."
        )
        if webhook := Webhook.objects.filter(pk=self.visit.campaign.pk).first():
            host = urlsplit(webhook.url).hostname
            waiting = webhook.messages.count()
            if not webhook.gone:
                self.intro += f" It now goes to {host}, with {waiting} waiting."
            self.intro += f" {webhook.fault}"
        else:
            del self.fields["stop"]

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        if not may_be_public(url):
            raise forms.ValidationError("A webhook needs a public address, in plain ASCII.")
        return url

    def clean(self) -> None:
        if not (self.errors or any(self.cleaned_data.values())):
            self.add_error("url", "Paste the webhook’s URL.")

    @transaction.atomic
    def save(self) -> None:
        campaign = self.visit.campaign
        Webhook.objects.filter(pk=campaign.pk).delete()
        if not self.cleaned_data.get("stop"):
            webhook = Webhook.objects.create(campaign=campaign, url=self.cleaned_data["url"])
            discord.enqueue(
                webhook,
                f"**{inert(campaign.name)}** now posts here.",
                self.visit.url("table"),
            )
