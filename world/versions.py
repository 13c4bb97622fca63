"""A page's edits, each as the lines that it took out and put in."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from campaigns.engine.runs import PAST_THE_END
from world.models import Page, Passage, Version

AT_A_TIME = 10


@dataclass(frozen=True)
class Change:
    version: Version
    former_title: str
    lines: list[tuple[str, str]]
    """Each is `del` or `ins`, and the text."""
    is_current: bool
    can_be_restored: bool


def _lines(before: str, after: str) -> list[tuple[str, str]]:
    old = before.splitlines()
    new = after.splitlines()
    lines = []
    for what, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if what != "equal":
            lines += [("del", "\n".join(old[start:end])), ("ins", "\n".join(new[first:last]))]
    return [(what, text) for what, text in lines if text.strip()]


def changes(page: Page, before: int | None) -> tuple[list[Change], bool]:
    """Latest first, and whether there are earlier ones."""
    versions = page.versions.order_by("-pk")
    shown = list(
        versions.filter(pk__lt=before or PAST_THE_END).select_related("by")[: AT_A_TIME + 1]
    )
    texts = {
        passage.uid if passage.role == Passage.Role.SECRET else None: passage.text
        for passage in page.passages.exclude(role=Passage.Role.NOTE)
    }
    found = []
    for version in shown[:AT_A_TIME]:
        last = versions.filter(pk__lt=version.pk, secret=version.secret).first()
        is_renamed = last and last.title != version.title and not version.secret
        found.append(
            Change(
                version=version,
                former_title=last.title if last and is_renamed else "",
                lines=_lines(last.text if last else "", version.text),
                is_current=texts.get(version.secret) == version.text,
                can_be_restored=version.secret in texts,
            )
        )
    return found, len(shown) > AT_A_TIME


def count(page: Page) -> int:
    """How often its title or its text has been saved."""
    return page.versions.filter(secret=None).count()
