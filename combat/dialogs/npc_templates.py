"""Control's dialog for an NPC template."""

from crispy_forms.layout import Layout
from django import forms

from campaigns.command_forms import (
    CommandEditor,
    hidden,
    name_field,
    remark_field,
    served,
)
from campaigns.editors import Values
from campaigns.forms import folded, side_by_side
from combat.dialogs.npcs import FIGHTING_SKILLS, STANCES, ProfileForm
from operators.dialogs.items import ProgramFields, WeaponFields, fit_damage, reach_of
from operators.fields.numbers import as_numbers, sheet_field
from rulebook.combat.templates import NpcItem, Template, every_starter
from rulebook.parts import Needs
from rulebook.sheet.terms import SAVES
from rulebook.tagged import Json


@served("save_template")
class TemplateForm(CommandEditor, ProfileForm):
    """`?like=` starts from a template: the campaign's own is replaced, a starter copied."""

    title = "NPC template"
    template = hidden()
    name = name_field("Name")
    stance = forms.ChoiceField(choices=STANCES)
    horror = forms.BooleanField(label="A horror: meeting it is a Panic trigger", required=False)
    note = remark_field("A note for yourself")

    def prepare(self) -> None:
        self.add_numbers(required=True)
        self._others = [
            skill for skill in self.table.settings.skills if skill not in FIGHTING_SKILLS
        ]
        for skill in self._others:
            self.fields[skill] = sheet_field(skill, required=False)
        self._items = {"weapon": WeaponFields().fields, "program": ProgramFields().fields}
        saves = [("", "Body Save"), *((save.value, save.label) for save in SAVES[:-1])]
        self._items["weapon"]["save"] = forms.ChoiceField(label="Resisted with", choices=saves)
        for kind, fields in self._items.items():
            for name, field in fields.items():
                field.label = field.label or name.title()
                field.required = False
                self.fields[f"{kind}_{name}"] = field
        if template := self._like():
            self.initial.update(self._values_of(template))
            self.initial["template"] = "" if template.id in every_starter() else template.id
        fit_damage(self, "weapon_damage", self.initial.get("weapon_damage") or "")

    def needs_of(self, name: str) -> Needs:
        if name.startswith("program_"):
            return ("programs",)
        return super().needs_of(name.removeprefix("weapon_"))

    def _like(self) -> Template | None:
        wanted = self.initial.get("like") or self.data.get("template")
        return next((template for template in self.table.templates if template.id == wanted), None)

    def _shown_items(self, template: Template) -> dict[str, NpcItem]:
        """The form shows the first item of each kind. The API can give a template more."""
        return {item.kind: item for item in reversed(template.profile.items)}

    def _values_of(self, template: Template) -> Values:
        profile = template.profile.model_dump(mode="json")
        values = dict.fromkeys(self.table.settings.skills, 0) | profile | profile["skills"]
        values["note"] = template.note
        shown = self._shown_items(template)
        for kind, fields in self._items.items():
            item = shown[kind].model_dump(mode="json") if kind in shown else {}
            for name, field in fields.items():
                values[f"{kind}_{name}"] = item.get(name, field.to_python(None))
        return {
            name: value
            for name, value in values.items()
            if name in self.fields or not self.is_on(name)
        }

    def stored(self) -> Values:
        template = self._like()
        return self._values_of(template) if template and template.id not in every_starter() else {}

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("weapon_name") and given.get("weapon_damage") == "":
            self.add_error("weapon_damage", "Give the weapon its damage.")
        for kind in self._items:
            if given.get(f"{kind}_damage") and given.get(f"{kind}_name") == "":
                self.add_error(f"{kind}_name", f"Give the {kind} a name.")

    def layout(self) -> Layout:
        return Layout(side_by_side("name", "stance"), *self.profile_layout("note"))

    def profile_layout(self, *more: str) -> list[object]:
        def item(summary: str, kind: str, rows: tuple[tuple[str, ...], ...]) -> object:
            fields = (side_by_side(*(f"{kind}_{name}" for name in row)) for row in rows)
            return folded(
                summary,
                *fields,
                opened=any(
                    self[key].value()
                    for key in (f"{kind}_name", f"{kind}_damage")
                    if key in self.fields
                ),
            )

        return [
            *self.numbers_layout(),
            "horror",
            *more,
            item("A weapon of its own", "weapon", (*WeaponFields.rows, ("save",))),
            item("A program", "program", ProgramFields.rows),
            folded("Other Skills", side_by_side(*self._others), opened=False),
        ]

    def payload(self) -> Json:
        given = self.cleaned_data
        if "weapon_melee" in self.edits and "weapon_reach" not in self.edits:
            given["weapon_reach"] = None
        given["weapon_reach"] = reach_of(given["weapon_reach"], given["weapon_melee"])
        fields = super().payload()
        items = []
        for kind, names in self._items.items():
            item = {name: fields.pop(key) for name in names if (key := f"{kind}_{name}") in fields}
            if item.keys() & {"name", "damage"}:
                items.append({"kind": kind, **item})
        if template := self._like():
            shown = self._shown_items(template)
            others = (item for item in template.profile.items if item is not shown[item.kind])
            items += [item.model_dump(mode="json") for item in others]
        return as_numbers(fields, self.table.settings) | {"items": items}
