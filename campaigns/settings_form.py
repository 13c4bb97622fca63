"""The house rules: every setting, the doubles table and extra Skills."""

from crispy_forms.layout import HTML, Fieldset, Layout
from django import forms

from accounts.zones import zone_names
from campaigns.command_forms import CommandForm, name_field, remark_field, served
from campaigns.dialogs import side_by_side
from campaigns.editors import Editor
from campaigns.model_fields import form_field
from rulebook.combat.mishaps import Setback
from rulebook.house_rules import SETTINGS
from rulebook.refusal import Refusal
from rulebook.sheet.terms import Attribute, skill_key, skill_label
from rulebook.tagged import Json

_CHAPTERS = {
    "Sheets and dice": (
        "attribute_bonus",
        "players_edit_numbers",
        "unasked_rolls",
        "physical_dice",
    ),
    "Nerve": ("burn_bonus", "calamity_on", "panic_triggers", "private_panic"),
    "Combat": ("move_squares", "cover_bonus", "bleed"),
    "Pace": ("deadline_hours", "skip_weekends", "time_zone"),
}
_TABLES = ("doubles", "extra_skills")
_COLUMNS = ("name", "setback", "text")


def _hint(name: str) -> HTML:
    return HTML(f'<p class="dim">{SETTINGS[name].description}</p>')


@served("change_settings")
class SettingsForm(Editor, CommandForm):
    title = "House rules"
    intro = "The log shows each change, and the Rules page shows this campaign’s values."

    def prepare(self) -> None:
        settings = self.table.settings
        for name in (each for each in SETTINGS if each not in _TABLES):
            self.fields[name] = form_field(SETTINGS[name], initial=getattr(settings, name))
        zone, zones = (
            self.fields["time_zone"],
            [(name, name.replace("_", " ")) for name in zone_names()],
        )
        self.fields["time_zone"] = forms.ChoiceField(
            label=zone.label, help_text=zone.help_text, initial=zone.initial, choices=zones
        )
        setbacks = [(each.value, each.summary[0].upper() + each.summary[1:]) for each in Setback]
        for face, row in enumerate(settings.doubles, 1):
            self.fields[f"name_{face}"] = name_field(f"On a {face}")
            self.fields[f"setback_{face}"] = forms.ChoiceField(
                label="What happens", choices=setbacks
            )
            self.fields[f"text_{face}"] = remark_field("In your words")
            self.initial.update({f"{name}_{face}": getattr(row, name) for name in _COLUMNS})
        for attribute in Attribute:
            own = (
                skill_label(key) for key, each in settings.extra_skills.items() if each is attribute
            )
            self.fields[attribute.value] = forms.CharField(
                label=f"{attribute.label} Skills",
                required=False,
                max_length=600,
                initial=", ".join(own),
            )
            self.fields[attribute.value].widget.attrs["placeholder"] = "Names, with commas between"

    def _faces(self) -> range:
        return range(1, len(self.table.settings.doubles) + 1)

    def layout(self) -> Layout:
        rows = (
            Layout(side_by_side(f"name_{face}", f"text_{face}"), f"setback_{face}")
            for face in self._faces()
        )
        return Layout(
            *(Fieldset(title, *names) for title, names in _CHAPTERS.items()),
            Fieldset("The doubles table", _hint("doubles"), *rows),
            Fieldset("Extra Skills", _hint("extra_skills"), *(each.value for each in Attribute)),
        )

    def payload(self) -> Json:
        given = self.stored | self.edits()
        doubles = [{name: given[f"{name}_{face}"] for name in _COLUMNS} for face in self._faces()]
        skills = {
            skill_key(name): attribute
            for attribute in Attribute
            for name in given[attribute].split(",")
            if name.strip()
        }
        plain = {name: given[name] for name in SETTINGS if name not in _TABLES}
        return {"set": plain | {"doubles": doubles, "extra_skills": skills}}

    def refused(self, refusal: Refusal) -> None:
        if "Skill" in refusal.message:
            typed = (each.value for each in Attribute if self.cleaned_data.get(each.value))
            refusal.field = next(typed, Attribute.MIND.value)
        super().refused(refusal)

    def next_url(self) -> str | None:
        return (
            self.visit.url("rules") + "#chapter-settings" if "from_rules" in self.initial else None
        )
