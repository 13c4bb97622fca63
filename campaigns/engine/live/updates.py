"""Working out what each open page of a game has yet to see."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.engine.live.cards import render_card
from campaigns.engine.live.panels import is_personal, render_log_page, render_panel
from campaigns.engine.models import Entry, Game
from campaigns.engine.projection.log import PAGE, entries_of, project_entry, readable
from campaigns.engine.projection.threads import Thread
from campaigns.engine.projection.viewer import Answers, Viewer
from rulebook.seat import Audience, Seat, only
from rulebook.tagged import Json

Seats = Callable[[UUID, Collection[str]], dict[str, Seat]]
"""The seats in a game of those session keys that have one."""


@dataclass(eq=False)
class Watcher:
    """One open page, and how far it has got."""

    session: str
    panels: Sequence[str]
    wants_log: bool
    revision: int
    thread: Thread = field(default_factory=Thread)
    keys: Audience | None = None
    sent: dict[str, int] = field(default_factory=dict)
    """A hash of each panel as last sent."""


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
        self._entries: dict[int, list[Entry]] = {}

    def update(self, watcher: Watcher, viewer: Viewer) -> Json:
        first = watcher.keys is None
        if not first and watcher.revision == viewer.revision:
            return {}
        update: Json = {}
        restored = watcher.revision < self._restored_at
        if restored:
            update["restored"] = True
        if panels := self._changed_panels(watcher, viewer):
            update["panels"] = panels
        if watcher.wants_log:
            reads_otherwise = not first and watcher.keys != viewer.keys
            update |= self._log(watcher, viewer, anew=restored or reads_otherwise)
        watcher.revision = viewer.revision
        watcher.keys = viewer.keys
        return update | {"revision": viewer.revision} if update or first else {}

    def _changed_panels(self, watcher: Watcher, viewer: Viewer) -> list[str]:
        changed = []
        for spec in watcher.panels:
            personal = is_personal(spec)
            sight = (
                spec,
                viewer.seat.role,
                viewer.keys - only(None if personal else viewer.seat.person),
            )
            if sight not in self._html:
                self._html[sight] = render_panel(spec, viewer)
            if watcher.sent.get(spec) != hash(html := self._html[sight]) or personal:
                watcher.sent[spec] = hash(html)
                changed.append(html)
        return changed

    def _log(self, watcher: Watcher, viewer: Viewer, *, anew: bool) -> Json:
        rows = self._changed_entries(watcher.revision, viewer)
        if anew or len(rows) > PAGE or watcher.revision > viewer.revision:
            return {"log": render_log_page(viewer, watcher.thread)}
        cards = []
        for row in sorted(rows, key=lambda row: row.number):
            if watcher.thread.takes(row) and (entry := project_entry(row, viewer)):
                cards.append(render_card(entry, self._game_id))
        return {"entries": cards} if cards else {}

    def _changed_entries(self, since: int, viewer: Viewer) -> list[Entry]:
        """Up to a page and one more. A room shares one query, unless more than that has changed."""
        newer = entries_of(self._game_id).filter(revision__gt=since).order_by("revision", "number")
        if since not in self._entries:
            self._entries[since] = list(newer[: PAGE + 1])
        if len(self._entries[since]) <= PAGE:
            return self._entries[since]
        return list(readable(newer, viewer)[: PAGE + 1])
