"""The roll builder: a roll that needs more than one tap, with its odds before it is made."""

from collections.abc import Iterable
from typing import ClassVar

from crispy_forms.layout import HTML, Div, Fieldset, Layout
from django import forms

from campaigns.command_forms import CommandForm, checkboxes, name_field, remark_field, served
from campaigns.engine.projection.figures import FigureView, OperatorView
from campaigns.forms import folded, side_by_side
from campaigns.model_fields import form_field
from campaigns.skill_fields import SkillField, skill_choices
from rulebook.checks.degrees import CheckKind
from rulebook.checks.roll_command import MOST_WILD_DICE
from rulebook.checks.skill_checks import SkillCheck
from rulebook.checks.skill_dice import SKILL_BONUS
from rulebook.dice.edges import LADDER
from rulebook.refusal import Refusal
from rulebook.seat import Visibility
from rulebook.sheet.terms import Score, skill_label
from rulebook.tagged import Json

EDGES = ("boons", "banes", "boosts", "bothers", "advantage", "disadvantage")
STAKES = ("stake", "stake_stress", "stake_damage")
KINDS = [
    (CheckKind.CORE.value, "Core, 2d10"),
    (CheckKind.D20.value, "d20"),
    (CheckKind.SOCIAL.value, "Bluff, sealed d20"),
]


def stepper(label: str, most: int = 99, help_text: str = "") -> forms.IntegerField:
    widget = forms.NumberInput({"data-stepper": True, "placeholder": "0", "inputmode": "numeric"})
    return forms.IntegerField(
        label=label, min_value=0, max_value=most, required=False, widget=widget, help_text=help_text
    )


class EdgesForm(CommandForm):
    """The fields that a roll and a request for one share."""

    rolls_dice: ClassVar[bool] = True

    def prepare(self) -> None:
        for name in EDGES:
            self.fields[name] = stepper(name.title())
        for sides in LADDER:
            self.fields[f"wild_{sides}"] = stepper(f"Wild d{sides}", MOST_WILD_DICE)
        if self.visit.seat.is_control and self.table.tallies:
            tallies = [(tally.id, f"{tally.name} ({tally.level})") for tally in self.table.tallies]
            self.fields["tallies"] = checkboxes("Attach a tally", tallies)
        super().prepare()

    def add_visibility(self) -> None:
        choices = [(Visibility.PUBLIC, "Everyone"), (Visibility.CONTROL, "The roller and Control")]
        if self.visit.seat.is_control:
            choices.append((Visibility.SECRET, "Control alone"))
        self.fields["visibility"] = forms.ChoiceField(
            label="Who sees it", choices=choices, required=False
        )

    def add_stakes(self) -> None:
        self.fields["stake"] = remark_field("At stake")
        self.fields["stake_stress"] = stepper("Stress on failure")
        self.fields["stake_damage"] = stepper("Damage on failure")

    def add_difficulty(self) -> None:
        settings = self.table.settings
        if not settings.has.skill_checks:
            return
        if settings.has.d20_checks:
            kinds = KINDS if settings.skill_roll == "core" else KINDS[1:]
            self.fields["kind"] = forms.ChoiceField(label="Dice", choices=kinds, required=False)
        self.fields["difficulty"] = form_field(
            SkillCheck.model_fields["difficulty"], label="TN or DC", required=False
        )
        self.fields["difficulty"].widget.attrs["placeholder"] = "Such as 14"
        if self.visit.seat.is_control:
            self.fields["hidden"] = forms.BooleanField(label="Hide the TN or DC", required=False)
            self.fields["inflicts"] = name_field(
                "Success applies", required=False, help_text="Such as Bother+."
            )
            figures = [(figure.id, figure.handle) for figure in self.table.figures.values()]
            self.fields["target"] = forms.ChoiceField(
                label="To", choices=[("", "The roller"), *figures], required=False
            )

    def row(self, *names: str) -> Div:
        return side_by_side(*(name for name in names if self._shows(name)))

    def folded(self, summary: str, *rows: Iterable[str]) -> Fieldset | Div:
        """Fields that are seldom used. They start open if one is filled in or at fault."""
        present = [[name for name in row if self._shows(name)] for row in rows]
        names = [name for row in present for name in row]
        if not names:
            return Div()
        in_use = any(
            self[name].errors or self[name].data not in (None, "", [], False, "public", "0")
            for name in names
        )
        return folded(summary, *(self.row(*row) for row in present), opened=in_use)

    def _sized(self, fields: Json, prefix: str) -> list[int]:
        return [sides for sides in LADDER[::-1] for _ in range(fields.pop(f"{prefix}_{sides}", 0))]

    def payload(self) -> Json:
        fields = super().payload()
        wild = self._sized(fields, "wild")
        if len(wild) > MOST_WILD_DICE:
            raise Refusal(f"You can add {MOST_WILD_DICE} wild dice at most.")
        return fields | {"wild": wild}


WILD = tuple(f"wild_{sides}" for sides in LADDER)
CORE = tuple(f"core_{sides}" for sides in LADDER[::-1])
ODDS = HTML('{% include "campaigns/odds_box.html" with name=form.tag %}')


