"""Making an Operator by the rules. It is one form, which the page shows a step at a time."""

import json

from crispy_forms.layout import Div, Fieldset, Layout
from django import forms
from django.utils.html import format_html

from campaigns.face_fields import SeedField
from campaigns.forms import side_by_side
from campaigns.skill_fields import SkillField
from operators.dialogs.creation import CreationForm, hint
from operators.fields.numbers import sheet_field
from rulebook.parts import Needs
from rulebook.reference.rolls import starting_hp_in_words
from rulebook.refusal import Refusal
from rulebook.sheet.terms import STATS, Attribute
from rulebook.squad.creation import PRIME_BONUS, STARTING_SAVE, CreateOperator
from rulebook.squad.loadouts import LOADOUTS, STARTING_CREDITS, LoadoutName
from rulebook.squad.ready_mades import arranged, suggested_for
from rulebook.squad.recruits import ATTRIBUTE_POINTS
from rulebook.tagged import Json

_STATS = [stat.value for stat in STATS]
_ATTRIBUTES = [attribute.value for attribute in Attribute]
_RANKS = {"major_1": 2, "major_2": 2, "minor_1": 1, "minor_2": 1}
_BOONS = ("boon_1", "boon_2")
_DRILLS = ("drill_1", "drill_2", "drill_3")
_BESIDE = {"skills": "major_1", "background_skills": "boon_2", "organization_skills": "drill_3"}
_BY_HAND = ("weapons", "armor", "dr", "organization_skills")


class GuidedForm(CreationForm):
    title = "Make your Operator"
    page_template = "operators/guided.html"

    face = SeedField("Face")

    def prepare(self) -> None:
        super().prepare()
        self._take_gear_from_programs_only()
        cards = [
            (
                name,
                format_html(
                    "<b>{}</b> {} <span>{}</span>",
                    name.label,
                    one.line,
                    ", ".join(one.in_a_game_with(self.table.settings.has).contents),
                ),
            )
            for name, one in LOADOUTS.items()
        ]
        self.fields["loadout"] = forms.ChoiceField(
            choices=cards, widget=forms.RadioSelect({"class": "cards"}), required=False
        )
        totals = self.table.rolled_stats
        for stat in STATS:
            self.fields[stat] = forms.TypedChoiceField(
                label=stat.label,
                choices=[(total, total) for total in sorted(set(totals), reverse=True)],
                coerce=int,
                widget=forms.Select({"data-swap-group": "stats"}),
            )
        for name in _ATTRIBUTES:
            self.fields[name] = sheet_field(name)
            self.fields[name].label = name.title()
            self.fields[name].widget.attrs["data-stepper"] = True
        labels = {name: f"Skill at rank {rank}" for name, rank in _RANKS.items()}
        for name, label in (labels | dict.fromkeys(_BOONS, "Boon in")).items():
            self.fields[name] = SkillField(label=label)
        for name in _DRILLS:
            self.fields[name] = SkillField(label="Core dice in", required=False)
        if self.can_begin:
            self.initial.update(self._suggested(LoadoutName.HEAVY), loadout=LoadoutName.HEAVY)

    @property
    def can_begin(self) -> bool:
        return bool(self.table.rolled_stats) or not self.table.settings.nerve

    def needs_of(self, name: str) -> Needs:
        return ("edge_dice",) if name in (*_BOONS, *_DRILLS) else super().needs_of(name)

    def _take_gear_from_programs_only(self) -> None:
        """A program written for format 1 sends these in place of a Loadout."""
        for name in _BY_HAND:
            if name not in self.data:
                del self.fields[name]

    def _suggested(self, loadout: LoadoutName) -> Json:
        sheet = suggested_for(loadout)
        return {
            **arranged(self.table.rolled_stats, like=sheet),
            **sheet.model_dump(
                mode="json", include={*_ATTRIBUTES, "prime_save", "background", "organization"}
            ),
            **dict(zip(_RANKS, sheet.skills or (), strict=True)),
            **dict(zip(_BOONS, sheet.background_skills or (), strict=True)),
            **dict(zip(_DRILLS, sheet.organization_skills or (), strict=True)),
        }

    @property
    def suggestions(self) -> str:
        """What choosing each Loadout fills the later steps with."""
        return json.dumps(
            {name: self._suggested(name) for name in LOADOUTS} if self.can_begin else {}
        )

    def layout(self) -> Layout:
        totals = ", ".join(map(str, self.table.rolled_stats))
        settings = self.table.settings
        points = settings.words.say(
            f"Share {ATTRIBUTE_POINTS} points. Each helps its own Skills, and your HP is "
            f"{starting_hp_in_words(settings)}."
        )
        return Layout(
            Fieldset(
                "What you bring",
                hint(
                    f"A Loadout is your gear, with {STARTING_CREDITS} credits. "
                    "It fills in the next steps, which you can change."
                ),
                "loadout",
            ),
            Fieldset(
                "Stats",
                hint(f"You rolled <b>{totals}</b>. A Stat is your chance in 100 on a raw check."),
                side_by_side(*_STATS),
                hint(
                    f"Saves resist harm and fear, and start at {STARTING_SAVE}. "
                    f"Your Prime Save gets +{PRIME_BONUS}."
                ),
                "prime_save",
            ),
            Fieldset(
                "Training",
                Div(hint(points), side_by_side(*_ATTRIBUTES)),
                hint("A Skill’s rank makes its rolls likelier. Attacks use Melee or Ranged."),
                side_by_side(*_RANKS),
            ),
            Fieldset(
                "Your past",
                hint("Your Background gives a Boon, an extra die, in two Skills."),
                side_by_side("background", *_BOONS),
                hint("Your organization gives Core dice, which you can spend on three Skills."),
                side_by_side("organization", "organization_name", *_DRILLS),
            ),
            Fieldset(
                "Who you are",
                hint("Your handle is what the squad calls you."),
                "handle",
                "face",
                *(["offered_as"] if "offered_as" in self.fields else []),
            ),
        )

    def payload(self) -> Json:
        sheet = dict(self.cleaned_data)
        sheet["skills"] = {sheet.pop(name): rank for name, rank in _RANKS.items()}
        if self.table.settings.has.edge_dice:
            sheet["background_skills"] = [sheet.pop(name) for name in _BOONS]
            drills = [skill for name in _DRILLS if (skill := sheet.pop(name))]
            sheet.setdefault("organization_skills", drills)
        own = {name: sheet.pop(name, None) for name in ("handle", "loadout", "face", "offered_as")}
        given = {name: value for name, value in own.items() if value not in ("", None)}
        return given | {"sheet": sheet, "rolled": True}

    def recruit(self) -> CreateOperator:
        command = self.command()
        assert isinstance(command, CreateOperator)
        return command

    def rules_broken(self) -> dict[str, str]:
        """By the field that each is shown beside."""
        broken = self.recruit().rules_broken(self.table.rolled_stats, self.table.settings)
        return {_BESIDE.get(field, field): rule for field, rule in broken.items()}

    def refused(self, refusal: Refusal) -> None:
        """The rulebook stops at the first broken rule, so the form looks for all of them."""
        broken = self.rules_broken() if refusal.overridable else {refusal.field: refusal.message}
        for field, rule in broken.items():
            super().refused(Refusal(rule, field=field, overridable=refusal.overridable))
