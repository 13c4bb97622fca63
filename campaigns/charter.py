"""The campaign's charter: what the group has agreed, and its lines and veils."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Visit, for_members
from campaigns.editors import Editor, Values
from campaigns.forms import Dialog
from campaigns.models import Boundary, Campaign
from campaigns.replies import serve

MOST_BOUNDARIES = 200


class CharterForm(Editor):
    title = "The charter"
    charter = forms.CharField(
        label="What this campaign is, and what the group expects of each other",
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 10}),
    )

    def stored(self) -> Values:
        return dict(Campaign.objects.values("charter").get(pk=self.visit.campaign.pk))

    def write(self, edits: Values) -> None:
        Campaign.objects.filter(pk=self.visit.campaign.pk).update(**edits)

    def next_url(self) -> str:
        return self.visit.url("charter")


class BoundaryForm(Dialog):
    title = "Add a line or a veil"
    submit = "Add it"
    intro = "Nothing records who added it, or when."
    kind = forms.ChoiceField(choices=Boundary.Kind.choices)
    text = forms.CharField(label="Of what", max_length=200)

    def clean(self) -> None:
        if self.visit.campaign.boundaries.count() >= MOST_BOUNDARIES:
            raise forms.ValidationError(
                f"A charter holds {MOST_BOUNDARIES} lines and veils at most."
            )

    def save(self) -> None:
        self.visit.campaign.boundaries.create(**self.cleaned_data)

    def next_url(self) -> str:
        return self.visit.url("charter")


@for_members
def charter(visit: Visit) -> HttpResponse:
    boundaries = list(visit.campaign.boundaries.order_by("text"))
    kinds = [
        (kind, [boundary for boundary in boundaries if boundary.kind == kind])
        for kind in Boundary.Kind
    ]
    return visit.render("campaigns/charter.html", kinds=kinds)


@for_members
def edit(visit: Visit) -> HttpResponse:
    visit.require_control()
    return serve(CharterForm(visit))


@for_members
def add_boundary(visit: Visit) -> HttpResponse:
    visit.require_a_part()
    return serve(BoundaryForm(visit))


@require_POST
@for_members
def remove_boundary(visit: Visit, boundary_id: int) -> HttpResponse:
    visit.require_control()
    visit.campaign.boundaries.filter(pk=boundary_id).delete()
    return redirect(visit.url("charter"))
