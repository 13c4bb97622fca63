"""A page with its texts, as one reader gets it."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from campaigns.engine.page_source import Links
from campaigns.engine.projection.figures import FigureView
from campaigns.engine.projection.viewer import Viewer
from posts import as_html
from rulebook.combat.people import NO_STAT_BLOCK, Wounds, hp_left, names_nemesis
from rulebook.combat.prepared import Prepared
from rulebook.markup.links import without_targets
from rulebook.seat import EVERYONE
from world import links
from world.access import may_edit, passages_of
from world.models import Page, Passage, WithReaders
from world.names import keys_of


def known_to(viewer: Viewer, row: WithReaders) -> str:
    """Who reads it beside Control, in words. A player is not told who else does."""
    if row.audience >= EVERYONE:
        return "the squad"
    operators = viewer.table.operators if viewer.is_control else viewer.table.own_operators
    return ", ".join(operator.handle for operator in operators if operator.id in row.audience)


@dataclass(frozen=True)
class Part:
    passage: Passage
    links: Links
    known_to: str
    is_theirs_to_edit: bool

    @property
    def html(self) -> SafeString:
        return as_html.of_unposted(self.passage.text, links=self.links)

    @property
    def text(self) -> str:
        return self.passage.text if self.is_theirs_to_edit else without_targets(self.passage.text)


class PageView:
    def __init__(self, viewer: Viewer, page: Page) -> None:
        self._viewer = viewer
        self.page = page
        self.can_edit = may_edit(viewer.seat, page)
        self.known_to = known_to(viewer, page)
        passages = passages_of(viewer, page)
        leading = links.of_passages(viewer, page, passages)
        parts: dict[str, list[Part]] = {role: [] for role in Passage.Role}
        for passage in passages:
            is_theirs = self.can_edit or passage.role == Passage.Role.NOTE
            part = Part(passage, leading[passage.pk], known_to(viewer, passage), is_theirs)
            parts[passage.role].append(part)
        self.body = next(iter(parts[Passage.Role.TEXT]), None)
        self.secrets = parts[Passage.Role.SECRET]
        self.note = next(iter(parts[Passage.Role.NOTE]), None)

    @property
    def npc(self) -> FigureView | None:
        """For Control, the NPC that they are while in a Scene."""
        return next((npc for npc in self._viewer.table.npcs if npc.page == str(self.page.pk)), None)

    @property
    def wounds(self) -> Wounds | None:
        return self._viewer.wounds_of(str(self.page.pk))

    @property
    def hp(self) -> tuple[int, int]:
        """For Control, what they have and their maximum."""
        most = self.page.stats["hp"] if self.page.stats else NO_STAT_BLOCK.hp
        return hp_left(most, self.wounds.hp if self.wounds else 0), most

    @property
    def nemesis_of(self) -> list[str]:
        """A player knows only of a Nemesis who goes by one of the page's present names."""
        chosen = self.page.nemesis_of if self._viewer.is_control else ()
        return [
            operator.handle
            for operator in self._viewer.table.operators
            for distortion in operator.distortions
            if distortion.key == "nemesis"
            and (operator.id in chosen or names_nemesis(distortion.chosen, keys_of(self.page)))
        ]

    @property
    def map(self) -> Prepared | None:
        maps = self._viewer.table.prepared
        return next((prepared for prepared in maps if prepared.id == str(self.page.prepared)), None)
