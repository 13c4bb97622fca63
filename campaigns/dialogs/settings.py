"""The house rules: every setting, the doubles table and extra Skills."""

from typing import Any

from crispy_forms.layout import HTML, Fieldset, Layout
from django import forms

from accounts.zones import zone_names
from campaigns.command_forms import CommandEditor, name_field, remark_field, served
from campaigns.editors import Values
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from rulebook.combat_system import SYSTEMS
from rulebook.games import GAMES, ROW
from rulebook.house_rules import SETTINGS
from rulebook.mishaps import Setback
from rulebook.parts import Needs
from rulebook.refusal import Refusal
from rulebook.settings import NEEDS_OF_SETTINGS
from rulebook.sheet.terms import Attribute, skill_key, skill_label, well_formed
from rulebook.tagged import Json

_CHAPTERS = {
    "The game": ("game", *ROW, "initiative"),
    "Sheets and dice": (
        "attribute_bonus",
        "players_edit_numbers",
        "unasked_rolls",
        "physical_dice",
    ),
    "Nerve": ("burn_bonus", "calamity_on", "panic_triggers", "private_panic"),
    "Combat": ("move_squares", "cover_bonus", "bleed", "combat_counts"),
    "Money and gear": ("shopping", "priced_projects", "loadouts"),
    "Pace": ("deadline_hours", "skip_weekends", "time_zone"),
}
_PLAIN = [name for name in SETTINGS if name not in ("doubles", "extra_skills", "sheet_fields")]
_EDGE_DICE = {"True": "All of them", "advantage": "Advantage only", "False": "None"}
_LABELS: dict[str, dict[Any, str]] = {
    "game": {name: game.title for name, game in GAMES.items()},
    "skill_roll": {"core": "2d10", "d100": "A d100, on a Stat", "d20": "A d20"},
    "combat": {key: system.title for key, system in SYSTEMS.items()},
}
_WHERE_FIELDS_ARE = '<p class="dim">Add one on the dashboard, with New field.</p>'
_COLUMNS = ("name", "setback", "text")


def _hint(name: str) -> HTML:
    return HTML(f'<p class="dim">{SETTINGS[name].description}</p>')


@served("change_settings")
class SettingsForm(CommandEditor):
    title = "House rules"
    intro = "The log shows each change, and the Rules page shows this campaign’s values."

    def prepare(self) -> None:
        for name in _PLAIN:
            self.fields[name] = form_field(SETTINGS[name])
        for name, labels in (_LABELS | {"edge_dice": _EDGE_DICE}).items():
            old = self.fields[name]
            self.fields[name] = forms.ChoiceField(
                label=old.label, help_text=old.help_text, choices=labels, required=False
            )
        zone = self.fields["time_zone"]
        zones = [(name, name.replace("_", " ")) for name in zone_names()]
        self.fields["time_zone"] = forms.ChoiceField(
            label=zone.label, help_text=zone.help_text, choices=zones
        )
        setbacks = [
            (setback.value, setback.summary[0].upper() + setback.summary[1:]) for setback in Setback
        ]
        for face in self._faces():
            self.fields[f"name_{face}"] = name_field(f"On a {face}")
            self.fields[f"setback_{face}"] = forms.ChoiceField(
                label="What happens", choices=setbacks
            )
            self.fields[f"text_{face}"] = remark_field("In your words")
        for attribute in Attribute:
            self.fields[attribute.value] = forms.CharField(
                label=f"{attribute.label} Skills", required=False, max_length=600
            )
            self.fields[attribute.value].widget.attrs["placeholder"] = "Names, with commas between"

    def needs_of(self, name: str) -> Needs:
        if name in _CHAPTERS["The game"]:
            return ()  # The tracker is chosen and worded in one go.
        is_of_the_doubles = name.startswith(tuple(f"{column}_" for column in _COLUMNS))
        return NEEDS_OF_SETTINGS.get("doubles" if is_of_the_doubles else name, ())

    def clean(self) -> None:
        """A program written before there were games sends none of their fields."""
        if not self.cleaned_data.get("game"):
            for name in ("game", *ROW):
                self.cleaned_data.pop(name, None)

    def stored(self) -> Values:
        settings = self.table.settings
        values = {name: getattr(settings, name) for name in _PLAIN}
        values["edge_dice"] = str(settings.edge_dice)
        for face, row in enumerate(settings.doubles, 1):
            values |= {f"{name}_{face}": getattr(row, name) for name in _COLUMNS}
        for attribute in Attribute:
            own = (key for key, under in settings.extra_skills.items() if under is attribute)
            values[attribute.value] = ", ".join(map(skill_label, own))
        return values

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
            Fieldset(
                "Extra Skills", _hint("extra_skills"), *(attribute.value for attribute in Attribute)
            ),
            Fieldset("Sheet fields", _hint("sheet_fields"), HTML(_WHERE_FIELDS_ARE)),
        )

    def _extra_skills(self) -> dict[str, Attribute]:
        """A name that is as it was shown keeps its key."""
        keys = {skill_label(key): key for key in self.table.settings.extra_skills}
        skills: dict[str, Attribute] = {}
        under: dict[str, Attribute] = {}
        for attribute in Attribute:
            for name in filter(None, map(str.strip, self.cleaned_data[attribute].split(","))):
                try:
                    key = keys.get(name) or well_formed(skill_key(name))
                except ValueError as fault:
                    raise Refusal(f"“{name}”: {fault}.", field=attribute.value) from None
                if key.lower() not in under:
                    skills[key] = under[key.lower()] = attribute
                elif (other := under[key.lower()]) is not attribute:
                    raise Refusal(
                        f"“{name}” is under {other.label} already. A Skill has one attribute.",
                        field=attribute.value,
                    )
        return skills

    def payload(self) -> Json:
        given = self.cleaned_data
        doubles = [{name: given[f"{name}_{face}"] for name in _COLUMNS} for face in self._faces()]
        given["edge_dice"] = {"True": True, "False": False}.get(given["edge_dice"], "advantage")
        # What was left as it was must not undo what a new game sets.
        plain = {name: given[name] for name in _PLAIN if name in self.edits}
        return {"set": plain | {"doubles": doubles, "extra_skills": self._extra_skills()}}

    def refused(self, refusal: Refusal) -> None:
        if refusal.field == "extra_skills":
            edited = (attribute.value for attribute in Attribute if attribute in self.edits)
            refusal.field = next(edited, Attribute.MIND.value)
        super().refused(refusal)

    def next_url(self) -> str | None:
        return (
            self.visit.url("rules") + "#chapter-settings" if "from_rules" in self.initial else None
        )
