"""Working out what each open page of a game has yet to see."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import QuerySet

from campaigns.engine.live.cards import render_cards
from campaigns.engine.live.log_pages import render_log_page
from campaigns.engine.live.moments import STAGED
from campaigns.engine.live.panels import panel_of, render_panel
from campaigns.engine.live.patches import Edit, edits_between
from campaigns.engine.models import Entry, Game
from campaigns.engine.projection.log import PAGE, EntryView, entries_of, project_entry, readable
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.threads import Thread
from campaigns.engine.projection.viewer import Answers, Viewer
from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.seat import Audience, Seat, only
from rulebook.tagged import Json
from rulebook.talk import Posted

Seats = Callable[[UUID, Collection[str]], dict[str, Seat]]
"""The seats in a game of those session keys that have one."""

_copies: BoundedCache[str] = BoundedCache(16 * MEGABYTE)
"""Pages that were sent the same HTML share one copy of it."""


@dataclass(eq=False)
class Watcher:
    """One open page, and how far it has got."""

    session: str
    panels: Sequence[str]
    wants_log: bool
    revision: int
    thread: Thread = field(default_factory=Thread)
    keys: Audience | None = None
    table: TableView | None = None
    sent: dict[str, str] = field(default_factory=dict)
    """Each panel as the page has it."""


def updates_for(game_id: UUID, watchers: Sequence[Watcher], seats: Seats) -> list[Json | None]:
    """For each watcher its update, which may be empty, or None if it has lost its place."""
    game = Game.objects.filter(pk=game_id).first()
    if game is None:
        return [None] * len(watchers)
    seated = seats(game_id, {watcher.session for watcher in watchers})
    answers: Answers = {}
    viewers = {seat: Viewer(game, seat, answers=answers) for seat in set(seated.values())}
    renderer = _Renderer(game)
    return [
        renderer.update(watcher, viewers[seated[watcher.session]])
        if watcher.session in seated
        else None
        for watcher in watchers
    ]


class _Renderer:
    """Renders each thing once for all who see it alike."""

    def __init__(self, game: Game) -> None:
        self._game_id = game.id
        self._restored_at = game.restored_at
        self._html: dict[object, str] = {}
        self._edits: dict[tuple[str, str], list[Edit]] = {}
        self._entries: dict[int, list[Entry]] = {}

    def update(self, watcher: Watcher, viewer: Viewer) -> Json:
        first = watcher.keys is None
        if not first and watcher.revision == viewer.revision:
            return {}
        update: Json = {}
        restored = watcher.revision < self._restored_at
        if restored:
            update["restored"] = True
        rows = self._changed_entries(watcher.revision, viewer)
        reads_otherwise = not first and watcher.keys != viewer.keys
        anew = restored or reads_otherwise or watcher.revision > viewer.revision or len(rows) > PAGE
        if first:
            update["panels"] = self._whole_panels(watcher, viewer)
        else:
            only_play = not anew and _is_only_play(rows, viewer.revision - watcher.revision)
            update["patches"] = self._patches(watcher, viewer, only_play=only_play)
        if not anew:
            update |= _cards(watcher, viewer, rows)
        elif watcher.wants_log:
            update["log"] = render_log_page(viewer, watcher.thread)
        watcher.revision = viewer.revision
        watcher.keys = viewer.keys
        watcher.table = viewer.table
        update = {name: value for name, value in update.items() if value or name == "log"}
        return update | {"revision": viewer.revision} if update or first else {}

    def _panel(self, spec: str, viewer: Viewer) -> str:
        person = None if panel_of(spec).personal else viewer.seat.person
        sight = (spec, viewer.seat.role, viewer.keys - only(person))
        if sight not in self._html:
            html = render_panel(spec, viewer)
            self._html[sight] = _copies.get(html, lambda: html)
        return self._html[sight]

    def _whole_panels(self, watcher: Watcher, viewer: Viewer) -> list[str]:
        watcher.sent = {spec: self._panel(spec, viewer) for spec in watcher.panels}
        return list(watcher.sent.values())

    def _patches(
        self, watcher: Watcher, viewer: Viewer, *, only_play: bool
    ) -> dict[str, list[Edit]]:
        patches = {}
        changed = _Changes(watcher.table, viewer.table)
        for spec, old in watcher.sent.items():
            panel = panel_of(spec)
            if (
                only_play
                and panel.shows is not None
                and not changed.any_of(("settings", *panel.shows))
            ):
                continue
            new = self._panel(spec, viewer)
            if (old, new) not in self._edits:
                self._edits[old, new] = edits_between(old, new)
            # The page may have fetched a personal panel since, so even no edits set it right.
            if self._edits[old, new] or panel.personal:
                patches[spec] = self._edits[old, new]
            watcher.sent[spec] = new
        return patches

    def _changed_entries(self, since: int, viewer: Viewer) -> list[Entry]:
        """Up to a page and one more. A room shares one query, unless more than that has changed."""
        if since not in self._entries:
            self._entries[since] = list(self._newer_than(since)[: PAGE + 1])
        if len(self._entries[since]) <= PAGE:
            return self._entries[since]
        return list(readable(self._newer_than(since), viewer)[: PAGE + 1])

    def _newer_than(self, since: int) -> QuerySet[Entry]:
        return entries_of(self._game_id).filter(revision__gt=since).order_by("revision", "number")


@dataclass
class _Changes:
    """Which attributes of a viewer's table differ between two revisions."""

    before: TableView | None
    after: TableView
    _differs: dict[str, bool] = field(default_factory=dict)

    def any_of(self, names: Sequence[str]) -> bool:
        for name in names:
            if name not in self._differs:
                self._differs[name] = getattr(self.before, name) != getattr(self.after, name)
        return any(self._differs[name] for name in names)


def _is_only_play(rows: Sequence[Entry], revisions: int) -> bool:
    """Whether each of the revisions is one command, with no post."""
    has_posts = any(told["event"]["type"] == Posted.tag for row in rows for told in row.told)
    return len(rows) == len({row.revision for row in rows}) == revisions and not has_posts


def _cards(watcher: Watcher, viewer: Viewer, rows: Sequence[Entry]) -> Json:
    """What belongs in the page's log, and the results that are news wherever its reader is."""
    in_the_log = []
    elsewhere = []
    for row in sorted(rows, key=lambda row: row.number):
        entry = project_entry(row, viewer)
        if entry is None:
            continue
        if watcher.wants_log and watcher.thread.takes(row):
            in_the_log.append(entry)
        elif _is_a_result(entry):
            elsewhere.append(entry)
    return {
        "entries": render_cards(in_the_log, viewer),
        "elsewhere": render_cards(elsewhere, viewer),
    }


def _is_a_result(entry: EntryView) -> bool:
    is_staged = any(view.what in STAGED for view in entry.events)
    return not entry.undone and (is_staged or bool(entry.roll_numbers))
