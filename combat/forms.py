from crispy_forms.layout import Div, Layout
from django import forms

from campaigns.command_forms import CommandForm, checkboxes, name_field, served
from campaigns.engine.projection.figures import FigureView
from campaigns.model_fields import form_field
from combat.board import targets_for
from operators.roll_forms import RollForm, stepper
from operators.sheet_fields import CARRIED_CHOICES, WEAPON_CHOICES, as_numbers, sheet_field
from rulebook.combat.npcs import AddNpc
from rulebook.figures import Wound
from rulebook.tagged import Json


def _living_in(scene: object, figures: tuple[FigureView, ...]) -> list[FigureView]:
    return [each for each in figures if each.scene == scene and each.wound is not Wound.DEAD]


@served("add_npc")
class AddNpcForm(CommandForm):
    title, submit = "Add NPCs", "Add"
    intro = "Players see an NPC’s name and wound state, not its HP or DR. It joins a running fight."

    scene = forms.ChoiceField()
    name = name_field("Name")
    weapons = checkboxes("Weapons", CARRIED_CHOICES)

    def prepare(self) -> None:
        self.offer_scenes()
        labels = {
            "count": "How many",
            "hp": "HP",
            "dr": "DR",
            "mind": "Mind",
            "body": "Body",
            "soul": "Soul",
        }
        for name, label in labels.items():
            info = AddNpc.model_fields[name]
            self.fields[name] = form_field(info, label=label, initial=info.default)
        for skill in ("melee", "ranged", "athletics"):
            self.fields[skill] = sheet_field(skill, initial=0)

    def layout(self) -> Layout:
        rows = (
            ("name", "count"),
            ("hp", "dr"),
            ("mind", "body", "soul"),
            ("melee", "ranged", "athletics"),
        )
        return Layout("scene", *(Div(*row, css_class="fields") for row in rows))

    def payload(self) -> Json:
        return as_numbers(self.cleaned_data)


@served("start_encounter")
class StartEncounterForm(CommandForm):
    title, submit = "Start an encounter", "Roll initiative"
    rolls_dice = True

    scene = forms.CharField(widget=forms.HiddenInput, required=False)
    operators = checkboxes("Operators")
    npcs = checkboxes("NPCs")

    def prepare(self) -> None:
        scene = self.initial.setdefault("scene", next((each.id for each in self.table.scenes), ""))
        for name, figures in (("operators", self.table.operators), ("npcs", self.table.npcs)):
            present = _living_in(scene, figures)
            self.offer_figures(name, present)
            self.initial[name] = [each.id for each in present]
        if not self.initial["npcs"]:
            self.fields[
                "npcs"
            ].help_text = "There are none in this Scene. You can add them mid-fight."
        super().prepare()


@served("attack")
class AttackForm(RollForm):
    title, submit = "Attack", "Attack"
    roller_field = "attacker"
    first_rows = (("weapon", "target"),)
    last_folds = (("Damage", ("damage_advantage", "damage_disadvantage")),)

    target = forms.ChoiceField()
    weapon = forms.ChoiceField(choices=WEAPON_CHOICES)
    turn = forms.IntegerField(widget=forms.HiddenInput, required=False)
    damage_advantage = stepper("Damage Advantage")
    damage_disadvantage = stepper("Damage Disadvantage")

    def prepare(self) -> None:
        super().prepare()
        if attacker := self.roller:
            targets = targets_for(attacker, self.table.figures.values())
            self.offer(
                "target", ((each.id, f"{each.handle} · {each.wound.label}") for each in targets)
            )
            if not self.visit.seat.is_control:
                self.offer(
                    "weapon",
                    ((each.key, f"{each.name} ({each.damage})") for each in attacker.weapons),
                )
            self.initial.setdefault("weapon", attacker.last_weapon or attacker.weapons[0].key)
