"""The part of a form in which a typed-in Operator brings Distortions from earlier play."""

from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from crispy_forms.layout import Fieldset
from django import forms

from campaigns.command_forms import name_field, remark_field
from campaigns.forms import folded, side_by_side
from rulebook.nerve.traits import DISTORTIONS, Distortion
from rulebook.squad.old_distortions import INSIGHT_CHOICES
from rulebook.tagged import Json

_NOON = time(12)
_DETAILS = ("gained_at", "mission", "scene", "cause", "choice")


def _name(distortion: Distortion, part: str) -> str:
    return f"distortion-{distortion.key}-{part}"


def _in_order() -> list[Distortion]:
    return sorted(DISTORTIONS.values(), key=lambda distortion: distortion.name)


def _fields_of(distortion: Distortion) -> dict[str, forms.Field]:
    parts: dict[str, forms.Field] = {
        "held": forms.BooleanField(
            label=f"They have {distortion.name}", help_text=f"{distortion.summary}.", required=False
        ),
        "gained_at": forms.DateField(
            label="Date",
            required=False,
            widget=forms.DateInput({"type": "date"}),
            error_messages={"invalid": "Give a date such as 2030-01-07, or leave it empty."},
        ),
        "mission": name_field("Mission", required=False),
        "scene": name_field("Scene", required=False),
        "cause": remark_field("Cause"),
    }
    if distortion.key == "insight":
        choices = [(save.value, distortion.describe_choice(save)) for save in INSIGHT_CHOICES]
        parts["choice"] = forms.ChoiceField(
            label="What it raises", choices=[("", "Choose…"), *choices], required=False
        )
    elif distortion.key == "nemesis":
        parts["choice"] = remark_field("Their Nemesis")
    elif distortion.key == "alteration":
        parts["choice"] = remark_field("The Skill lost, and any taken")
    return {_name(distortion, part): field for part, field in parts.items()}


def fields() -> dict[str, forms.Field]:
    return {
        name: field for distortion in _in_order() for name, field in _fields_of(distortion).items()
    }


def layout(form: forms.Form) -> list[Fieldset]:
    """Each Distortion is folded away until something is typed into it."""
    sections = []
    for distortion in _in_order():
        held, day, *details = _fields_of(distortion)
        typed_in = any(form.data.get(name) for name in (held, day, *details))
        sections.append(folded(distortion.name, held, day, side_by_side(*details), opened=typed_in))
    return sections


def _details_of(distortion: Distortion, values: dict[str, Any]) -> Json:
    details = {part: values.get(_name(distortion, part)) for part in _DETAILS}
    return {part: value for part, value in details.items() if value}


def check(form: forms.Form) -> None:
    for distortion in _in_order():
        held = form.cleaned_data.get(_name(distortion, "held"))
        details = _details_of(distortion, form.cleaned_data)
        if details and not held:
            form.add_error(_name(distortion, "held"), "Tick this, or empty the fields below it.")
        if held and distortion.key == "insight" and "choice" not in details:
            form.add_error(_name(distortion, "choice"), "Choose the Save that Insight raises.")


def brought(values: dict[str, Any], zone: ZoneInfo) -> list[Json]:
    """The typed Distortions as `create_operator` takes them, earliest first."""
    distortions = [
        {"key": distortion.key, **_details_of(distortion, values)}
        for distortion in _in_order()
        if values[_name(distortion, "held")]
    ]
    distortions.sort(key=lambda distortion: distortion.get("gained_at", date.min))
    for distortion in distortions:
        if day := distortion.get("gained_at"):
            # Noon is the same day for readers in most other zones too.
            distortion["gained_at"] = datetime.combine(day, _NOON, zone).isoformat()
    return distortions
