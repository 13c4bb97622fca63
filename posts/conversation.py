"""Whom a Scene is waiting on when no rule is: the cast after Control posts, then Control."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import OuterRef, Subquery

from campaigns.engine.models import Entry
from campaigns.engine.projection.figures import OperatorView
from campaigns.engine.projection.table import SceneView, TableView
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runs import Run, first_rows
from campaigns.models import SceneRow
from posts.models import PostRow
from rulebook.combat.encounters import EndEncounter
from rulebook.seat import CONTROL, EVERYONE

LOOKS_BACK = 40


@dataclass(frozen=True)
class Floor:
    since: datetime
    operators: tuple[str, ...]
    """Those who have yet to answer. With none, it is Control's turn."""


@dataclass(frozen=True)
class _History:
    posts: list[PostRow]
    """Latest first: the Scene's own, and those that were told to every Scene since it began."""
    fight_ended: datetime | None
    """When a fight ended, if that was since the last post."""


def floors_of_each(viewers: Sequence[Viewer]) -> list[dict[str, Floor | None]]:
    """By Scene. A floor has no deadline, since no standing order can write a post."""
    talking = [_scenes_of_talk(viewer.table) for viewer in viewers]
    histories = _histories({scene.id for scenes in talking for scene in scenes})
    return [
        {
            scene.id: _floor(viewer.table, scene, histories[scene.id])
            for scene in scenes
            if scene.id in histories  # An undo or a restore may just have taken it away.
        }
        for viewer, scenes in zip(viewers, talking, strict=True)
    ]


def floors(viewer: Viewer) -> dict[str, Floor | None]:
    return viewer.ask_together(floors_of_each)


def _scenes_of_talk(table: TableView) -> list[SceneView]:
    if table.story_paused:
        return []
    return [scene for scene in table.scenes if not (scene.paused or table.fight_in(scene.id))]


def _runs(game_id: UUID, scene_id: UUID, began: int) -> list[Run]:
    """A post that is no whisper has one row that is either for everyone or for Control."""
    return [
        Run.of(game=game_id, audience=(key,), ooc=False, scene=scene, whisper=False, after=after)
        for key in EVERYONE | CONTROL
        for scene, after in ((scene_id, 0), (None, began))
    ]


def _histories(scene_ids: set[str]) -> dict[str, _History]:
    endings = Entry.objects.filter(
        game=OuterRef("game"), command=EndEncounter.tag, scene=OuterRef("pk"), undone=False
    )
    last_ending = endings.order_by("-number")[:1]
    scenes = (
        SceneRow.objects.filter(pk__in=scene_ids)
        .annotate(
            ended_in=Subquery(last_ending.values("number")),
            ended_at=Subquery(last_ending.values("at")),
        )
        .values("pk", "game", "began__number", "ended_in", "ended_at")
    )
    runs = {
        scene["pk"]: _runs(scene["game"], scene["pk"], scene["began__number"]) for scene in scenes
    }
    every_run = [run for of_one_scene in runs.values() for run in of_one_scene]
    fields = ("at", "author", "narration")
    rows = first_rows(PostRow, every_run, LOOKS_BACK, latest=True, fields=fields)

    histories = {}
    for scene in scenes:
        posts = [post for run in runs[scene["pk"]] for post in rows[run] if post.author_id]
        posts.sort(key=lambda post: post.number, reverse=True)
        fight_ended = scene["ended_at"]
        if fight_ended and posts and posts[0].number >= scene["ended_in"]:
            fight_ended = None
        histories[str(scene["pk"])] = _History(posts[:LOOKS_BACK], fight_ended)
    return histories


def _floor(table: TableView, scene: SceneView, history: _History) -> Floor | None:
    if history.fight_ended:
        return Floor(history.fight_ended, ())
    answered: set[int | None] = set()
    for post in history.posts:
        if post.narration:
            owing = tuple(
                operator.id
                for operator in able_to_post(table, scene)
                if operator.player not in answered | {post.author_id}
            )
            if owing:
                return Floor(post.at, owing)
            break
        answered.add(post.author_id)
    return Floor(history.posts[0].at, ()) if answered else None


def able_to_post(table: TableView, scene: SceneView) -> list[OperatorView]:
    cast = [operator for operator in table.operators if operator.scene == scene.id]
    return [
        operator
        for operator in cast
        if operator.player and operator.conscious and not operator.away
    ]
