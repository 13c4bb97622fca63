"""Control's dialogs for prepared encounters."""

from crispy_forms.layout import Layout
from django import forms

from campaigns.command_forms import (
    CommandEditor,
    CommandForm,
    hidden,
    name_field,
    served,
)
from campaigns.editors import Values
from campaigns.engine.models import Entry
from campaigns.engine.page_source import pages
from campaigns.forms import side_by_side
from campaigns.model_fields import form_field
from combat.dialogs.map_fields import PATROL, UNAWARE, SquareField, SquaresField, side
from combat.models import PreparedRow
from combat.prep import names_of_templates, placed_people, replacing, summary, with_health
from rulebook.combat.prepared import Placement, PrepareNpc
from rulebook.folding import fold
from rulebook.maps.grid import Grid, Terrain
from rulebook.tagged import Json


@served("prepare_encounter")
class PrepareForm(CommandEditor):
    title = "Prepare an encounter"
    submit = "Go on"
    prepared = hidden()
    name = name_field("Name", help_text="Only you see it.")
    _made: object = None

    def prepare(self) -> None:
        if self.data.get("prepared") or self.initial.get("prepared"):
            self.title = "Rename the encounter"
            self.submit = "Rename"
        else:
            self.fields["with_map"] = forms.BooleanField(
                label="On a map", required=False, initial=True
            )
            self.fields.update(width=side("width"), height=side("height"))

    def stored(self) -> Values:
        wanted = self.data.get("prepared") or self.initial.get("prepared")
        for prepared in self.table.prepared:
            if prepared.id == wanted:
                return {"name": prepared.name}
        return {}

    def layout(self) -> Layout | None:
        sized = "width" in self.fields
        return Layout("name", "with_map", side_by_side("width", "height")) if sized else None

    def payload(self) -> Json:
        fields = super().payload()
        size = fields.pop("width", 0), fields.pop("height", 0)
        return (
            fields | {"map": Grid(()).resized(*size).rows}
            if fields.pop("with_map", False)
            else fields
        )

    def write(self, edits: Values) -> Entry | None:
        entry = super().write(edits)
        self._made = PreparedRow.objects.filter(began=entry).values_list("pk", flat=True).first()
        return entry

    def next_url(self) -> str | None:
        return self.visit.url("prepared", self._made) if self._made else None


@served("prepare_npc")
class PrepareNpcForm(CommandForm):
    title = "Add NPCs to the encounter"
    submit = "Add"
    prepared = hidden()
    template = forms.ChoiceField()
    count = form_field(PrepareNpc.model_fields["count"], label="How many", initial=1)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)
    unaware = forms.BooleanField(label=UNAWARE, required=False)

    def prepare(self) -> None:
        self.offer(
            "template", ((template.id, template.profile.name) for template in self.table.templates)
        )

    def layout(self) -> Layout:
        return Layout(side_by_side("template", "count"))


@served("edit_placement")
class PlacementForm(CommandEditor):
    title = "This NPC"

    prepared = hidden()
    npc = hidden()
    page = forms.ChoiceField(
        label="Who it is",
        required=False,
        help_text="A person from the World comes with their name, face, wounds and any stat block.",
    )
    to = SquareField("Square", required=False)
    patrol = SquaresField("Patrol", PATROL)
    unaware = forms.BooleanField(label=UNAWARE, required=False)
    hidden = forms.BooleanField(label="Hidden from the players, even in sight", required=False)

    def _placement(self) -> Placement | None:
        wanted = self.data.get("npc") or self.initial.get("npc")
        placed = (npc for prepared in self.table.prepared for npc in prepared.npcs)
        return next((npc for npc in placed if npc.id == wanted), None)

    def prepare(self) -> None:
        npc = self._placement()
        if npc and npc.square is None:
            del self.fields["to"], self.fields["patrol"]
        viewer = self.visit.viewer
        people = {one.id: one for one in pages().voices(viewer.game_id)} | viewer.once(
            placed_people
        )
        if npc:
            self.title = names_of_templates(self.table)[npc.template]
            if npc.page in people:
                self.title = f"{people[npc.page].handle} ({self.title})"
        by_name = sorted(people.values(), key=lambda person: fold(person.handle))
        named = [(person.id, with_health(viewer, person)) for person in by_name]
        self.offer("page", [("", "Nobody in particular"), *named])
        if not people:
            del self.fields["page"]

    def stored(self) -> Values:
        npc = self._placement()
        if npc is None:
            return {}
        values: Values = {"unaware": npc.unaware, "hidden": npc.hidden}
        if "page" in self.fields:
            is_a_person = npc.page in self.visit.viewer.once(placed_people)
            values["page"] = npc.page if is_a_person else ""
        if npc.square:
            values |= {"to": str(npc.square), "patrol": ", ".join(map(str, npc.patrol))}
        return values

    def payload(self) -> Json:
        fields = {name: self.cleaned_data[name] for name in ("prepared", "npc")} | self.edits
        if "patrol" in fields:
            fields["patrol"] = SquaresField.names_in(fields["patrol"])
        return {name: value for name, value in fields.items() if value != "" or name == "page"}


@served("show_map")
class ShowMapForm(CommandForm):
    title = "Show a map"
    submit = "Show it"
    intro = "The Scene gets its own copy, with its NPCs. No fight starts."

    prepared = forms.ChoiceField(label="Prepared map")
    scene = forms.ChoiceField()

    def prepare(self) -> None:
        self.offer_scenes()
        with_maps = [prepared for prepared in self.table.prepared if prepared.grid]
        self.offer(
            "prepared",
            ((one.id, f"{one.name}: {summary(self.visit.viewer, one)}") for one in with_maps),
        )
        if not with_maps:
            self.fields["prepared"].help_text = "There is none yet. Import or draw one under Prep."

    def save(self) -> Entry | None:
        chosen = next(one for one in self.table.prepared if one.id == self.cleaned_data["prepared"])
        scene = self.cleaned_data["scene"]
        warnings = [replacing(self.table, scene)] if self.table.map_in(scene) else []
        if not warnings and (here := [npc.handle for npc in self.table.npcs if npc.scene == scene]):
            warnings.append(f"Already in the Scene, and put at the right edge: {', '.join(here)}.")
        if chosen.fittings.fog and chosen.grid and not chosen.grid.all(Terrain.START):
            warnings.append(
                "This map has no starting squares, so the squad is put at its left edge. "
                "Paint some in Prep with Squad’s start."
            )
        if warnings:
            self.ask_first(" ".join(warnings), "Show it anyway")
        return super().save()

    def next_url(self) -> str | None:
        return self.visit.url("map_tab") if "prepared" in self.visit.request.GET else None
