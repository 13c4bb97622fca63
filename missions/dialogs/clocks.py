"""Dialogs for clocks and votes."""

from crispy_forms.layout import Layout
from django import forms

from campaigns.command_forms import (
    CommandEditor,
    CommandForm,
    hidden,
    name_field,
    remark_field,
    served,
)
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from campaigns.replies import carry_out
from rulebook.calendar.clocks import AddClock, RemoveClock
from rulebook.calendar.spans import UNITS
from rulebook.pace.votes import MOST_OPTIONS
from rulebook.tagged import Json

_TICKS = {
    "hand": "By hand, or by rolls",
    "round": "Also at each new round",
    "day": "Also at each new day",
    "time": "Also on real time",
    "heat": "With the Mission’s Heat",
}


class _ClockForm(CommandForm):
    name = name_field("Name")
    segments = form_field(AddClock.model_fields["segments"], label="Segments", initial=6)
    lasts = forms.ChoiceField(
        label="It lasts for",
        choices=[("scene", "The Scene"), ("mission", "The Mission"), ("campaign", "The campaign")],
    )
    scene = forms.ChoiceField(required=False)
    ticks = forms.ChoiceField(label="It ticks")
    every = forms.IntegerField(label="Every", min_value=1, initial=1, required=False)
    unit = forms.ChoiceField(choices=[(unit, f"{unit}s") for unit in UNITS], required=False)
    secret = forms.BooleanField(label="Secret: only you see it", required=False)
    alarm = forms.BooleanField(
        label="The Scene’s alarm: it ticks when someone is spotted", required=False
    )
    note = forms.CharField(
        label="When it fills",
        help_text="Only you see this, as a prompt.",
        max_length=2_000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def prepare(self) -> None:
        self.offer_scenes()
        run = (
            {"hack": "A hacking run: by Intellect Checks"}
            if self.table.settings.has.hacking_runs
            else {}
        )
        self.offer("ticks", (_TICKS | run).items())
        self.initial["lasts"] = "mission" if self.table.mission else "campaign"
        if not self.table.mission:
            for name in ("scene", "lasts", "alarm"):
                self.fields[name].widget = forms.HiddenInput()

    def layout(self) -> Layout:
        every = side_by_side("every", "unit")
        every.css_class += " for-real-time"
        return Layout("name", side_by_side("segments", "lasts"), "scene", "ticks", every)

    def payload(self) -> Json:
        fields = super().payload()
        seconds = fields.pop("every", 0) * UNITS[fields.pop("unit", "day")]
        return fields | {"every_seconds": seconds or None} if fields["ticks"] == "time" else fields


@served("add_clock")
class NewClockForm(_ClockForm):
    title = "A new clock"
    submit = "Start it"


@served("edit_clock")
class ClockForm(CommandEditor, _ClockForm):
    title = "This clock"

    clock = hidden()
    removed = forms.BooleanField(label="Put this clock away", required=False)

    def stored(self) -> Values:
        wanted = self.data.get("clock") or self.initial.get("clock")
        clock = next((clock for clock in self.table.clocks if clock.id == wanted), None)
        if clock is None or clock.workings is None:
            return {}
        workings = clock.workings
        seconds = workings.every_seconds or UNITS["day"]
        unit = next(unit for unit, size in UNITS.items() if seconds % size == 0)
        values: Values = {
            "name": clock.name,
            "segments": clock.segments,
            "secret": clock.secret,
            "lasts": workings.lasts,
            "ticks": workings.ticks,
            "every": seconds // UNITS[unit],
            "unit": unit,
            "alarm": bool(workings.alarm_of),
            "note": workings.note,
            "removed": False,
        }
        scene = clock.scene or workings.alarm_of
        return values | {"scene": scene} if scene else values

    def write(self, edits: Values) -> Entry | None:
        if self.cleaned_data.pop("removed"):
            return carry_out(self.visit, RemoveClock(clock=self.cleaned_data["clock"]))
        return super().write(edits)


@served("call_vote")
class VoteForm(CommandForm):
    title = "Call a vote"
    submit = "Ask"
    intro = "It closes once more than half agree, or at the deadline. Everyone sees who chose what."
    for_players = True

    question = remark_field("Question", required=True)
    options = forms.CharField(
        help_text=f"One to a line, 2 to {MOST_OPTIONS} of them.",
        initial="Yes\nNo",
        max_length=2_000,
        widget=forms.Textarea({"rows": 4}),
    )

    def prepare(self) -> None:
        if self.visit.seat.is_control and self.table.scenes:
            self.fields["scene"] = forms.ChoiceField()
            self.offer_scenes()

    def clean_options(self) -> list[str]:
        return [line for line in self.cleaned_data["options"].splitlines() if line.strip()]
