"""Choosing a drawn face from a handful."""

import secrets

from django import forms
from django.forms.renderers import BaseRenderer
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.engine.projection.faces import COLORS, SEEDS_OF_A_KIND, Face, Kind, seed_for
from rulebook.limits import MOST_SEED

_KINDS = [*[Kind.PERSON] * 8, Kind.MACHINE, Kind.MACHINE, Kind.HORROR, Kind.HORROR]


class FacePicker(forms.Widget):
    use_fieldset = True

    def render(
        self, name: str, value: object, attrs: object = None, renderer: BaseRenderer | None = None
    ) -> SafeString:
        first_color = secrets.randbelow(COLORS)
        faces = [
            Face(seed_for(kind, secrets.randbelow(SEEDS_OF_A_KIND), first_color + place))
            for place, kind in enumerate(_KINDS)
        ]
        chosen = str(value)
        if chosen.isascii() and chosen.isdigit() and len(chosen) <= len(str(MOST_SEED)):
            faces[0] = Face(int(chosen))
        context = {"name": name, "chosen": chosen, "faces": faces}
        return render_to_string("components/face_picker.html", context)


class SeedField(forms.IntegerField):
    def __init__(self, label: str) -> None:
        super().__init__(
            label=label, required=False, min_value=0, max_value=MOST_SEED, widget=FacePicker
        )
