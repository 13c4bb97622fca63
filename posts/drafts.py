"""Drafts, which follow their writer from one device to the next."""

from django import forms
from django.db import transaction
from django.http import HttpResponse, JsonResponse

from campaigns.access import Visit, for_members
from posts.models import Draft
from rulebook.limits import POST_LENGTH
from rulebook.tagged import Json

# Longer than a post, so that one which is refused for its length is kept while it is cut down.
LONGEST_DRAFT = 4 * POST_LENGTH
CHOICES = ("speaker", "to", "scene", "seen")


class DraftForm(forms.Form):
    version = forms.IntegerField(min_value=0)
    text = forms.CharField(required=False, strip=False, max_length=LONGEST_DRAFT)
    speaker = forms.CharField(required=False, max_length=80)
    to = forms.CharField(required=False, max_length=80)
    scene = forms.CharField(required=False, max_length=80)
    seen = forms.CharField(required=False, max_length=12)


def draft_of(visit: Visit) -> Json:
    draft = Draft.objects.filter(member=visit.member, thread=visit.thread.key).first() or Draft()
    return {"version": draft.version, "text": draft.text, "choices": draft.choices}


@transaction.atomic
def _save(visit: Visit, sent: Json) -> None:
    """If another device saved meanwhile, both texts are kept, and the narrower audience."""
    drafts = Draft.objects.select_for_update()
    draft, _ = drafts.get_or_create(member=visit.member, thread=visit.thread.key)
    text, given = sent["text"].replace("\r\n", "\n"), visit.request.POST
    choices = {name: sent[name] for name in CHOICES if name in given}
    if draft.version != sent["version"] and draft.text.strip() not in text:
        text = draft.text if text.strip() in draft.text else f"{text}\n\n{draft.text}"
        choices = choices | draft.choices if not choices.get("to") else choices
    draft.version, draft.text, draft.choices = draft.version + 1, text, choices if text else {}
    draft.save()


def posted(visit: Visit, text: str) -> None:
    """Clear a draft that has just gone out, in case its page never gets to."""
    for draft in Draft.objects.filter(member=visit.member, thread=visit.thread.key):
        if draft.text and draft.text.strip() in text:
            Draft.objects.filter(pk=draft.pk).update(text="", choices={})


@for_members
def draft(visit: Visit) -> HttpResponse:
    visit.require_a_part()
    if visit.request.method == "POST":
        form = DraftForm(visit.request.POST)
        if not form.is_valid():
            return JsonResponse({"errors": form.errors}, status=422)
        _save(visit, form.cleaned_data)
    return JsonResponse(draft_of(visit))
