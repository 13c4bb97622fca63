"""The actions that take more than one tap."""

from crispy_forms.layout import Layout
from django import forms

from campaigns.command_forms import CommandForm, checkboxes, hidden, served
from campaigns.engine.projection.figures import OperatorView
from campaigns.forms import side_by_side
from combat.aiming import targets_for
from combat.dialogs.map_fields import SquareField
from operators.dialogs.rolls import CheckForm, RollForm, SkillCheckForm, stepper
from operators.fields.numbers import weapon_choices
from rulebook.combat.skill_action import QUICK_AP, SKILL_AP
from rulebook.dice.edges import BOOST
from rulebook.figures import Wound
from rulebook.sheet.terms import SAVES, skill_label
from rulebook.sheet.weapons import WEAPONS
from rulebook.tagged import Json


class _ActionForm(RollForm):
    roller_field = "combatant"
    turn = hidden()

    def target_choices(self) -> list[tuple[str, str]]:
        targets = targets_for(self.visit.viewer, self.roller) if self.roller else []
        return [(figure.id, f"{figure.handle} · {figure.condition}") for figure in targets]


@served("attack")
class AttackForm(_ActionForm):
    title = "Attack"
    submit = "Attack"
    roller_field = "attacker"
    first_rows = (("weapon", "target"), ("square",), ("targets",), ("burn", "save"))
    last_folds = (("Damage", ("damage_advantage", "damage_disadvantage")),)
    target = forms.ChoiceField(required=False)
    weapon = forms.ChoiceField()
    damage_advantage = stepper("Damage Advantage")
    damage_disadvantage = stepper("Damage Disadvantage")

    def prepare(self) -> None:
        super().prepare()
        if not (attacker := self.roller):
            return
        self.offer("target", self.target_choices())
        settings = self.table.settings
        if settings.has.saves_for_defense and isinstance(attacker, OperatorView):
            self.fields["burn"] = stepper("Burn Conviction")
        elif settings.has.saves_for_defense:
            saves = [("", "The weapon’s"), *((save.value, save.label) for save in SAVES)]
            self.fields["save"] = forms.ChoiceField(
                label="Resisted with", choices=saves, required=False
            )
        spare = map(settings.system.armed, WEAPONS.values()) if self.visit.seat.is_control else ()
        self.offer("weapon", dict(weapon_choices([*attacker.weapons, *spare])).items())
        self.initial.setdefault("weapon", attacker.last_weapon or attacker.weapons[0].key)
        if any(weapon.radius for weapon in attacker.weapons):
            encounter = self.table.encounter_of(attacker.id)
            if encounter and encounter.grid:
                self.fields["square"] = SquareField(
                    "Or throw a blast at the square", required=False
                )
            else:
                self.fields["targets"] = checkboxes("A blast also catches", self.target_choices())
                self.initial["targets"] = self.visit.request.GET.getlist("targets")

    def payload(self) -> Json:
        fields = super().payload()
        return fields | {"target": None} if "square" in fields else fields


@served("deploy")
class DeployForm(_ActionForm):
    title = "Deploy a program"
    submit = "Deploy"
    first_rows = (("program", "target", "difficulty"),)
    program = forms.ChoiceField()
    target = forms.ChoiceField(required=False)

    def prepare(self) -> None:
        super().prepare()
        programs = self.roller.programs if self.roller else ()
        labels = (
            f"{program.name} ({program.summary.removeprefix('Program, ')})" for program in programs
        )
        self.offer("program", zip((program.id for program in programs), labels, strict=True))
        self.offer("target", [*self.target_choices(), ("", "Nobody: a door, a camera…")])
        self.initial.setdefault("target", next(iter(self.target_choices()), [""])[0])
        if self.visit.seat.is_control:
            self.fields["difficulty"] = forms.IntegerField(label="Against TN", required=False)


@served("first_aid")
class FirstAidForm(_ActionForm):
    title = "First aid"
    submit = "Give first aid"
    intro = "A challenging Medicine check stops the bleeding, and heals 1d6 once a Scene."
    first_rows = (("patient",),)
    patient = forms.ChoiceField()

    def prepare(self) -> None:
        super().prepare()
        if medic := self.roller:
            patients = sorted(
                [*targets_for(self.visit.viewer, medic), medic],
                key=lambda figure: (
                    figure.with_squad != medic.with_squad,
                    -list(Wound).index(figure.wound),
                ),
            )
            self.offer(
                "patient",
                ((patient.id, f"{patient.handle} · {patient.condition}") for patient in patients),
            )


@served("use_skill")
class UseSkillForm(SkillCheckForm):
    title = "Use a Skill"
    turn = hidden()

    def prepare(self) -> None:
        super().prepare()
        encounter = self.table.encounter_of(self.roller.id if self.roller else "")
        quick = ", ".join(map(skill_label, encounter.quick_skills)) if encounter else ""
        if not self.table.settings.has.exchanges:
            return
        self.intro = f"It takes {SKILL_AP} AP" + (
            f", or {QUICK_AP} for {quick}." if quick else ", unless Control makes the Skill quick."
        )
        if self.visit.seat.is_control:
            costs = [("", "As set"), *((ap, f"{ap} AP") for ap in (QUICK_AP, SKILL_AP))]
            self.fields["ap"] = forms.ChoiceField(label="Cost", choices=costs, required=False)


@served("use_stat")
class UseStatForm(CheckForm):
    title = "Use a Skill"

    turn = hidden()


@served("hack")
class HackForm(_ActionForm):
    title = "Hack"
    intro = (
        "An Intellect Check. A Critical Success counts twice, and a failure loses the whole run."
    )
    roller_field = "operator"
    first_rows = (("run", "burn"),)

    run = forms.ChoiceField()
    burn = stepper("Burn Conviction")

    def prepare(self) -> None:
        super().prepare()
        runs = (clock for clock in self.table.clocks if clock.is_a_run and not clock.secret)
        self.offer(
            "run", ((run.id, f"{run.name} ({run.filled} of {run.segments})") for run in runs)
        )


@served("move")
class MoveForm(CommandForm):
    title = "Move with Boosts or Bothers"
    submit = "Move"
    intro = f"Each Boost adds {BOOST} squares to a Move, and each Bother takes {BOOST} off."
    for_players = True
    is_optional = True
    combatant = hidden()
    turn = hidden()
    to = SquareField("To the square")
    boosts = stepper("Boosts")
    bothers = stepper("Bothers")

    def prepare(self) -> None:
        super().prepare()
        if not self.table.settings.has.edge_dice:
            self.title, self.intro = "Move", ""

    def layout(self) -> Layout:
        return Layout("to", side_by_side("boosts", "bothers"))
