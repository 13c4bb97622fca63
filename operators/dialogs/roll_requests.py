"""Asking for rolls, and the help and hindrance that wait for one."""

from crispy_forms.layout import Div, Layout
from django import forms

from campaigns.command_forms import CommandForm, checkboxes, name_field, served
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from campaigns.skill_fields import SkillField, skill_choices
from operators.dialogs.rolls import EDGES, STAKES, WILD, EdgesForm
from rulebook.checks.stacks import CHALLENGING, SetStacks
from rulebook.checks.tallies import AddIncrement
from rulebook.sheet.terms import SAVES, STATS
from rulebook.tagged import Json


@served("request_roll")
class RequestForm(EdgesForm):
    title = "Ask for a roll"
    submit = "Ask"

    operators = checkboxes("Who")
    what = forms.ChoiceField(label="Roll", widget=forms.Select({"class": "what"}))
    skill = SkillField(label="With a Skill", blank="None", required=False)
    stake_hidden = forms.BooleanField(label="Hide the stake until the roll", required=False)
    roll_now = forms.BooleanField(label="Roll for them now, without waiting", required=False)

    def prepare(self) -> None:
        able = [
            operator for operator in self.table.operators if operator.conscious or operator.presence
        ]
        self.offer_figures("operators", able)
        scores = {"Stat Checks": STATS, "Saves": SAVES} if self.is_on("score") else {}
        groups = {
            title: [(member.value, member.label) for member in group]
            for title, group in scores.items()
        }
        self.offer("what", (groups | {"Skills": skill_choices(self.table.settings)}).items())
        awake = [operator.id for operator in able if operator.conscious]
        self.initial["operators"] = self.chosen_figures() or awake
        super().prepare()
        self.add_difficulty()
        self.add_stakes()
        self.add_visibility()
        self._add_clocks()

    def _add_clocks(self) -> None:
        clocks = [
            (clock.id, clock.name)
            for clock in self.table.clocks
            if clock.workings and clock.workings.ticks != "heat"
        ]
        if clocks:
            self.fields["clock"] = forms.ChoiceField(
                label="Tick a clock", choices=[("", "None"), *clocks], required=False
            )
            self.fields["ticks_on"] = forms.ChoiceField(
                label="On each",
                choices=[("failure", "Failure"), ("success", "Success")],
                required=False,
            )

    def layout(self) -> Layout:
        return Layout(
            "operators",
            "what",
            Div("skill", css_class="for-stats"),
            Div(self.row("kind", "difficulty"), self.row("hidden"), css_class="for-skills"),
            "stake",
            self.row(*STAKES[1:]),
            "stake_hidden",
            *([self.row("clock", "ticks_on")] if "clock" in self.fields else []),
            "roll_now",
            self.folded(
                "Help, hindrance and tallies" if self.is_on("tallies") else "Help and hindrance",
                EDGES,
                WILD,
                ["tallies"],
            ),
            Div(self.folded("Apply stacks", ["inflicts", "target"]), css_class="for-skills"),
            self.folded("Who sees it, and physical dice", ["visibility"], ["faces"]),
        )

    def payload(self) -> Json:
        """The page hides the fields that the chosen roll has no use for, and they are dropped."""
        fields = super().payload()
        what = fields.pop("what")
        if what in self.table.settings.skills:
            return fields | {"skill": what}
        unused = ["kind", "difficulty", "hidden", "inflicts", "target"]
        if what in SAVES:
            unused.append("skill")
        return {name: value for name, value in fields.items() if name not in unused} | {
            "score": what
        }


@served("helping_hand")
class HelpForm(CommandForm):
    title = "Helping Hand"
    submit = "Help"
    intro = "A Boost, +2, on their next attack or check. In a fight it is an action."
    for_players = True

    helper = forms.ChoiceField(label="From")
    operator = forms.ChoiceField(label="To")
    turn = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        self.offer_figures(
            "helper", (operator for operator in self.table.operators if operator.yours)
        )
        helper = self.table.operator(self.initial.get("helper"))
        able = (
            operator for operator in self.table.operators if operator.conscious or operator.presence
        )
        near = (
            operator
            for operator in able
            if not helper or (operator != helper and operator.scene == helper.scene)
        )
        self.offer_figures("operator", near)

    def layout(self) -> Layout:
        return Layout(side_by_side("helper", "operator"))


@served("add_increment")
class IncrementForm(CommandForm):
    title = "Add an Increment"
    submit = "Add"
    intro = "Tally outside help and preparation. The sum is a Boon level on rolls that you choose."

    tally = name_field("Tally", help_text="A new name starts a new tally, such as “The vault job”.")
    reason = name_field("For what", help_text="Such as blueprints, or a mob of 20.")
    steps = form_field(
        AddIncrement.model_fields["steps"], label="Steps", help_text="A setback is negative."
    )


@served("attach_tally")
class AttachTallyForm(CommandForm):
    title = "Attach a tally"
    submit = "Attach"
    intro = "It goes on their next attack or check, and the tally stays for later rolls."

    tally = forms.ChoiceField()
    operator = forms.ChoiceField(label="To")

    def prepare(self) -> None:
        self.offer(
            "tally", ((tally.id, f"{tally.name} ({tally.level})") for tally in self.table.tallies)
        )
        self.offer_figures("operator", self.table.figures.values())


@served("set_stacks")
class StacksForm(CommandForm):
    title = "Set stacks"
    submit = "Set"
    intro = "To apply them by margin instead, use “Success applies” on a Skill check."

    operator = forms.ChoiceField(label="On")
    condition = name_field(
        "Condition",
        help_text="Boon+, Bane+, Boost+ and Bother+ go on rolls. Any other name is tracked.",
    )
    count = form_field(SetStacks.model_fields["count"], label="Stacks", initial=1)
    difficulty = form_field(
        SetStacks.model_fields["difficulty"], label="TN to shake one off", initial=CHALLENGING
    )

    def prepare(self) -> None:
        self.offer_figures("operator", self.table.figures.values())

    def layout(self) -> Layout:
        return Layout("operator", "condition", side_by_side("count", "difficulty"))