class RollForm(EdgesForm):
    submit = "Roll"
    for_players: ClassVar[bool] = True
    has_odds: ClassVar[bool] = True
    roller_field: ClassVar[str] = "operator"
    first_rows: ClassVar[tuple[tuple[str, ...], ...]]
    last_folds: ClassVar[tuple[tuple[str, tuple[str, ...]], ...]] = ()

    def prepare(self) -> None:
        self.roller = self._find_roller()
        self.fields[self.roller_field] = forms.CharField(widget=forms.HiddenInput)
        if self.roller:
            self.initial[self.roller_field] = self.roller.id
            self.title = f"{self.roller.handle}: {self.title}"
        if isinstance(self.roller, OperatorView):
            self.fields["cybertech"] = forms.BooleanField(
                label="It involves CyberTech", required=False
            )
            for sides, count in self.roller.core_dice.items():
                self.fields[f"core_{sides}"] = stepper(f"d{sides} (of {count})", count)
        super().prepare()

    def _find_roller(self) -> FigureView | None:
        yours = {key: figure for key, figure in self.table.figures.items() if figure.yours}
        named = self.data.get(self.roller_field) or self.initial.get(self.roller_field)
        return yours.get(named) if named else next(iter(yours.values()), None)

    def _core_summary(self) -> str:
        if not isinstance(self.roller, OperatorView):
            return ""
        skills = self.roller.base["organization_skills"]
        rank = self.roller.base["rank"]
        assert isinstance(skills, tuple)
        served = ", ".join(map(skill_label, skills)) or "the organization’s Skills"
        return f"Core dice: up to {rank}, on {served}"

    def layout(self) -> Layout:
        return Layout(
            *(self.row(*row) for row in self.first_rows),
            ODDS,
            Div(*EDGES, css_class="fields steppers"),
            self.folded(self._core_summary(), CORE),
            self.folded(
                "Wild dice and CyberTech" if self.is_on("wild") else "CyberTech",
                WILD,
                ["cybertech"],
            ),
            *(self.folded(*fold) for fold in self.last_folds),
            self.folded("Tallies", ["tallies"]),
            self.row("visibility", "faces"),
        )

    def payload(self) -> Json:
        fields = super().payload()
        core = self._sized(fields, "core")
        return fields | {"core": core}


class _CheckForm(RollForm):
    last_folds = (("Stakes", STAKES), ("Apply stacks", ("inflicts", "target")))

    request = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        super().prepare()
        self.add_visibility()
        if self.roller and self.roller.stacks:
            names = [(stack.name, stack.name) for stack in self.roller.stacks]
            self.fields["shakes_off"] = forms.ChoiceField(
                label="Shake off",
                help_text="Against the stack’s own TN or DC.",
                choices=[("", "Nothing"), *names],
                required=False,
            )
        wanted = self.data.get("request") or self.initial.get("request")
        if asked := next((prompt for prompt in self.table.prompts if prompt.id == wanted), None):
            self.intro = f"Control asks: {asked.text}"
            for name in asked.about.keys() & self.fields.keys():
                self.fields[name].widget = forms.HiddenInput()
                self.initial[name] = asked.about[name]
        else:
            self.add_own_terms()

    def add_own_terms(self) -> None:
        if self.visit.seat.is_control:
            self.add_stakes()


@served("check")
class CheckForm(_CheckForm):
    title = "Stat Check or Save"
    first_rows = (("score", "skill", "burn", "shakes_off"),)

    score = forms.ChoiceField(
        label="Roll under", choices=[(score.value, score.label) for score in Score]
    )
    skill = SkillField(label="With a Skill", blank="None", required=False)
    burn = stepper("Burn Conviction")

    def prepare(self) -> None:
        super().prepare()
        bonus = self.table.settings.burn_bonus
        self.fields["burn"].help_text = f"+{bonus} a point; a failure Distorts."
        if isinstance(self.roller, OperatorView):
            sums = self.roller.sums
            ranks = self.roller.skills
            self.offer(
                "score", ((score.value, f"{score.label} {sums[score].value}") for score in Score)
            )
            skills = [
                (key, f"{name} +{SKILL_BONUS * ranks.get(key, 0)}")
                for key, name in skill_choices(self.table.settings)
            ]
            self.offer(
                "skill", [("", "None"), *sorted(skills, key=lambda choice: choice[0] not in ranks)]
            )


@served("skill_check")
class SkillCheckForm(_CheckForm):
    title = "Skill check"
    first_rows = (("skill", "kind", "difficulty", "shakes_off"), ("ap", "hidden"))

    skill = SkillField()

    def prepare(self) -> None:
        super().prepare()
        if isinstance(self.roller, OperatorView):
            ranks = self.roller.skills
            skills = [
                (key, f"{name} {ranks.get(key, '')}".strip())
                for key, name in skill_choices(self.table.settings)
            ]
            self.offer("skill", sorted(skills, key=lambda choice: choice[0] not in ranks))

    def add_own_terms(self) -> None:
        super().add_own_terms()
        self.add_difficulty()
