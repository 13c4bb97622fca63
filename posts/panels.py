"""What stands above the log: its tabs, whom each Scene is waiting on, and the pinned posts."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from campaigns.engine.live import panels
from campaigns.engine.projection.log import EntryView
from campaigns.engine.projection.table import SceneView, TableView
from campaigns.engine.projection.threads import OOC, STORY, Thread
from campaigns.engine.projection.viewer import Viewer
from posts import index
from posts.conversation import Floor, floors
from posts.forms import voices_context
from posts.models import PostRow
from posts.reading import Unread, unread

MOST_PINNED = 10


def tabs_context(viewer: Viewer, key: str) -> dict[str, object]:
    thread = Thread.named(key)
    counts = unread(viewer)
    scenes = viewer.table.scenes
    titles = {STORY: "Story"}
    titles |= {
        scene.id: scene.title for scene in scenes if len(scenes) > 1 or scene.id == thread.key
    }
    titles.setdefault(thread.key, "An earlier Scene")
    titles[OOC] = "Out of character"
    return {
        "thread": thread,
        "tabs": [(key, title, counts.get(key)) for key, title in titles.items()],
        "unread": counts.get(thread.key, Unread()),
    }


@dataclass(frozen=True)
class Status:
    scene: SceneView
    names: list[str]
    since: datetime | None


def _status_of(table: TableView, scene: SceneView, floor: Floor | None) -> Status:
    if waits := [wait for wait in table.waits if wait.scene == scene.id and wait.holds_up]:
        since = min((wait.since for wait in waits if wait.since), default=None)
        return Status(scene, list(dict.fromkeys(wait.who for wait in waits)), since)
    if floor:
        names = [table.figures[operator].handle for operator in floor.operators]
        return Status(scene, names or ["Control"], floor.since)
    return Status(scene, [], None)


def statuses_of(viewer: Viewer, scenes: Sequence[SceneView]) -> list[Status]:
    by_scene = floors(viewer) if scenes else {}
    return [_status_of(viewer.table, scene, by_scene.get(scene.id)) for scene in scenes]


def _has_pins(game_id: UUID) -> bool:
    return PostRow.objects.filter(game_id=game_id, pinned=True).exists()


def _pinned(viewer: Viewer) -> list[EntryView]:
    if not viewer.ask(_has_pins):
        return []
    return index.latest(viewer, index.rows_of(viewer).filter(pinned=True), MOST_PINNED)


def notes_context(viewer: Viewer, key: str) -> dict[str, object]:
    thread = Thread.named(key)
    scenes = [scene for scene in viewer.table.scenes if thread.key in (STORY, scene.id)]
    return {"statuses": statuses_of(viewer, scenes), "pinned": _pinned(viewer)}


panels.register(
    "voices",
    "posts/voices.html",
    voices_context,
    shows=("operators", "roll_call", "scenes", "settings"),
)
panels.register("tabs", "posts/tabs.html", tabs_context, personal=True, shows=("scenes",))
panels.register(
    "notes",
    "posts/notes.html",
    notes_context,
    shows=("scenes", "waits", "roll_call", "mission", "story_paused"),
)
