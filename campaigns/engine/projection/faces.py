"""Which face someone has. One that nobody chose is drawn from their name."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from uuid import UUID
from zlib import crc32

from campaigns.engine import stores
from rulebook.combat.templates import Template
from rulebook.figures import Figure, Look, Npc, Operator

COLORS = 12
SEEDS_OF_A_KIND = 1_200_000


class Kind(IntEnum):
    PERSON = 0
    MACHINE = 1
    HORROR = 2


@dataclass(frozen=True)
class Face:
    seed: int
    """The drawn face is at `/faces/SEED.svg`."""
    picture: str = ""
    """A portrait is at `/campaigns/ID/faces/OF/PICTURE/`."""
    of: str = ""

    @property
    def color(self) -> int:
        return self.seed % COLORS

    @property
    def kind(self) -> Kind:
        return Kind(self.seed // SEEDS_OF_A_KIND)


def seed_for(kind: Kind, features: int, color: int) -> int:
    return kind * SEEDS_OF_A_KIND + features * COLORS % SEEDS_OF_A_KIND + color % COLORS


def face_named(name: str, *, horror: bool = False) -> Face:
    features = crc32(name.encode())
    return Face(seed_for(Kind.HORROR if horror else Kind.PERSON, features // COLORS, features))


def _chosen(owner_id: str, look: Look, otherwise: int) -> Face:
    seed = otherwise if look.seed is None else look.seed
    return Face(seed, look.picture, owner_id) if look.picture else Face(seed)


def face_of(figure: Figure) -> Face:
    """Operators take the colors in turn, so that no two of a squad share one."""
    if isinstance(figure, Operator):
        seed = seed_for(Kind.PERSON, crc32(figure.handle.encode()), figure.number - 1)
        return _chosen(figure.id, Look(figure.look.seed, figure.portrait), seed)
    horror = isinstance(figure, Npc) and figure.horror
    return _chosen(figure.id, figure.look, face_named(figure.handle, horror=horror).seed)


def face_of_template(template: Template) -> Face:
    named = face_named(template.profile.name, horror=template.profile.horror)
    return _chosen(template.id, template.look, named.seed)


def faces_of_the_departed(game_id: UUID, ids: Collection[str]) -> dict[str, Face]:
    """Those who have left the game keep the face that they had then."""
    faces = {}
    for name in ("npc", "operator"):
        for figure in stores.row_stores()[name].out_of_play(game_id, ids):
            assert isinstance(figure, Figure)
            faces[figure.id] = face_of(figure)
    return faces
