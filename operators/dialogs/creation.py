from zoneinfo import ZoneInfo

from crispy_forms.layout import HTML, Fieldset, Layout

from campaigns.command_forms import CommandForm, name_field, remark_field
from campaigns.engine.models import Entry
from campaigns.forms import side_by_side
from operators.fields import distortions
from operators.fields.numbers import as_numbers, carried_choices, sheet_field
from operators.models import OperatorRow
from rulebook.figures import Operator
from rulebook.parts import Needs
from rulebook.sheet.terms import SAVES, STATS, Attribute
from rulebook.tagged import Json

_STATS = [stat.value for stat in STATS]
_ATTRIBUTES = [attribute.value for attribute in Attribute]
_OF_DISTORTIONS = frozenset(distortions.fields())
_SHARED = ("background", "prime_save", "organization", "organization_name", "organization_skills")


def hint(text: str) -> HTML:
    return HTML(f'<p class="dim">{text}</p>')


class CreationForm(CommandForm):
    tag = "create_operator"
    submit = "Join the squad"

    handle = name_field("Handle")

    def prepare(self) -> None:
        for name in (*_SHARED, "weapons", "armor"):
            self.fields[name] = sheet_field(name)
        self.offer("weapons", carried_choices(self.table.settings))
        self.fields["dr"] = sheet_field("dr", initial=0)
        if self.visit.seat.is_control:
            self.fields["offered_as"] = remark_field(
                "To offer them as a ready-made instead, a line about them"
            )

    def _loadout(self) -> list[Fieldset]:
        return [
            Fieldset("Loadout", "weapons", side_by_side("armor", "dr")),
            Fieldset(
                "Corporation or Syndicate",
                hint("You can leave this until later."),
                side_by_side(
                    "organization",
                    "organization_name",
                    *(["rank"] if "rank" in self.fields else []),
                ),
                "organization_skills",
            ),
        ]

    def save(self) -> Entry | None:
        entry = super().save()
        self._operator = (
            OperatorRow.objects.filter(began=entry).values_list("pk", flat=True).first()
        )
        return entry

    def next_url(self) -> str:
        return (
            self.visit.url("sheet", self._operator)
            if self._operator
            else self.visit.url("new_operator")
        )


class TypedForm(CreationForm):
    title = "Type in an Operator"
    _STARTING = ("conviction", "max_conviction", "luck", "max_luck", "rank")

    def prepare(self) -> None:
        super().prepare()
        for name in (*_STATS, *SAVES, *_ATTRIBUTES, "max_hp", "background_skills"):
            self.fields[name] = sheet_field(name)
        self.fields["hp"] = sheet_field("hp", required=False, help_text="Empty means unhurt.")
        for name in self._STARTING:
            self.fields[name] = sheet_field(name, initial=getattr(Operator, name))
        for skill in self.table.settings.skills:
            self.fields[skill] = sheet_field(skill, required=False)
        self.fields.update(distortions.fields())

    def needs_of(self, name: str) -> Needs:
        return ("nerve",) if name in _OF_DISTORTIONS else super().needs_of(name)

    def clean(self) -> None:
        if self.table.settings.nerve:
            distortions.check(self)

    def layout(self) -> Layout:
        return Layout(
            Fieldset("Who they are", side_by_side("handle", "background"), "background_skills"),
            Fieldset(
                "Stats and Saves",
                hint(
                    "Give the values before CyberTech and Distortions, "
                    "with the Prime Save’s bonus in."
                ),
                side_by_side(*_STATS),
                side_by_side(*(save.value for save in SAVES), "prime_save"),
            ),
            Fieldset(
                "Attributes and condition" if self.is_on("mind") else "Condition",
                side_by_side(*_ATTRIBUTES),
                side_by_side("max_hp", "hp", "max_conviction", "conviction", "max_luck", "luck"),
            ),
            Fieldset(
                "Skill ranks",
                hint("Leave the untrained ones empty."),
                side_by_side(*self.table.settings.skills),
            ),
            *self._loadout(),
            *self._earlier_play(),
        )

    def _earlier_play(self) -> list[Fieldset]:
        if not self.table.settings.nerve:
            return []
        words = hint("Their changes to Stats and Saves are made for you. Details are optional.")
        return [Fieldset("Distortions from earlier play", words, *distortions.layout(self))]

    def payload(self) -> Json:
        values = {
            name: value for name, value in self.cleaned_data.items() if name not in _OF_DISTORTIONS
        }
        sheet = as_numbers(values, self.table.settings)
        zone = ZoneInfo(self.visit.member.user.time_zone or "UTC")
        return {
            "handle": sheet.pop("handle"),
            "offered_as": sheet.pop("offered_as", ""),
            "sheet": sheet,
            "distortions": distortions.brought(self.cleaned_data, zone)
            if self.table.settings.nerve
            else [],
        }
