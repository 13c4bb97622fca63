"""A Mission to read away from the site. It holds what the person who saves it may see."""

from collections.abc import Iterator

from django.template.loader import render_to_string

from campaigns.engine.projection.log import EntryView, entries_after
from campaigns.engine.projection.threads import Thread
from missions.dossiers import Dossier
from posts.as_markdown import of_post, plain, quoted
from rulebook.combat.turns import TurnBegan
from rulebook.events import Line
from rulebook.table import Command

BATCH = 200


def _is_story(entry: EntryView) -> bool:
    """What was undone leaves its post. An undone round's posts are told again when it reruns."""
    if entry.undone:
        return bool(entry.posts) and not entry.is_a_report
    only_passes = all(event.what == TurnBegan.tag for event in entry.events)
    return bool(entry.posts) or (Command.family[entry.command].in_stories and not only_passes)


def _entries(dossier: Dossier) -> Iterator[EntryView]:
    cursor = dossier.row.began.number - 1
    more = True
    while more:
        entries, more = entries_after(dossier.viewer, cursor, BATCH, Thread())
        for entry in entries:
            if dossier.ending and entry.number > dossier.ending.number:
                return
            if _is_story(entry):
                yield entry
            cursor = entry.number


def as_html(dossier: Dossier, campaign: str) -> Iterator[str]:
    yield render_to_string("archive/story.html#head", {"dossier": dossier, "campaign": campaign})
    for entry in _entries(dossier):
        yield render_to_string("archive/story.html#entry", {"entry": entry})


def _bullet(line: Line) -> str:
    verdict = f"**{plain(line.verdict)}** " if line.verdict else ""
    rolls = [f"{roll.label}: {roll.total}" for roll in line.rolls if roll.label]
    words = " · ".join(filter(None, (line.text, line.note, ", ".join(rolls))))
    return f"- {verdict}{plain(' '.join(words.split()))}".rstrip()


def as_markdown(dossier: Dossier, campaign: str) -> Iterator[str]:
    yield f"# {plain(dossier.title)}\n\n{plain(campaign)}\n"
    for entry in _entries(dossier):
        heading = f"**{plain(entry.author)}** {plain(entry.caption)}".rstrip()
        if entry.undone:
            heading += " (undone)"
        yield f"\n{heading} · {entry.at:%Y-%m-%d %H:%M} UTC\n"
        for post, lines in entry.parts:
            if post and not post.deleted:
                text = of_post(post)
                if post.whispered_to:
                    text = f"*Whispered to {plain(', '.join(post.whispered_to))}*\n\n{text}"
                yield f"\n{quoted(text)}\n"
            if lines and not entry.undone:
                yield "\n" + "".join(f"{_bullet(line)}\n" for line in lines)
