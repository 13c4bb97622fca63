"""Whom a Scene is waiting on when no rule is: the cast after Control posts, then Control."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.engine.models import Entry
from campaigns.engine.projection.table import SceneView, TableView
from posts.models import PostRow
from rulebook.combat.encounters import EndEncounter

LOOKS_BACK = 40


@dataclass(frozen=True)
class Floor:
    since: datetime
    operators: tuple[str, ...]
    """Those who have yet to answer. With none, it is Control's turn."""


def floor_of(table: TableView, scene: SceneView) -> Floor | None:
    """It has no deadline, since no standing order can write a post."""
    if table.fight_in(scene.id) or scene.paused:
        return None
    rows = PostRow.objects.filter(scene=scene.id, whisper=False).exclude(author=None)
    posts = list(
        rows.order_by("-number").values_list("narration", "author", "entry__at")[:LOOKS_BACK]
    )
    fights = Entry.objects.filter(scene=scene.id, command=EndEncounter.tag, undone=False)
    ended = fights.order_by("-number").values_list("at", flat=True).first()
    if ended and not (posts and posts[0][2] >= ended):
        return Floor(ended, ())
    answered: set[int] = set()
    for narration, author, at in posts:
        if narration:
            cast = (each for each in table.operators if each.scene == scene.id and each.player)
            silent = (each for each in cast if each.conscious and not each.away)
            if owing := tuple(each.id for each in silent if each.player not in answered | {author}):
                return Floor(at, owing)
            break
        answered.add(author)
    return Floor(posts[0][2], ()) if answered else None
