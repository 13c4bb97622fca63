"""Editing and deleting one's own post, and Control's removing of anyone's."""

from collections.abc import Callable

from crispy_forms.layout import HTML, Layout
from django import forms
from django.db.models import QuerySet

from campaigns.access import Visit
from campaigns.editors import Editor, Values
from campaigns.engine.amending import Amendment, amending
from campaigns.engine.models import Entry
from campaigns.engine.projection.log import entry_numbered
from campaigns.forms import Dialog
from posts import index
from posts.forms import PostText
from posts.mentions import Names
from posts.models import EarlierText
from rulebook.markup.drafts import read_draft
from rulebook.pace.pauses import refuse_while_paused
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.talk import Posted, edited

listeners: list[Callable[[Entry, State, int, set[int]], None]] = []
"""Called with an edited entry, the state, the post's place, and whom the edit newly mentions."""


def earlier_texts(visit: Visit, number: int, place: int) -> QuerySet[EarlierText]:
    return EarlierText.objects.filter(
        entry__game_id=visit.campaign.pk, entry__number=number, place=place
    )


class _PostDialog(Dialog):
    def __init__(self, visit: Visit, number: int, place: int, post: Posted) -> None:
        self.number = number
        self.place = place
        self.post = post
        self.earlier = earlier_texts(visit, number, place)
        super().__init__(visit)

    def delete(self, *, by_control: bool) -> None:
        gone = {"text": "", "picture": "", "mentions": (), "deleted": True, "removed": by_control}
        with amending(self.visit.campaign.pk, self.number, Posted.tag, self.place) as amendment:
            amendment.replace(amendment.event.model_copy(update=gone))
            self.earlier.delete()
            index.rebuild(amendment.entry)


class RemovePostForm(_PostDialog):
    title = "Remove the post"
    submit = "Remove it"
    intro = "Its words and its earlier versions go for good. Its rolls stay as they fell."

    def save(self) -> None:
        self.delete(by_control=True)


class EditPostForm(_PostDialog, Editor):
    title = "Edit the post"
    intro = (
        "Its rolls stay as they fell, even if you delete it. Its readers can see earlier versions."
    )

    text = PostText(label="Post", required=False, widget=forms.Textarea({"rows": 8}))
    deleting = forms.BooleanField(label="Delete this post", required=False)

    def layout(self) -> Layout:
        return Layout("text", "deleting", HTML('{% include "posts/earlier.html" %}'))

    def stored(self) -> Values:
        entry = entry_numbered(self.visit.viewer, self.number)
        post = entry.post_at(self.place) if entry else None
        return {"text": (post or self.post).text}

    def clean(self) -> None:
        if self.errors or self.cleaned_data["deleting"]:
            return
        if not self.cleaned_data["text"]:
            self.add_error("text", "Write something, or tick “Delete this post”.")
            return
        try:  # It is parsed here, before the game is locked.
            read_draft(self.cleaned_data["text"], self.post.read_in)
        except Refusal as refusal:
            self.add_error("text", refusal.message)

    def save(self) -> None:
        if self.cleaned_data["deleting"]:
            self.delete(by_control=False)
        else:
            super().save()

    def write(self, edits: Values) -> None:
        with amending(self.visit.campaign.pk, self.number, Posted.tag, self.place) as amendment:
            self._reword(amendment, edits["text"])

    def _reword(self, amendment: Amendment, text: str) -> None:
        entry = amendment.entry
        state = amendment.state
        before = amendment.event
        assert isinstance(before, Posted)
        if not (entry.ooc or before.whispered_to == ("Control",)):
            refuse_while_paused(state, self.visit.seat, str(entry.scene) if entry.scene else None)
        after = edited(before, text)
        names = Names.in_game(entry.game_id, state)
        mentions = names.found_in(after.parsed, amendment.audience)
        amendment.replace(after.model_copy(update={"mentions": mentions}))
        EarlierText.objects.create(entry=entry, place=self.place, text=before.text)
        index.rebuild(entry)
        told = names.meant_by(
            names.found_in(before.parsed) if before.mentions is None else before.mentions
        )
        for listener in listeners:
            listener(
                entry,
                state,
                self.place,
                names.meant_by(mentions) - told - {self.visit.member.user_id},
            )
