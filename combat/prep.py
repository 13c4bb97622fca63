"""Laying out Control's preparations."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.engine.page_source import Voice, pages
from campaigns.engine.projection.faces import Face, face_of_template
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.viewer import Viewer
from combat.maps.drawing import Drawing, Token
from combat.maps.stage import art_of
from rulebook.combat.prepared import Placement, Prepared
from rulebook.combat.templates import Template, every_starter
from rulebook.settings import Settings
from rulebook.sheet.terms import skill_label
from rulebook.sheet.weapons import WEAPONS


@dataclass(frozen=True)
class TemplateCard:
    template: Template
    settings: Settings

    @property
    def is_starter(self) -> bool:
        return self.template.id in every_starter()

    @property
    def face(self) -> Face:
        return face_of_template(self.template)

    @property
    def facts(self) -> list[str]:
        profile = self.template.profile
        has = self.settings.has
        training = [
            f"Mind {profile.mind}, Body {profile.body}, Soul {profile.soul}",
            *(f"{skill_label(skill)} {rank}" for skill, rank in profile.skills.items() if rank),
        ]
        return [
            *(training if has.attributes else ()),
            *(WEAPONS[key].name for key in profile.weapons),
            *(f"{item.name} ({self.settings.summary_of(item)})" for item in profile.items),
            *([profile.stance.label] if has.attacks else ()),
        ]


def names_of_templates(table: TableView) -> dict[str, str]:
    return {template.id: template.profile.name for template in table.templates}


def placed_people(viewer: Viewer) -> dict[str, Voice]:
    """By their pages' ids, the people who are in any prepared encounter."""
    ids = {npc.page for prepared in viewer.table.prepared for npc in prepared.npcs if npc.page}
    return pages().people(viewer.game_id, ids)


def health_of(viewer: Viewer, page_id: str) -> str:
    """It is empty for a person who is unhurt."""
    wounds = viewer.wounds_of(page_id)
    if wounds and wounds.dead:
        return "dead"
    return "hurt" if wounds and wounds.hp else ""


def with_health(viewer: Viewer, person: Voice) -> str:
    health = health_of(viewer, person.id)
    return f"{person.handle} ({health})" if health else person.handle


def summary(viewer: Viewer, prepared: Prepared) -> str:
    names = names_of_templates(viewer.table)
    people = viewer.once(placed_people)
    grid = prepared.grid
    named = [with_health(viewer, people[npc.page]) for npc in prepared.npcs if npc.page in people]
    counts = Counter(names[npc.template] for npc in prepared.npcs if npc.page not in people)
    counted = [f"{count} × {name}" for name, count in counts.items()]
    npcs = ", ".join(named + counted) or "no NPCs"
    if grid is None:
        return f"No map · {npcs}"
    fog = "fog" if prepared.fittings.fog else "no fog"
    return f"{grid.width} × {grid.height} map · {npcs} · {fog}"


def replacing(table: TableView, scene_id: str, coming: Collection[str] = ()) -> str:
    """What is lost when a Scene gets another map."""
    here = (npc for npc in table.npcs if npc.scene == scene_id)
    leaving = [npc.handle for npc in here if not (npc.with_squad or npc.id in coming)]
    warning = "This replaces the Scene’s map, and what was explored of it."
    return f"{warning} These leave with it: {', '.join(leaving)}." if leaving else warning


def library_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    return {
        "encounters": [(prepared, summary(viewer, prepared)) for prepared in table.prepared],
        "cards": [TemplateCard(template, table.settings) for template in table.templates],
    }


def _marks(npc: Placement) -> list[str]:
    return [mark for mark, applies in (("hidden", npc.hidden), ("unaware", npc.unaware)) if applies]


def _drawing(prepared: Prepared) -> Drawing | None:
    if prepared.layout is None:
        return None
    return Drawing(
        prepared.id,
        prepared.layout.grid,
        prepared.fittings,
        shows_starts=True,
        art=art_of(prepared.layout, prepared.layout.grid.background),
        source=prepared.id,
        patrols=tuple(npc.patrol for npc in prepared.npcs if npc.patrol),
    )


class Placed(NamedTuple):
    npc: Placement
    name: str
    face: Face
    page: str = ""
    health: str = ""


def prepared_context(viewer: Viewer, prepared_id: str) -> dict[str, object]:
    prepared = next(
        (prepared for prepared in viewer.table.prepared if prepared.id == prepared_id), None
    )
    if prepared is None:
        return {}
    names = names_of_templates(viewer.table)
    faces = {template.id: face_of_template(template) for template in viewer.table.templates}
    people = viewer.once(placed_people)
    npcs: list[Placed] = []
    for npc in prepared.npcs:
        if npc.page in people:
            person = people[npc.page]
            health = health_of(viewer, person.id)
            npcs.append(Placed(npc, person.handle, person.face, person.id, health))
        else:
            npcs.append(Placed(npc, names[npc.template], faces[npc.template]))
    tokens = [
        Token(
            id=npc.id,
            name=name,
            face=face,
            square=npc.square,
            marks=" ".join(_marks(npc)),
            status=", ".join(_marks(npc)),
        )
        for npc, name, face, *_ in npcs
        if npc.square
    ]
    return {
        "prepared": prepared,
        "quiet_scenes": [
            scene for scene in viewer.table.scenes if not viewer.table.fight_in(scene.id)
        ],
        "npcs": npcs,
        "drawing": _drawing(prepared),
        "tokens": tokens,
        "templates": tuple(names.items()),
    }
