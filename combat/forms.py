from crispy_forms.layout import Layout
from django import forms

from campaigns.command_forms import CommandForm, checkboxes, name_field, served
from campaigns.dialogs import side_by_side
from campaigns.engine.projection.figures import FigureView
from campaigns.model_fields import form_field
from combat.board import compelled_target, targets_for
from operators.roll_forms import RollForm, stepper
from operators.sheet_fields import CARRIED_CHOICES, WEAPON_CHOICES, as_numbers, sheet_field
from rulebook.combat.npcs import AddNpc
from rulebook.figures import Wound
from rulebook.tagged import Json


def _living_in(scene: object, figures: tuple[FigureView, ...]) -> list[FigureView]:
    return [each for each in figures if each.scene == scene and each.wound is not Wound.DEAD]


class _TagsForm(CommandForm):
    """What a newcomer is to the squad. The effects that hang on it then fire by themselves."""

    rolls_dice = True

    joins = forms.BooleanField(label="Joins the squad’s group", required=False)
    stranger = forms.BooleanField(label="A stranger or known enemy", required=False)
    horror = forms.BooleanField(label="A horror, or a thing of Voidspace", required=False)

    def prepare(self) -> None:
        self.offer_scenes()
        haunted = [
            (operator.id, f"{operator.handle}: {each.choice or 'not yet named'}")
            for operator in self.table.squad
            for each in operator.distortions
            if each.key == "nemesis"
        ]
        if haunted:
            self.fields["nemesis_of"] = checkboxes("The Nemesis of", haunted)
        super().prepare()


@served("appear")
class AppearForm(_TagsForm):
    title, submit = "Someone appears", "They appear"
    intro = "Panic triggers, Trust No One, Murderous Rage and Nemesis answer by themselves."

    scene = forms.ChoiceField()
    npc = forms.ChoiceField(label="Who", required=False)
    name = name_field("Their name, if they are no NPC", required=False)

    def prepare(self) -> None:
        super().prepare()
        npcs = [(each.id, each.handle) for each in self.table.npcs if each.wound is not Wound.DEAD]
        self.offer("npc", [("", "Someone with no numbers"), *npcs])

    def layout(self) -> Layout:
        return Layout("scene", "npc", "name")


@served("add_npc")
class AddNpcForm(_TagsForm):
    title, submit = "Add NPCs", "Add"
    intro = "Players see an NPC’s name and wound state, not its HP or DR. It joins a running fight."

    scene = forms.ChoiceField()
    name = name_field("Name")
    weapons = checkboxes("Weapons", CARRIED_CHOICES)

    def prepare(self) -> None:
        super().prepare()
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
        return Layout("scene", *(side_by_side(*row) for row in rows), "weapons")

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
            figures = self.table.figures
            targets = compelled_target(attacker, figures)
            # Control is offered everyone, to be able to override a compulsion.
            if self.visit.seat.is_control or not targets:
                others = targets_for(attacker, figures.values())
                targets += [each for each in others if each not in targets]
            self.offer(
                "target", ((each.id, f"{each.handle} · {each.condition}") for each in targets)
            )
            if not self.visit.seat.is_control:
                self.offer(
                    "weapon",
                    ((each.key, f"{each.name} ({each.damage})") for each in attacker.weapons),
                )
            self.initial.setdefault("weapon", attacker.last_weapon or attacker.weapons[0].key)
