"""Dialogs that edit stored values, while another screen may be editing them too.

Every one of them saves in the same way: only what its person changed, and a `Clash` where someone
else has changed the same value since the dialog was opened.
"""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from accounts.models import digest
from campaigns.engine.commands import up_to_date
from campaigns.engine.models import Entry
from campaigns.engine.projection.viewer import Viewer
from campaigns.forms import Dialog
from rulebook.refusal import Clash

LONGEST_MARK = 80
Values = dict[str, Any]


def mark_of(value: object) -> str:
    """The same for a stored value as for that value sent back by a form. A mark marks itself."""
    if isinstance(value, list | tuple):
        value = ",".join(sorted(map(str, value)))
    text = "" if value is None else str(value).replace("\r\n", "\n").strip()
    return text if len(text) <= LONGEST_MARK else digest(text)


class Editor(Dialog):
    """A subclass says what is stored, and how to write it."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        stored = self.stored()
        self.initial.update(stored)
        self.initial["seen"] = json.dumps({name: mark_of(value) for name, value in stored.items()})

    def stored(self) -> Values:
        """By field, as things stand. It is asked again when saving, with `table` made new."""
        raise NotImplementedError

    def write(self, edits: Values) -> Entry | None:
        """The game is locked, and `cleaned_data` now has the stored value of all but the edits."""
        raise NotImplementedError

    def acts_anyway(self) -> bool:
        """Whether there is something to write even with no edits: a new thing, or a deletion."""
        return not self.stored()

    def clean_seen(self) -> Mapping[str, str] | None:
        if not self.cleaned_data["seen"]:
            return None  # A program that sends none means every field.
        try:
            return {
                name: mark_of(mark) for name, mark in json.loads(self.cleaned_data["seen"]).items()
            }
        except (ValueError, AttributeError, RecursionError):
            raise forms.ValidationError("This form is out of date.") from None

    def save(self) -> Entry | None:
        with up_to_date(self.visit.campaign.pk) as game:
            self.visit.viewer = Viewer(game, self.visit.seat)
            self.table = self.visit.viewer.table
            stored = self.stored()
            edits = self._edits(stored)
            self.cleaned_data.update(stored | edits)
            return self.write(edits) if edits or self.acts_anyway() else None

    def _edits(self, stored: Values) -> Values:
        seen: Mapping[str, str] | None = self.cleaned_data.pop("seen")
        edits = {}
        for name, theirs in stored.items():
            mine = self.cleaned_data.get(name, theirs)
            if isinstance(mine, str):
                mine = mine.replace("\r\n", "\n")
            if mark_of(mine) == mark_of(theirs):
                continue
            if seen is not None and mark_of(mine) == seen.get(name, mark_of(mine)):
                continue
            edits[name] = mine
        clashing = [name for name in edits if seen and seen[name] != mark_of(stored[name])]
        if seen and clashing:
            # Its person is now shown theirs, so the next save replaces it.
            name = clashing[0]
            assert isinstance(self.data, QueryDict)
            self.data["seen"] = json.dumps({**seen, name: mark_of(stored[name])})
            raise Clash(self._clash(name, stored[name]), field=name)
        return edits

    def _clash(self, name: str, theirs: object) -> str:
        field = self.fields[name]
        if isinstance(field.widget, forms.Textarea):
            return (
                "Someone changed this while you were editing. Save again to replace theirs "
                f"with yours. Theirs reads:\n\n{theirs or '(nothing)'}"
            )
        return (
            f"{self[name].label} became {_as_shown(field, theirs)} while you were editing. "
            "Save again to replace that with yours."
        )


def _as_shown(field: forms.Field, value: object) -> str:
    if isinstance(value, bool):
        return "ticked" if value else "unticked"
    labels = {str(key): str(label) for key, label in getattr(field, "choices", ())}
    values = value if isinstance(value, list | tuple) else ["" if value is None else value]
    return ", ".join(labels.get(str(one), str(one)) for one in values) or "empty"
