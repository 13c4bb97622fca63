"""Writing a Mission's file from its plan. Nothing that happened in play goes into it."""

from collections.abc import Collection, Iterable
from typing import IO
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Q

from archive.format import MOST_BYTES, UPLOADS
from archive.missions import format as fmt
from campaigns import uploads
from campaigns.engine import games
from missions.models import Plan, PlannedScene
from rulebook.calendar.bundles import MOST_IN_A_BUNDLE, Bundle
from rulebook.calendar.bundling import bundle_of
from rulebook.combat.people import stat_block_from
from rulebook.combat.prepared import Prepared
from rulebook.markup.parsed import parsed
from rulebook.pages import PageKind
from rulebook.refusal import Refusal
from rulebook.state import State
from world.access import pages_in
from world.models import Link, Name, Page, Passage


def _state_of(plan: Plan) -> State:
    return games.state_of(plan.campaign.game)


def _encounters_of(plan: Plan, pages: Collection[Page] = ()) -> Bundle:
    ids = [scene.encounter for scene in plan.scenes.all()] + [page.prepared for page in pages]
    titles = {str(page.pk): page.title for page in pages if page.kind == PageKind.PERSON}
    return bundle_of(_state_of(plan), map(str, filter(None, ids)), titles)


def _people_in(state: State, prepared_ids: Iterable[UUID | None]) -> list[str]:
    """The ids of the pages of those who are placed in these encounters."""
    found = (state.find(Prepared, str(prepared_id)) for prepared_id in prepared_ids)
    return [npc.page for prepared in filter(None, found) for npc in prepared.npcs if npc.page]


def linked_pages(plan: Plan) -> list[Page]:
    """Those that its texts and pins link to or its maps place, then theirs, and so on."""
    texts = [plan.brief, plan.notes]
    texts += [text for scene in plan.scenes.all() for text in (scene.opening, scene.notes)]
    maps = (one.map for one in _encounters_of(plan).encounters if one.map)
    texts += [pin.text for shown in maps for pin in shown.pins]
    keys = sorted({key for text in texts for key in parsed(text).links})
    named = Name.objects.filter(game=plan.campaign_id, key__in=keys).values("page")
    pages = pages_in(plan.campaign_id).filter(in_notebook=False).order_by("key")
    state = _state_of(plan)
    placed = _people_in(state, (scene.encounter for scene in plan.scenes.all()))
    found = latest = list(pages.filter(Q(pk__in=named) | Q(pk__in=placed))[: fmt.MOST_PAGES])
    while latest and len(found) < fmt.MOST_PAGES:
        links = Link.objects.filter(passage__page__in=latest)
        onward = links.exclude(passage__role=Passage.Role.NOTE).values("page")
        placed = _people_in(state, (page.prepared for page in latest))
        new = pages.filter(Q(pk__in=onward) | Q(pk__in=placed))
        new = new.exclude(pk__in=[page.pk for page in found])
        latest = list(new[: fmt.MOST_PAGES - len(found)])
        found = found + latest
    return found


def _page(page: Page, state: State, keys: set[str]) -> fmt.Page:
    passages = list(page.passages.all())
    return fmt.Page(
        title=page.title,
        kind=page.kind,
        aliases=page.aliases,
        tags=page.tag_list,
        text=next(one.text for one in passages if one.role == Passage.Role.TEXT),
        secrets=[one.text for one in passages if one.role == Passage.Role.SECRET],
        face=page.seed,
        picture=page.picture,
        stats=page.stats and stat_block_from(page.stats, state.settings),
        encounter=str(page.prepared) if str(page.prepared) in keys else None,
    )


def _scene(scene: PlannedScene, keys: set[str]) -> fmt.Scene:
    alarm = None
    if scene.alarm:
        note = scene.alarm_note or None
        alarm = fmt.Alarm(name=scene.alarm, segments=scene.alarm_segments, note=note)
    return fmt.Scene(
        name=scene.name,
        opening=scene.opening,
        notes=scene.notes,
        encounter=str(scene.encounter) if str(scene.encounter) in keys else None,
        alarm=alarm,
    )


def write(plan: Plan, pages: list[Page], file: IO[bytes]) -> None:
    """It refuses to write a file that could not be imported."""
    bundle = _encounters_of(plan, pages)
    if len(bundle.encounters) > MOST_IN_A_BUNDLE:
        raise Refusal(f"A Mission’s file holds {MOST_IN_A_BUNDLE} encounters and maps at most.")
    keys = {encounter.key for encounter in bundle.encounters}
    state = _state_of(plan)
    mission = fmt.MissionFile(
        kind=fmt.KIND,
        format=fmt.FORMAT,
        name=plan.name,
        brief=plan.brief,
        notes=plan.notes,
        payout=plan.payout,
        scenes=[_scene(scene, keys) for scene in plan.scenes.all()],
        pages=[_page(page, state, keys) for page in pages],
        templates=bundle.templates,
        encounters=bundle.encounters,
    )
    manifest = mission.model_dump_json(indent=1).encode()
    paths = [uploads.path_of(plan.campaign_id, name) for name in sorted(mission.pictures)]
    paths = [path for path in paths if path.exists()]
    size = len(manifest) + sum(path.stat().st_size for path in paths)
    if len(manifest) > fmt.MOST_MANIFEST or len(paths) > fmt.MOST_PICTURES or size > MOST_BYTES:
        raise Refusal("That is too much for one file. Leave out some pages or maps.")
    with ZipFile(file, "w") as archive:
        archive.writestr(fmt.MANIFEST, manifest, ZIP_DEFLATED)
        for path in paths:
            archive.write(path, f"{UPLOADS}/{path.name}")
