"""What the dialogs for a page's texts share: their fields, and merging with someone else's edit."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import QuerySet

from accounts.guards import is_htmx
from campaigns.access import Visit
from campaigns.editors import Editor, Values, mark_of
from campaigns.forms import Dialog
from rulebook.refusal import Refusal
from world import limits, writing
from world.merging import merged
from world.models import Page, Passage, Version

LOOKS_BACK = 50
MARKUP = "Markdown, with [[links]] to pages."


class LimitedField(forms.CharField):
    """It is cleaned by one of the functions of `limits`."""

    def __init__(self, limit: Callable[[str], Any], **options: Any) -> None:
        super().__init__(**options)
        self._limit = limit

    def clean(self, value: object) -> Any:
        try:
            return self._limit(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


def text_field(label: str, *, rows: int, help_text: str = MARKUP) -> LimitedField:
    widget = forms.Textarea({"rows": rows})
    return LimitedField(
        limits.text_from, label=label, required=False, help_text=help_text, widget=widget
    )


class TitledDialog(Dialog):
    """It asks for a page's title. In a template, a field called `title` would hide its own."""

    name = LimitedField(limits.name_from, label="Title")

    def refused(self, refusal: Refusal) -> None:
        if refusal.field == "title":
            refusal.field = "name"
        super().refused(refusal)


class TextEditor(Editor):
    """Edits a `text` of a page. Two edits of different lines are both kept."""

    def __init__(self, visit: Visit, page: Page, secret: UUID | None = None) -> None:
        self.page = page
        self.secret = secret
        super().__init__(visit)
        for field in self.fields.values():
            if isinstance(field.widget, forms.Textarea):
                field.widget.attrs["data-takes-pictures"] = visit.url("add_picture")
        number = visit.number("version")
        if number and (restored := self.versions().filter(pk=number).first()):
            self.initial["text"] = restored.text

    def versions(self) -> QuerySet[Version]:
        return Version.objects.filter(page=self.page.pk, secret=self.secret).order_by("-pk")

    def next_url(self) -> str | None:
        """In a dialog over the page there is nowhere to go, since the page is live."""
        stays = is_htmx(self.visit.request) and not self.visit.number("version")
        return None if stays else self.visit.url("page", self.page.pk)

    def clean(self) -> None:
        """Merging can be slow, so it is done here and not under the game's lock."""
        seen = self.cleaned_data.get("seen")
        mine = self.cleaned_data.get("text")
        theirs = self.stored().get("text")
        if not seen or mine is None or theirs is None:
            return
        if seen.get("text") in (mark_of(theirs), mark_of(mine)):
            return
        texts = self.versions().values_list("text", flat=True)[:LOOKS_BACK]
        base = next((text for text in texts if mark_of(text) == seen.get("text")), None)
        if base is None or (both := merged(base, mine, theirs)) is None:
            return
        try:
            self.cleaned_data["text"] = limits.text_from(both)
        except Refusal as refusal:
            self.add_error("text", refusal.message)
        seen["text"] = mark_of(theirs)


class SecretForm(TextEditor):
    title = "A secret"

    text = text_field("Secret", rows=6)

    def prepare(self) -> None:
        self.intro = f"Only Control reads this part of {self.page.title}, until it is revealed."
        if self.secret:
            self.fields["deleting"] = forms.BooleanField(label="Delete this secret", required=False)

    def stored(self) -> Values:
        if self.secret is None:
            return {}
        secrets = self.page.passages.filter(role=Passage.Role.SECRET, uid=self.secret)
        return dict(secrets.values("text").first() or {})

    def clean(self) -> None:
        if self.cleaned_data.get("deleting"):
            return
        if self.cleaned_data.get("text") == "":
            self.add_error("text", "Write the secret.")
        super().clean()

    def acts_anyway(self) -> bool:
        return bool(self.cleaned_data.get("deleting")) or super().acts_anyway()

    def write(self, edits: Values) -> None:
        text = "" if self.cleaned_data.get("deleting") else self.cleaned_data["text"]
        if self.secret:
            writing.reword_secret(self.page, self.visit.seat, self.secret, text)
        else:
            writing.add_secret(self.page, self.visit.seat, text)


class NoteForm(TextEditor):
    title = "My notes"
    intro = "Nobody else sees them on the site. Control’s archive of the campaign holds them."

    text = text_field("Notes", rows=8)

    def versions(self) -> QuerySet[Version]:
        return Version.objects.none()

    def stored(self) -> Values:
        note = writing.own_note(self.page, self.visit.seat)
        return {"text": note.text if note else ""}

    def write(self, edits: Values) -> None:
        writing.write_note(self.page, self.visit.seat, edits["text"])
