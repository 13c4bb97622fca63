"""Giving a handout that was prepared ahead: a hidden page with the tag `handout`."""

import re

from django import forms
from django.db import transaction
from django.db.models import QuerySet

from campaigns.command_forms import served
from campaigns.engine.models import Entry
from campaigns.engine.projection.viewer import Viewer
from campaigns.replies import carry_out
from posts.dialogs.handouts import AddressedPostForm
from posts.forms import PostText
from rulebook.markup.links import LINK, PICTURE, is_a_link, is_labelled
from rulebook.refusal import Refusal
from rulebook.seat import EVERYONE, includes
from rulebook.tagged import Json
from rulebook.world.reveals import RevealPage
from world.access import pages_for
from world.dialogs.play import PageCommandForm
from world.limits import linking_name
from world.models import Page, Passage, barred

TAG = "handout"
LONGEST_QUOTED = 2_000


def prepared_for(viewer: Viewer) -> QuerySet[Page]:
    return pages_for(viewer).filter(tags__contains=barred([TAG]), in_notebook=False).order_by("key")


def _without_brackets_for_anyone(found: re.Match[str]) -> str:
    return f"[[{found['name']}|]]" if is_a_link(found) and not is_labelled(found) else found[0]


def _post_for(page: Page) -> str:
    """A link to the page, and its text too if that is short."""
    name = linking_name(page.title, page.aliases)
    text = PICTURE.sub("", page.passages.get(role=Passage.Role.TEXT).text)
    text = LINK.sub(_without_brackets_for_anyone, text)
    heading = f"**[[{name}]]**" if name else f"**{page.title}**"
    return f"{heading}\n\n{text}".strip() if len(text) <= LONGEST_QUOTED else heading


@served("post", at="give_page")
class GivePageForm(AddressedPostForm, PageCommandForm):
    submit = "Give it"
    intro = "It is posted with its picture, and its page is revealed to whoever gets it."

    text = PostText(label="Post", widget=forms.Textarea({"rows": 5}))

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Give {self.chosen_title}"
        if page := self.chosen:
            self.initial["text"] = _post_for(page)

    def payload(self) -> Json:
        fields = super().payload()
        del fields["page"]
        return fields | {"picture": self._page.picture}

    @transaction.atomic
    def save(self) -> Entry | None:
        page = self.chosen
        if page is None:
            raise Refusal("That page has been deleted.")
        self._page = page
        entry = super().save()
        assert entry is not None
        got_it = frozenset(key for told in entry.told for key in told["to"])
        operators = tuple(operator.id for operator in self.table.operators if operator.id in got_it)
        if got_it >= EVERYONE:
            operators = ()
        elif not operators:
            return entry
        if not includes(page.audience, frozenset(operators) or EVERYONE):
            carry_out(self.visit, RevealPage(page=str(page.pk), operators=operators))
        return entry
