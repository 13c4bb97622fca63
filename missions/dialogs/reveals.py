"""Offering to reveal the hidden pages that a planned post names, along with that post."""

from campaigns.command_forms import CommandForm, checkboxes
from campaigns.engine.commands import execute
from rulebook.markup.links import LINK, is_labelled, key_of
from rulebook.seat import CONTROL
from rulebook.world.reveals import MOST_INTRODUCED, IntroducePages
from world.access import pages_in
from world.models import barred


def offer_reveals(form: CommandForm, text: str) -> None:
    """A link with a label of its own keeps its page's name back, so that page is not offered."""
    keys = {key_of(link["name"]) for link in LINK.finditer(text) if not is_labelled(link)}
    hidden = pages_in(form.visit.campaign.pk).filter(readers=barred(CONTROL), names__key__in=keys)
    if pages := {str(page.pk): page.title for page in hidden.order_by("key")[:MOST_INTRODUCED]}:
        form.fields["reveal"] = checkboxes(
            "Reveal these pages, without their secrets", pages.items()
        )
        form.initial["reveal"] = list(pages)


def reveal_the_chosen(form: CommandForm) -> None:
    if pages := form.cleaned_data.get("reveal"):
        execute(form.visit.campaign.pk, form.visit.seat, IntroducePages(pages=pages))
