"""The World's answers to the engine."""

from collections.abc import Collection
from uuid import UUID

from campaigns.engine.page_source import Voice
from campaigns.engine.projection.faces import Face
from rulebook.figures import Look
from rulebook.pages import PageFacts, PageKind
from rulebook.seat import Audience
from world import links
from world.access import find_page, pages_in
from world.models import Passage

MOST_VOICES = 40


class Source:
    links_of_entries = staticmethod(links.of_entries)
    links_by_name = staticmethod(links.by_name)

    def facts(self, game_id: UUID, page_id: str) -> PageFacts | None:
        page = find_page(game_id, page_id)
        if page is None:
            return None
        secrets = page.passages.filter(role=Passage.Role.SECRET).only("uid", "readers", "page")
        return PageFacts(
            id=str(page.pk),
            title=page.title,
            kind=PageKind(page.kind),
            look=Look(page.seed, page.picture),
            readers=page.audience,
            secrets={str(secret.uid): secret.audience for secret in secrets},
            names=frozenset(page.names.values_list("key", flat=True)),
            in_notebook=page.in_notebook,
            stats=page.stats,
            nemesis_of=tuple(page.nemesis_of),
            prepared=str(page.prepared) if page.prepared else None,
        )

    def faces(self, game_id: UUID, ids: Collection[str]) -> dict[str, Face]:
        return {str(page.pk): page.face for page in pages_in(game_id).filter(pk__in=ids)}

    def people(self, game_id: UUID, ids: Collection[str]) -> dict[str, Voice]:
        people = pages_in(game_id).filter(kind=PageKind.PERSON, pk__in=ids)
        return {str(page.pk): Voice(str(page.pk), page.title, page.face) for page in people}

    def voices(self, game_id: UUID) -> list[Voice]:
        people = pages_in(game_id).filter(kind=PageKind.PERSON).order_by("-used_at")[:MOST_VOICES]
        by_name = sorted(people, key=lambda page: page.key)
        return [Voice(str(page.pk), page.title, page.face) for page in by_name]

    def may_read(self, game_id: UUID, keys: Audience, page_id: str) -> bool:
        page = find_page(game_id, page_id)
        return bool(page and page.audience & keys)
