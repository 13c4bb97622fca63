"""Control's dialog for an item of the catalogue."""

from crispy_forms.layout import Layout
from django import forms

from campaigns.amount_fields import AmountField, settled
from campaigns.command_forms import CommandEditor, name_field, remark_field, served
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from operators.dialogs.items import (
    CyberTechFields,
    DamageField,
    ProgramFields,
    fit_damage,
    name_the_boosts,
)
from rulebook.economy.catalogue import is_stock
from rulebook.folding import fold
from rulebook.parts import Needs
from rulebook.refusal import Refusal
from rulebook.sheet.wares import EFFECTS, Ware, WareKind
from rulebook.tagged import Json

LABELS = {
    "melee": "A melee weapon",
    "reach": "Reach in squares",
    "radius": "Blast radius",
    "dr": "DR",
    "bulky": "Disadvantage on Speed Checks",
    "calms": "Stress removed",
    "stress": "Stress taken",
    "boosts": "Boosts",
}


def _effect_field(name: str) -> forms.Field:
    if name in LABELS:
        info = Ware.model_fields[name]
        return form_field(info, label=LABELS[name], required=False, initial=info.default)
    if name in ("damage", "heals"):
        return DamageField(required=False, help_text="Such as 2d6+1.")
    return (ProgramFields().fields | CyberTechFields().fields)[name]


@served("edit_catalogue")
class WareForm(CommandEditor):
    """`?item=` names the one to edit, and otherwise `?kind=` says what to add."""

    name = name_field("Name")
    price = AmountField()
    flavor = remark_field("A line about it")
    hidden = forms.BooleanField(label="Hidden from the shop", required=False)

    def _called(self, name: str) -> Ware | None:
        return next(
            (ware for ware in self.visit.viewer.catalogue() if fold(ware.name) == fold(name)), None
        )

    @property
    def _old(self) -> Ware | None:
        return self._called(self.visit.request.GET.get("item", ""))

    def prepare(self) -> None:
        old = self._old
        asked = self.initial.get("kind")
        self._kind = (
            old.kind if old else WareKind(asked if asked in tuple(WareKind) else WareKind.TOOL)
        )
        self.title = old.name if old else f"Add to the catalogue: {self._kind.label}"
        self.intro = "What people already hold stays as it is."
        self.fields.update({name: _effect_field(name) for name in EFFECTS[self._kind]})
        name_the_boosts(self)
        if self._kind is WareKind.WEAPON:
            fit_damage(self, "damage", (old and old.damage) or "")
        if old:
            label = "Put it back as it came" if is_stock(old.name) else "Delete it"
            self.fields["deleting"] = forms.BooleanField(label=label, required=False)

    def needs_of(self, name: str) -> Needs:
        return () if name == "boosts" else super().needs_of(name)

    def layout(self) -> Layout:
        return Layout(side_by_side("name", "price"), "flavor", side_by_side(*EFFECTS[self._kind]))

    def stored(self) -> Values:
        old = self._old
        return (
            old.model_dump(mode="json", include={*self.fields, *EFFECTS[old.kind]}) if old else {}
        )

    def acts_anyway(self) -> bool:
        return bool(self.cleaned_data.get("deleting")) or super().acts_anyway()

    def save(self) -> Entry | None:
        self.cleaned_data["price"] = settled(self, "price")
        return super().save()

    def payload(self) -> Json:
        fields = super().payload()
        old = self._old
        if fields.pop("deleting", False) and old:
            return {"remove": [old.name]}
        items = [fields | {"kind": self._kind}]
        if old and fold(old.name) == fold(fields["name"]):
            return {"items": items}
        if self._called(fields["name"]):
            raise Refusal("The catalogue already has an item of that name.", field="name")
        if old and is_stock(old.name):  # The stock cannot lose a name, so that one is hidden.
            return {"items": [*items, old.model_dump(exclude_defaults=True) | {"hidden": True}]}
        return {"items": items, "remove": [old.name] if old else []}
