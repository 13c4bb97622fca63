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
    facts = rows.order_by("-number").values_list("narration", "author", "entry__at", "number")
    posts = list(facts[:LOOKS_BACK])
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
