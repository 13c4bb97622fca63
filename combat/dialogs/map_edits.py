"""Control's dialogs for a map's size, fog, doors, pins and patrols."""

from crispy_forms.layout import Layout
from django import forms
from django.template.defaultfilters import pluralize

from campaigns.command_forms import CommandEditor, hidden, served
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from campaigns.replies import carry_out
from campaigns.skill_fields import skill_choices
from combat.dialogs.map_fields import PATROL, MapForm, SquareField, SquaresField, side
from rulebook.exploring.doors import SetDoor
from rulebook.mapping.fog import SetFog
from rulebook.mapping.pins import RemovePin
from rulebook.mapping.walls import EditDoor
from rulebook.maps.layout import SIGHT, Door
from rulebook.tagged import Json

USUAL_TN = 14


@served("resize_map")
class ResizeForm(CommandEditor, MapForm):
    title = "The map’s size"
    intro = "It grows or shrinks at the right and the bottom. Whoever is cut off steps inside."

    width, height = side("width"), side("height")

    def prepare(self) -> None:
        if not (self.built or self.is_prepared):
            self.title = "Add a map"
            self.intro = "The two sides start at opposite edges. Use Place to move them at once."

    def stored(self) -> Values:
        built = self.built
        return {"width": built.grid.width, "height": built.grid.height} if built else {}

    def layout(self) -> Layout:
        return Layout(side_by_side("width", "height"))

    def write(self, edits: Values) -> Entry | None:
        if self.is_prepared and (built := self.built):
            size = self.cleaned_data["width"], self.cleaned_data["height"]
            if lost := built.grid.painted_beyond(*size):
                warning = f"That cuts off {lost} painted square{pluralize(lost)}."
                self.ask_first(warning, "Cut them off")
        return super().write(edits)


@served("set_fog")
class FogForm(CommandEditor, MapForm):
    title = "Fog"
    intro = "In fog, players are sent only what the squad has seen."

    on = forms.BooleanField(label="This map has fog", required=False)
    sight = form_field(
        SetFog.model_fields["sight"],
        label="Sight, in squares",
        help_text=f"{SIGHT} by day. Make it less for a dark place.",
    )

    def stored(self) -> Values:
        built = self.built
        return {"on": built.fittings.fog, "sight": built.fittings.sight} if built else {}


@served("edit_door")
class DoorForm(CommandEditor, MapForm):
    title = "This door"

    door = hidden()
    state = forms.ChoiceField(
        label="It is",
        choices=[(name, name.title()) for name in ("open", "closed", "locked")]
        + [("window", "A window")],
        widget=forms.RadioSelect,
    )
    skill = forms.ChoiceField(label="If it is locked, it takes", required=False)
    tn = form_field(EditDoor.model_fields["tn"], label="Against TN")
    secret = forms.BooleanField(label="Secret: to players it is a wall", required=False)

    def _door(self) -> Door | None:
        built = self.built
        return built.fittings.door(self.given("door")) if built else None

    def prepare(self) -> None:
        self.offer("skill", skill_choices(self.table.settings))
        if door := self._door():
            self.title = f"The door at {door.square}"

    def layout(self) -> Layout:
        return Layout("state", side_by_side("skill", "tn"))

    def stored(self) -> Values:
        door = self._door()
        if door is None:
            return {}
        skills = self.table.settings.skills
        usual = "tech" if "tech" in skills else next(iter(skills))
        return {
            "state": "open" if door.open else "locked" if door.lock else "closed",
            "skill": door.lock.skill if door.lock else usual,
            "tn": door.lock.tn if door.lock else USUAL_TN,
            "secret": door.secret,
        }

    def payload(self) -> Json:
        given = self.cleaned_data
        state = given["state"]
        fields = {name: given[name] for name in ("map", "door", "secret")}
        lock = {"skill": given["skill"], "tn": given["tn"]} if state == "locked" else {}
        return fields | lock | {"open": state == "open", "window": state == "window"}

    def write(self, edits: Values) -> Entry | None:
        """In play, a door that is only opened or closed is told of in the story."""
        door = self._door()
        to_open = edits.get("state") == "open"
        is_swung = (
            door and "state" in edits and (to_open or (door.open and edits["state"] == "closed"))
        )
        if door and is_swung and "secret" not in edits and not self.is_prepared:
            return carry_out(self.visit, SetDoor(door=door.id, open=to_open))
        if not edits.keys().isdisjoint({"skill", "tn"}) and "state" not in edits:
            self.cleaned_data["state"] = "locked"
        return super().write(edits)


@served("set_pin")
class PinForm(CommandEditor, MapForm):
    title = "A pin"

    pin = hidden()
    text = forms.CharField(
        label="Note",
        max_length=2_000,
        help_text="Players read all of it once it is revealed. Type [[ to link to a page.",
        widget=forms.Textarea({"rows": 3}),
    )
    square = SquareField("Square")
    stops = forms.BooleanField(label="It stops whoever steps on it, and asks me", required=False)
    revealed = forms.BooleanField(label="Revealed to the players", required=False)

    def prepare(self) -> None:
        if self.given("pin"):
            self.fields["removed"] = forms.BooleanField(label="Remove this pin", required=False)
        for pile in self.table.loot:
            if pile.holder == self.given("pin"):
                self.intro = f"{pile.in_words}."

    def stored(self) -> Values:
        built = self.built
        for pin in built.fittings.pins if built else ():
            if pin.id == self.given("pin"):
                flags = {"stops": pin.stops, "revealed": pin.revealed, "removed": False}
                return {"text": pin.text, "square": str(pin.square), **flags}
        return {}

    def write(self, edits: Values) -> Entry | None:
        if self.cleaned_data.pop("removed", False):
            return carry_out(self.visit, RemovePin(map=self.given("map"), pin=self.given("pin")))
        return super().write(edits)


@served("set_patrol")
class PatrolForm(CommandEditor):
    title = "Patrol"

    npc = hidden()
    patrol = SquaresField("Squares", PATROL)

    def stored(self) -> Values:
        wanted = self.data.get("npc") or self.initial.get("npc")
        tokens = (token for shown in self.table.maps for token in shown.tokens)
        patrols = (token.patrol for token in tokens if token.id == wanted)
        return {"patrol": ", ".join(map(str, next(patrols, ())))}

    def payload(self) -> Json:
        return super().payload() | {"patrol": SquaresField.names_in(self.cleaned_data["patrol"])}
