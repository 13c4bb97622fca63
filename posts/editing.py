from crispy_forms.layout import HTML, Layout
from django import forms

from campaigns.access import Visit
from campaigns.dialogs import Dialog
from campaigns.engine.amending import amending
from posts.forms import PostText
from posts.index import words_of
from posts.models import EarlierText, PostRow
from rulebook.talk import Posted, edited


class EditPostForm(Dialog):
    title = "Edit the post"
    intro = (
        "Its rolls stay as they fell, even if you delete it. Its readers can see earlier versions."
    )

    text = PostText(label="Post", required=False, widget=forms.Textarea({"rows": 8}))
    deleting = forms.BooleanField(label="Delete this post", required=False)

    def __init__(self, visit: Visit, number: int, post: Posted) -> None:
        super().__init__(visit)
        self.number, self.initial = number, {"text": post.text}
        self.earlier = EarlierText.objects.filter(
            entry__game_id=visit.campaign.pk, entry__number=number
        )

    def layout(self) -> Layout:
        return Layout("text", "deleting", HTML('{% include "posts/earlier.html" %}'))

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["text"] or self.cleaned_data["deleting"]):
            self.add_error("text", "Write something, or tick “Delete this post”.")

    def save(self) -> None:
        with amending(self.visit.campaign.pk, self.number, Posted.tag) as amendment:
            post, text = amendment.event, self.cleaned_data["text"]
            assert isinstance(post, Posted)
            rows = PostRow.objects.filter(entry=amendment.entry)
            if self.cleaned_data["deleting"]:
                amendment.event = post.model_copy(
                    update={"text": "", "picture": "", "deleted": True}
                )
                rows.delete()
                self.earlier.delete()
            elif text != post.text:
                amendment.event = edited(post, text)
                EarlierText.objects.create(entry=amendment.entry, text=post.text)
                rows.update(words=words_of(amendment.entry, text))
