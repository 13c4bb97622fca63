from datetime import timedelta

from django import forms
from django.utils import timezone
from django.utils.html import format_html

from campaigns import membership
from campaigns.access import Visit
from campaigns.editors import Editor, Values
from campaigns.forms import Dialog
from campaigns.models import ROLES, Campaign, Invitation
from rulebook.games import GAMES
from rulebook.seat import Role


class CampaignForm(forms.Form):
    name = forms.CharField(label="Name of the campaign", max_length=80)


class NewCampaignForm(CampaignForm):
    game = forms.ChoiceField(
        label="Its game",
        choices=[
            (name, format_html("<b>{}</b> <span>{}</span>", game.title, game.about))
            for name, game in GAMES.items()
        ],
        initial="joined",
        required=False,
        widget=forms.RadioSelect({"class": "cards"}),
    )


class InviteForm(forms.Form):
    role = forms.ChoiceField(label="Joins as", choices=ROLES, initial=Role.PLAYER)
    days = forms.TypedChoiceField(
        label="Link works for",
        choices=[(1, "1 day"), (7, "7 days"), (30, "30 days")],
        coerce=int,
        initial=7,
    )

    def save(self, visit: Visit) -> None:
        Invitation.objects.create(
            campaign=visit.campaign,
            role=self.cleaned_data["role"],
            made_by_id=visit.member.user_id,
            expires_at=timezone.now() + timedelta(days=self.cleaned_data["days"]),
        )


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=ROLES)


class RenameForm(Editor, CampaignForm):
    title = "Rename the campaign"
    submit = "Rename"

    def stored(self) -> Values:
        return dict(Campaign.objects.values("name").get(pk=self.visit.campaign.pk))

    def write(self, edits: Values) -> None:
        Campaign.objects.filter(pk=self.visit.campaign.pk).update(**edits)

    def next_url(self) -> str:
        return self.visit.url("people")


class DeleteForm(Dialog):
    title = "Delete the campaign"
    submit = "Delete for good"
    intro = "Its Operators, their records, rolls and posts go with it. This cannot be undone."

    name = forms.CharField(label="Type the campaign’s name")

    def clean_name(self) -> None:
        if self.cleaned_data["name"] != self.visit.campaign.name:
            raise forms.ValidationError(f"The name is “{self.visit.campaign.name}”.")

    def save(self) -> None:
        membership.delete(self.visit.campaign)

    def next_url(self) -> str:
        return "/"
