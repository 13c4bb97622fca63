"""The dialog that makes or edits a page."""

import csv

from crispy_forms.layout import Layout
from django import forms

from accounts.guards import is_htmx
from campaigns import uploads
from campaigns.command_forms import checkboxes
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.face_fields import SeedField
from campaigns.forms import folded, side_by_side
from campaigns.replies import carry_out
from rulebook.pages import PageKind
from rulebook.refusal import Refusal
from rulebook.world.reveals import RevealPage
from world import limits, pictures, writing
from world.access import find_page, may_delete
from world.dialogs import handouts
from world.dialogs.texts import LimitedField, TextEditor, TitledDialog, text_field
from world.models import KINDS, Passage, barred

NOT_STORED = ("picture", "no_picture", "deleting")


def _listed(values: list[str]) -> str:
    """With commas between them. One that has a comma in it goes in quotation marks."""
    quoted = (
        '"{}"'.format(value.replace('"', '""')) if set(value) & set(',"') else value
        for value in values
    )
    return ", ".join(quoted)


def _split(text: str) -> list[str]:
    line = " ".join(text.split())
    return next(csv.reader([line], skipinitialspace=True), [])


class PageForm(TitledDialog, TextEditor):
    kind = forms.ChoiceField(choices=KINDS, initial=PageKind.PERSON)
    text = text_field("What players read", rows=8)
    aliases = LimitedField(
        lambda text: _listed(limits.aliases_from(_split(text))),
        label="Other names",
        required=False,
        max_length=10_000,
        help_text="With commas between them. Links and search know these too.",
    )
    tags = LimitedField(
        lambda text: _listed(limits.tags_from(_split(text))), required=False, max_length=10_000
    )

    @property
    def _is_new(self) -> bool:
        return self.page._state.adding

    def prepare(self) -> None:
        page = self.page
        self.title = "A new page" if self._is_new else f"Edit {page.title}"
        if self._is_new and self.initial.get("tags") == handouts.TAG:
            self.title = "Prepare a handout"
        self.fields["text"].widget.attrs["autofocus"] = not self._is_new
        is_a_person = self.data.get("kind", page.kind) == PageKind.PERSON
        side = pictures.PORTRAIT_PIXELS if is_a_person else pictures.PIXELS
        self.fields["picture"] = uploads.PictureField(longest_side=side, required=False)
        if page.picture:
            self.fields["no_picture"] = forms.BooleanField(
                label="Remove its picture", required=False
            )
        if page.in_notebook:
            del self.fields["kind"]
            self.fields["text"].label = "Text"
            self.intro = "It is in the notebook, which everyone reads and every player can edit."
        elif self._is_new:
            self.fields["secret"] = text_field("Secret", rows=3, help_text="For Control alone.")
            self.fields["revealed"] = forms.BooleanField(
                label="Reveal the page to the squad now", required=False
            )
        else:
            self._add_fields_of_its_kind()
        if not self._is_new and may_delete(self.visit.seat, page):
            self.fields["deleting"] = forms.BooleanField(label="Delete this page", required=False)

    def _add_fields_of_its_kind(self) -> None:
        if self.page.kind == PageKind.PERSON:
            self.fields["seed"] = SeedField("Drawn face, for when there is no picture")
            haunted = [
                (operator.id, operator.handle)
                for operator in self.table.operators
                if any(distortion.key == "nemesis" for distortion in operator.distortions)
            ]
            if haunted:
                self.fields["nemesis_of"] = checkboxes("The Nemesis of", haunted)
        if self.page.kind == PageKind.PLACE:
            maps = [
                (prepared.id, prepared.name) for prepared in self.table.prepared if prepared.layout
            ]
            self.fields["prepared"] = forms.ChoiceField(
                label="Its map",
                choices=[("", "None"), *maps],
                required=False,
                help_text="One from Prep.",
            )

    def layout(self) -> Layout:
        def present(*names: str) -> list[str]:
            return [name for name in names if name in self.fields]

        more = present("aliases", "tags", "picture", "no_picture", "seed", "nemesis_of", "deleting")
        has_a_fault = any(name in self.errors for name in more)
        return Layout(
            side_by_side(*present("name", "kind")),
            *present("text", "secret", "prepared"),
            folded(
                "Names, tags and picture",
                *more,
                opened=has_a_fault
                or bool(self.initial.get("tags") and self._is_new)
                or "deleting" in self.data,
            ),
            *present("revealed"),
        )

    def stored(self) -> Values:
        page = find_page(self.page.game_id, self.page.pk)
        if page is None:
            return {}
        maps = {prepared.id for prepared in self.table.prepared}
        values = {
            "name": page.title,
            "kind": page.kind,
            "text": page.passages.values_list("text", flat=True).get(role=Passage.Role.TEXT),
            "aliases": _listed(page.aliases),
            "tags": _listed(page.tag_list),
            "seed": page.seed,
            "nemesis_of": page.nemesis_of,
            "prepared": str(page.prepared) if str(page.prepared) in maps else "",
        }
        return {name: value for name, value in values.items() if name in self.fields}

    def acts_anyway(self) -> bool:
        return any(map(self.cleaned_data.get, NOT_STORED)) or super().acts_anyway()

    def _as_columns(self, values: Values) -> Values:
        columns = dict(values)
        if "name" in values:
            columns["title"] = columns.pop("name")
        if "aliases" in values:
            columns["aliases"] = _split(values["aliases"])
        if "tags" in values:
            columns["tags"] = barred(_split(values["tags"]))
        if "prepared" in values:
            columns["prepared"] = values["prepared"] or None
        if values.get("seed", 0) is None:
            del columns["seed"]
        if webp := self.cleaned_data["picture"]:
            columns["picture"] = self._kept = pictures.keep(self.page.game_id, webp)
        elif self.cleaned_data.get("no_picture"):
            columns["picture"] = ""
        return columns

    def save(self) -> Entry | None:
        if self.cleaned_data.get("deleting"):
            self.ask_first(
                f"{self.page.title} will go for good, with its secrets, its history and everyone’s "
                "notes on it.",
                "Delete it",
            )
        self._kept = ""
        try:
            return super().save()
        except Refusal:
            uploads.path_of(self.page.game_id, self._kept).unlink(missing_ok=True)
            raise

    def write(self, edits: Values) -> Entry | None:
        if self._is_new:
            return self._create()
        if self.cleaned_data.get("deleting"):
            writing.delete(self.page, self.visit.seat)
        else:
            writing.update(self.page, self.visit.seat, **self._as_columns(edits))
        return None

    def _create(self) -> Entry | None:
        given = self.cleaned_data
        columns = self._as_columns({name: given[name] for name in ("aliases", "tags")})
        kind = given.get("kind", PageKind.NOTE)
        self._made = writing.new_page(
            self.page.game_id, given["name"], kind, in_notebook=self.page.in_notebook, **columns
        )
        writing.create(self._made, self.visit.seat, given["text"], given.get("secret", ""))
        if given.get("revealed"):
            return carry_out(self.visit, RevealPage(page=str(self._made.pk)))
        return None

    def next_url(self) -> str | None:
        """A page that is made from a link or at the table leaves its writer where they were."""
        if self.cleaned_data.get("deleting"):
            return self.visit.url("world")
        if not self._is_new:
            return super().next_url()
        stays = is_htmx(self.visit.request) and self.visit.request.GET.keys() & {"name", "stay"}
        return None if stays else self.visit.url("page", self._made.pk)
