"""Drafts, which follow their writer from one device to the next.

No text is merged and none is dropped. One that has lost its composer, to another version or with
the end of its Scene, is offered until its writer uses or discards it.
"""

from django import forms
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse

from campaigns.access import Visit, for_members
from campaigns.engine.projection.threads import OOC, STORY
from campaigns.models import Member, SceneRow
from posts.forms import BLUR, TO_CONTROL
from posts.models import Draft
from rulebook.limits import POST_LENGTH
from rulebook.state import Scene
from rulebook.tagged import Json

# Longer than a post, so that one which is refused for its length is kept while it is cut down.
LONGEST_DRAFT = 4 * POST_LENGTH
MOST_SET_ASIDE = 10
CHOICES = ("speaker", "to", "scene", "seen", "meant_for")


class DraftForm(forms.Form):
    version = forms.IntegerField(min_value=0)
    text = forms.CharField(required=False, strip=False, max_length=LONGEST_DRAFT)
    speaker = forms.CharField(required=False, max_length=80)
    to = forms.CharField(required=False, max_length=80)
    scene = forms.CharField(required=False, max_length=80)
    seen = forms.CharField(required=False, max_length=12)
    meant_for = forms.CharField(required=False, max_length=4_000)


def _drafts(visit: Visit) -> QuerySet[Draft]:
    return Draft.objects.filter(member=visit.member).order_by("pk")


def left_in(visit: Visit) -> Draft | None:
    return _drafts(visit).filter(thread=visit.thread.key).exclude(text="").first()


def _is_offered(visit: Visit, draft: Draft) -> bool:
    if not draft.text:
        return False
    if draft.thread == visit.thread.key:
        return draft.set_aside
    is_open = draft.thread in (STORY, OOC) or visit.viewer.table.scene(draft.thread)
    return visit.thread.key == STORY and not is_open


def _scene_of(visit: Visit, draft: Draft) -> Scene | None:
    if draft.thread in (STORY, OOC):
        return None
    row = SceneRow.objects.filter(game_id=visit.campaign.pk, pk=draft.thread).first()
    return Scene(**row.data) if row else None


def _audience(visit: Visit, draft: Draft, scene: Scene | None) -> str:
    to = draft.choices.get("to", "").removeprefix(BLUR)
    if to == TO_CONTROL:
        return "for Control only"
    if to:
        reader = visit.viewer.table.operator(to)
        return f"a whisper to {reader.handle if reader else 'someone who has gone'}"
    if draft.choices.get("meant_for") or (scene and scene.cast_only):
        return "for the Scene’s cast only"
    return "for everyone"


def _offer(visit: Visit, draft: Draft) -> Json:
    scene = _scene_of(visit, draft)
    what = "Another version of your draft"
    if draft.thread != visit.thread.key:
        what = f"Your unsent draft from {scene.public_title if scene else 'an earlier Scene'}"
    return {
        "id": draft.pk,
        "text": draft.text,
        "about": f"{what}, {_audience(visit, draft, scene)}",
    }


def _current(visit: Visit, drafts: list[Draft]) -> Draft:
    here = (draft for draft in drafts if draft.thread == visit.thread.key and not draft.set_aside)
    return next(here, Draft(member=visit.member, thread=visit.thread.key))


def draft_of(visit: Visit) -> Json:
    drafts = list(_drafts(visit))
    current = _current(visit, drafts)
    return {
        "version": current.version,
        "text": current.text,
        "choices": current.choices,
        "offers": [_offer(visit, draft) for draft in drafts if _is_offered(visit, draft)],
    }


def _set_aside(draft: Draft) -> None:
    aside = Draft.objects.filter(member=draft.member, thread=draft.thread, set_aside=True)
    aside.filter(text=draft.text).delete()
    Draft.objects.create(
        member=draft.member,
        thread=draft.thread,
        text=draft.text,
        choices=draft.choices,
        set_aside=True,
    )
    aside.filter(
        pk__in=list(aside.order_by("-pk").values_list("pk", flat=True)[MOST_SET_ASIDE:])
    ).delete()


def _receive(draft: Draft, version: int, text: str, choices: Json) -> None:
    if draft.version != version and draft.text.strip():
        # Another device has saved since this one looked.
        if not text.strip():
            return
        if draft.text.strip() not in text:
            _set_aside(draft)
        elif not choices.get("to"):  # This one goes on from it, so the narrower audience holds.
            narrowing = ("to", "scene", "meant_for")
            choices |= {name: draft.choices[name] for name in narrowing if draft.choices.get(name)}
    draft.text = text
    draft.choices = choices if text else {}


def _take(visit: Visit, draft: Draft, offered: Draft) -> None:
    if draft.text.strip() and not offered.set_aside:
        _set_aside(draft)
    draft.text = offered.text
    draft.choices = offered.choices
    scene = _scene_of(visit, offered)
    if scene and scene.cast_only and not offered.choices.get("meant_for"):
        draft.choices = offered.choices | {"meant_for": TO_CONTROL}


@transaction.atomic
def _save(visit: Visit, sent: Json) -> None:
    Member.objects.select_for_update().filter(pk=visit.member.pk).exists()
    drafts = list(_drafts(visit))
    current = _current(visit, drafts)
    choices = {name: sent[name] for name in CHOICES if name in visit.request.POST}
    _receive(current, sent["version"], sent["text"].replace("\r\n", "\n"), choices)
    take = visit.number("take")
    discard = visit.number("discard")
    for draft in drafts:
        if draft.pk in (take, discard) and _is_offered(visit, draft):
            if draft.pk == take:
                _take(visit, current, draft)
            draft.delete()
    current.version += 1
    current.save()


def posted(visit: Visit, text: str) -> None:
    """Clear a draft that has just gone out, in case its page never gets to."""
    for draft in _drafts(visit).filter(thread=visit.thread.key, set_aside=False):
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
