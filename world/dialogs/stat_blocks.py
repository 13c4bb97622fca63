"""Control's dialog for a person's stat block. It has the fields of an NPC template."""

from crispy_forms.layout import HTML, Layout
from django import forms
from pydantic import ValidationError

from campaigns.access import Visit
from campaigns.editors import Values
from combat.dialogs.npc_templates import TemplateForm
from rulebook.combat.people import NO_STAT_BLOCK, stat_block_from
from rulebook.combat.templates import Profile, Template
from rulebook.invalid import refusal_for
from world import writing
from world.access import find_page
from world.models import Page


class StatBlockForm(TemplateForm):
    """`?like=` starts from a template."""

    def __init__(self, visit: Visit, page: Page) -> None:
        self.page = page
        super().__init__(visit)

    def prepare(self) -> None:
        self.title = f"Stat block of {self.page.title}"
        self.intro = "It counts from the next time that they are brought into a Scene."
        for name in ("template", "name", "note"):
            del self.fields[name]
        super().prepare()
        if self.page.stats:
            self.fields["deleting"] = forms.BooleanField(
                label="They have no stat block", required=False
            )

    def _own(self) -> Template | None:
        page = find_page(self.page.game_id, self.page.pk)
        if page is None or page.stats is None:
            return None
        return Template(id="", profile=stat_block_from(page.stats, self.table.settings))

    def _like(self) -> Template | None:
        return self._own() or super()._like() or Template(id="", profile=NO_STAT_BLOCK)

    def stored(self) -> Values:
        own = self._own()
        return self._values_of(own) if own else {}

    def acts_anyway(self) -> bool:
        return bool(self.cleaned_data.get("deleting")) or super().acts_anyway()

    def layout(self) -> Layout:
        templates = [] if self.page.stats else [HTML('{% include "world/stat_templates.html" %}')]
        return Layout(*templates, "stance", *self.profile_layout())

    def write(self, edits: Values) -> None:
        self.edits = edits
        stats = None
        if not self.cleaned_data.pop("deleting", False):
            try:
                skills = {"skills": self.table.settings.skills}
                stats = Profile.model_validate(self.payload(), context=skills).model_dump(
                    mode="json"
                )
            except ValidationError as invalid:
                raise refusal_for(invalid, name_the_field=False) from None
        writing.update(self.page, self.visit.seat, stats=stats)
