"""Whom a Scene is waiting on when no rule is: the cast after Control posts, then Control."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, Subquery

from campaigns.engine.models import Entry
from campaigns.engine.projection.table import SceneView, TableView
from campaigns.models import SceneRow
from posts.models import PostRow
from rulebook.combat.encounters import EndEncounter

LOOKS_BACK = 40


@dataclass(frozen=True)
class Floor:
    since: datetime
    operators: tuple[str, ...]
    """Those who have yet to answer. With none, it is Control's turn."""


def _latest_posts(scene: SceneView) -> list[tuple[bool, int, datetime, int]]:
    """The Scene's own, and those that were told to every Scene since it began."""
    began = Entry.objects.filter(pk__in=SceneRow.objects.filter(pk=scene.id).values("began"))
    to_every_scene = Q(
        game=Subquery(began.values("game")),
        scene=None,
        ooc__in=[False],
        number__gt=Subquery(began.values("number")),
    )
    rows = PostRow.objects.filter(Q(scene=scene.id) | to_every_scene, whisper=False)
    latest_first = rows.exclude(author=None).order_by("-number")
    return list(latest_first.values_list("narration", "author", "entry__at", "number")[:LOOKS_BACK])


def floor_of(table: TableView, scene: SceneView) -> Floor | None:
    """It has no deadline, since no standing order can write a post."""
    if table.fight_in(scene.id) or scene.paused or table.story_paused:
        return None
    posts = _latest_posts(scene)
    since = Entry.objects.filter(
        scene=scene.id, number__gt=posts[0][3] if posts else 0, undone=False
    )
    if fight_ended := since.filter(command=EndEncounter.tag).order_by("-number").first():
        return Floor(fight_ended.at, ())
    answered: set[int] = set()
    for narration, author, at, _ in posts:
        if narration:
            cast = (each for each in table.operators if each.scene == scene.id and each.player)
            silent = (each for each in cast if each.conscious and not each.away)
            if owing := tuple(each.id for each in silent if each.player not in answered | {author}):
                return Floor(at, owing)
            break
        answered.add(author)
    return Floor(posts[0][2], ()) if answered else None
