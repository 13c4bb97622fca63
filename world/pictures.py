"""The pictures of pages, and who may fetch one."""

from uuid import UUID

from campaigns import uploads
from campaigns.engine.projection.viewer import Viewer
from rulebook.refusal import Refusal
from world.access import read_by
from world.limits import MOST_PICTURES
from world.models import Page, Picture

PIXELS = 1_600
PORTRAIT_PIXELS = 640
"""A person's picture is also their face in the story, so it is kept light."""


def require_room(game_id: UUID, more: int) -> None:
    if Picture.objects.filter(game_id=game_id).count() + more > MOST_PICTURES:
        raise Refusal(f"A campaign’s pages can have {MOST_PICTURES:,} pictures.", field="picture")


def keep(game_id: UUID, webp: bytes) -> str:
    require_room(game_id, 1)
    return Picture.objects.create(game_id=game_id, name=uploads.keep(game_id, webp)).name


def is_shown(viewer: Viewer, page: Page, name: str) -> bool:
    if name == page.picture:
        return True
    showing = page.passages.filter(read_by(viewer.keys), text__contains=f"]({name}.webp)")
    return showing.exists() and Picture.objects.filter(game=viewer.game_id, name=name).exists()
