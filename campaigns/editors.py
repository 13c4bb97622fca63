"""Dialogs that edit many stored values at once, while another screen may be editing them too."""

import json
from typing import Any

from django import forms

from accounts.models import digest
from campaigns.dialogs import Dialog
from rulebook.refusal import Clash


def clash(field: str, theirs: object) -> Clash:
    return Clash(
        "Someone changed this while you were editing. Save again to replace theirs "
        f"with yours. Theirs reads:\n\n{theirs if theirs not in ('', None) else '(nothing)'}",
        field=field,
    )


def _mark(value: object) -> str:
    return digest("" if value is None else str(value).replace("\r\n", "\n").strip())[:12]


class Editor(Dialog):
    """Its fields' initial values are the stored ones. It remembers which it showed."""

    seen = forms.JSONField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.stored = {name: self[name].initial for name in self.fields if name != "seen"}
        self.initial["seen"] = {name: _mark(value) for name, value in self.stored.items()}

    def edits(self) -> dict[str, Any]:
        """The values that this person changed. One that another changed too is a `Clash`."""
        seen = self.cleaned_data["seen"] if isinstance(self.cleaned_data["seen"], dict) else {}
        edits = {
            name: self.cleaned_data[name]
            for name in self.stored
            if _mark(self.cleaned_data[name]) != seen.get(name)
        }
        for name, mine in edits.items():
            theirs = _mark(self.stored[name])
            if theirs not in (seen.get(name, theirs), _mark(mine)):
                self.data["seen"] = json.dumps(seen | {name: theirs})  # type: ignore[index]
                raise clash(name, self.stored[name])
        return edits
