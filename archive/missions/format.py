"""A Mission's file: a zip of `mission.json` and `uploads/`."""

from typing import Annotated, Literal

from pydantic import Field

from archive.format import Part, Written
from missions.models import ALARM_SEGMENTS, MOST_SCENES
from rulebook.calendar.bundles import Bundle
from rulebook.calendar.clocks import MOST_SEGMENTS, Note
from rulebook.combat.templates import Profile
from rulebook.limits import Id, Name, OptionalRemark, Seed, Upload
from rulebook.markup.links import PICTURE
from rulebook.pages import PageKind
from world.limits import MOST_SECRETS

FORMAT = 1
KIND = "chrome-table mission"
MANIFEST = "mission.json"
MOST_MANIFEST = 4 * 2**20
MOST_PAGES = 100
MOST_PICTURES = 200


class Alarm(Part):
    name: Name
    segments: Annotated[int, Field(ge=2, le=MOST_SEGMENTS)] = ALARM_SEGMENTS
    note: Note | None = None


class Scene(Part):
    name: Name
    opening: Written = ""
    notes: Written = ""
    encounter: Id | None = None
    """The key of one of the file's encounters."""
    alarm: Alarm | None = None


class Page(Part):
    title: str
    kind: PageKind
    aliases: list[str] = Field(default_factory=list)
    tags: list[str] = Field(default_factory=list)
    text: str = ""
    secrets: list[str] = Field(default_factory=list, max_length=MOST_SECRETS)
    face: Seed | None = None
    picture: Upload = ""
    stats: Profile | None = None
    encounter: Id | None = None
    """For a place, the key of its map."""

    @property
    def pictures(self) -> set[str]:
        texts = (self.text, *self.secrets)
        embedded = {found["name"] for text in texts for found in PICTURE.finditer(text)}
        return embedded | {self.picture} - {""}


class MissionFile(Part, Bundle):
    kind: Literal["chrome-table mission"]
    format: Literal[1]
    name: Name
    brief: Written = ""
    notes: Written = ""
    payout: OptionalRemark = ""
    scenes: list[Scene] = Field(default_factory=list, max_length=MOST_SCENES)
    pages: list[Page] = Field(default_factory=list, max_length=MOST_PAGES)

    @property
    def pictures(self) -> set[str]:
        """The names of the uploads that it shows."""
        names = {name for page in self.pages for name in page.pictures}
        names |= {template.picture for template in self.templates}
        names |= {one.map.picture for one in self.encounters if one.map}
        return names - {""}
