"""Control's dialogs for starting a fight and steering it."""

from crispy_forms.layout import Layout
from django import forms

from campaigns.command_forms import (
    CommandEditor,
    CommandForm,
    checkboxes,
    hidden,
    remark_field,
    served,
)
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.engine.projection.encounters import CombatantView
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from campaigns.skill_fields import SkillField
from combat.prep import replacing, summary
from rulebook.combat.heat import ChangeHeat
from rulebook.combat.initiative import AdjustCombatant
from rulebook.combat.skill_action import QUICK_AP, SKILL_AP
from rulebook.figures import Wound
from rulebook.tagged import Json


@served("start_encounter")
class StartEncounterForm(CommandForm):
    title = "Start an encounter"
    submit = "Roll initiative"
    rolls_dice = True
    scene = hidden()
    prepared = forms.ChoiceField(label="Prepared encounter", required=False)
    pace = forms.ChoiceField(
        choices=[
            ("live", "Live: turn by turn"),
            ("orders", "Orders: everyone at once, for play by post"),
        ],
        required=False,
    )
    keep_map = forms.BooleanField(
        label="Keep its map on the table afterwards", required=False, initial=True
    )
    operators = checkboxes("Operators")
    npcs = checkboxes("NPCs who are in the Scene")

    def prepare(self) -> None:
        table = self.table
        scene = self.initial.setdefault("scene", next((scene.id for scene in table.scenes), ""))
        for name, figures in (("operators", table.operators), ("npcs", table.npcs)):
            present = [
                figure
                for figure in figures
                if figure.scene == scene and figure.wound is not Wound.DEAD
            ]
            self.offer_figures(name, present)
            self.initial[name] = [operator.id for operator in present]
        if not self.initial["npcs"]:
            self.fields["npcs"].help_text = "There are none. Use Add NPCs, now or mid-fight."
        elif self.initial.get("prepared"):
            self.initial["npcs"] = []
        prepared = [
            (prepared.id, f"{prepared.name}: {summary(self.visit.viewer, prepared)}")
            for prepared in table.prepared
        ]
        plain = "None: fight where they stand" if table.map_in(scene) else "None, and no map"
        self.offer("prepared", [("", plain), *prepared])
        self.fields["prepared"].help_text = "Draw one under Prep, or add a map mid-fight."
        if table.map_in(scene) or not any(one.grid for one in table.prepared):
            self.fields["keep_map"].widget = forms.HiddenInput()
        super().prepare()

    def save(self) -> Entry | None:
        given = self.cleaned_data
        brings_a_map = any(one.grid and one.id == given["prepared"] for one in self.table.prepared)
        if (
            brings_a_map
            and self.table.map_in(given["scene"])
            and not self.table.fight_in(given["scene"])
        ):
            self.ask_first(replacing(self.table, given["scene"], given["npcs"]), "Replace it")
        return super().save()

    def next_url(self) -> str | None:
        from_prep = "prepared" in self.visit.request.GET and "stay" not in self.visit.request.GET
        return self.visit.url("dashboard") if from_prep else None


@served("adjust_combatant")
class AdjustCombatantForm(CommandEditor):
    title = "Initiative"
    intro = "The turn that is running goes on as it is."
    combatant = hidden()
    initiative = form_field(AdjustCombatant.model_fields["initiative"], label="Initiative")

    def _place(self) -> CombatantView | None:
        who = self.data.get("combatant") or self.initial.get("combatant", "")
        places = (place for fight in self.table.encounters for place in fight.combatants)
        return next((place for place in places if place.id == who), None)

    def prepare(self) -> None:
        place = self._place()
        if place:
            self.title = f"{place.handle}: initiative"
        is_acting = place and any(fight.active == place.id for fight in self.table.encounters)
        is_counted = self.table.settings.has.attacks
        if "ap" in self.data or (is_acting and is_counted and not self.is_bound):
            self.fields["ap"] = form_field(AdjustCombatant.model_fields["ap"], label="AP left")

    def stored(self) -> Values:
        place = self._place()
        names = [name for name in ("initiative", "ap") if name in self.fields]
        return {name: getattr(place, name) for name in names} if place else {}

    def payload(self) -> Json:
        return {"combatant": self.cleaned_data["combatant"], **self.edits}


@served("set_skill_cost")
class SkillCostForm(CommandForm):
    title = "What a Skill costs in this fight"
    submit = "Set"
    scene = hidden()
    skill = SkillField()
    ap = forms.ChoiceField(label="Cost", choices=[(ap, f"{ap} AP") for ap in (QUICK_AP, SKILL_AP)])

    def layout(self) -> Layout:
        return Layout(side_by_side("skill", "ap"))


@served("change_heat")
class HeatForm(CommandForm):
    title = "Spend or add Heat"
    submit = "Change"
    intro = "Players never see it."
    amount = form_field(
        ChangeHeat.model_fields["amount"],
        label="Change",
        initial=-1,
        help_text="Spending is negative.",
    )
    reason = remark_field("For what")
