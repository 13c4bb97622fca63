"""Adding a Mission's file to a campaign as a plan, with hidden pages: all of it, or none."""

import secrets
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from pydantic import TypeAdapter

from archive import format as archive_format
from archive import reading
from archive.missions import format as fmt
from archive.unzipping import opened
from campaigns import uploads
from campaigns.engine import games
from campaigns.engine.commands import execute
from campaigns.engine.projection.viewer import Viewer
from missions.dossiers import unstarted
from missions.models import MOST_PLANS, Plan, PlannedScene
from rulebook.calendar.bundles import AddBundle, BundleAdded
from rulebook.markup.drafts import read_narration
from rulebook.markup.links import PICTURE, key_of
from rulebook.pages import PageKind
from rulebook.refusal import NotYours, Refusal
from world import limits, pictures, writing
from world.models import Name, Page, Picture, barred

STARTER = Path(__file__).with_name("cold_storage.toml")
_FILE = TypeAdapter(fmt.MissionFile)


@dataclass(frozen=True, kw_only=True)
class MissionAdded:
    plan: UUID
    name: str
    kept_pages: list[str]
    """The World already had pages of these names, and keeps its own."""
    missing_pictures: list[str]


def add_the_starter(viewer: Viewer) -> MissionAdded:
    _require_control(viewer)
    data = tomllib.loads(STARTER.read_text(encoding="utf-8"))
    return _add(viewer, _checked(viewer, data), missing=[])


def read(viewer: Viewer, file: IO[bytes]) -> MissionAdded:
    """Its pictures get new names, so that none can take the place of one that is here."""
    _require_control(viewer)
    stored: dict[str, str] = {}
    try:
        with opened(file) as contents:
            if archive_format.MANIFEST in contents and fmt.MANIFEST not in contents:
                raise Refusal("That is a whole campaign’s archive. Import it from the home page.")
            data = reading.parsed(contents.manifest(fmt.MANIFEST), fmt.MANIFEST)
            wanted = _checked(viewer, data).pictures
            if len(wanted) > fmt.MOST_PICTURES:
                raise Refusal(f"A Mission’s file can show {fmt.MOST_PICTURES} pictures.")
            for name in sorted(wanted.intersection(contents.picture_names)):
                stored[name] = secrets.token_hex(12)
                uploads.restore(viewer.game_id, stored[name], contents.picture(name), called=name)
        mission = _checked(viewer, _with_pictures(data, stored))
        return _add(viewer, mission, missing=sorted(wanted - stored.keys()))
    except BaseException:
        for name in stored.values():
            uploads.path_of(viewer.game_id, name).unlink(missing_ok=True)
        raise


def _require_control(viewer: Viewer) -> None:
    if not viewer.is_control:
        raise NotYours("Only Control can add a Mission.")


def _with_pictures(data: Any, stored: dict[str, str], key: str = "") -> Any:
    """With each picture under its new name. One that is missing is left out."""
    if isinstance(data, dict):
        return {name: _with_pictures(value, stored, name) for name, value in data.items()}
    if isinstance(data, list):
        return [_with_pictures(item, stored, key) for item in data]
    if key == "picture":
        return stored.get(data, "")
    if key in ("text", "secrets"):
        return PICTURE.sub(lambda found: _embedded(found["words"], stored.get(found["name"])), data)
    return data


def _embedded(words: str, name: str | None) -> str:
    return f"![{words}]({name}.webp)" if name else words


def _checked(viewer: Viewer, data: Any) -> fmt.MissionFile:
    """Every text is parsed here, and is then remembered, so that the game need not wait for it."""
    reading.require_format(data, fmt.KIND, fmt.FORMAT, fmt.MANIFEST)
    mission = reading.validated(_FILE, data, fmt.MANIFEST, skills=viewer.settings.skills)
    keys = {encounter.key for encounter in mission.encounters}
    with _at_fault("The brief"):
        read_narration(mission.brief)
    for scene in mission.scenes:
        with _at_fault(f"The Scene {scene.name}"):
            _require_an_encounter(scene.encounter, keys)
            read_narration(scene.opening)
    for page in mission.pages:
        with _at_fault(f"The page {page.title[: limits.TITLE_LENGTH]}"):
            _require_an_encounter(page.encounter, keys)
            limits.require_length(len(page.text) + sum(map(len, page.secrets)), "")
            page.title = limits.name_from(page.title)
            page.aliases = limits.aliases_from(page.aliases)
            page.tags = limits.tags_from(page.tags)
            page.text = limits.text_from(page.text)
            page.secrets = list(filter(None, map(limits.text_from, page.secrets)))
    people = {key_of(page.title) for page in mission.pages if page.kind is PageKind.PERSON}
    for title in _people_placed(mission):
        if key_of(title) not in people:
            raise Refusal(f"An NPC is {title!r}, but the file has no such person’s page.")
    return mission


def _people_placed(mission: fmt.MissionFile) -> list[str]:
    return [npc.person for one in mission.encounters for npc in one.npcs if npc.person]


@contextmanager
def _at_fault(part: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{part}: {refusal.message}") from None


def _require_an_encounter(key: str | None, keys: set[str]) -> None:
    if key and key not in keys:
        raise Refusal(f"The file has no encounter with the key {key!r}.")


def _add(viewer: Viewer, mission: fmt.MissionFile, missing: list[str]) -> MissionAdded:
    bundle = AddBundle(templates=mission.templates, encounters=mission.encounters)
    bundle.read_ahead()
    with transaction.atomic():
        added = [(given, _add_page(viewer, given)) for given in mission.pages]
        people = _pages_of(viewer, _people_placed(mission))
        prepared = _add_bundle(viewer, bundle.model_copy(update={"people": people}))
        with games.revising(viewer.game_id):
            plan = _add_plan(viewer, mission, prepared)
            for given, page in added:
                if page and given.encounter:
                    Page.objects.filter(pk=page.pk).update(prepared=prepared[given.encounter])
    kept = [given.title for given, page in added if page is None]
    return MissionAdded(plan=plan.pk, name=plan.name, kept_pages=kept, missing_pictures=missing)


def _names_in_use(viewer: Viewer, keys: list[str]) -> QuerySet[Name]:
    return Name.objects.filter(game=viewer.game_id, in_notebook=False, former=False, key__in=keys)


def _pages_of(viewer: Viewer, titles: list[str]) -> dict[str, str]:
    """The ids of people's pages by these titles, whether the file brought them or not."""
    names = _names_in_use(viewer, list(map(key_of, titles))).filter(page__kind=PageKind.PERSON)
    ids = dict(names.values_list("key", "page"))
    return {title: str(ids[key_of(title)]) for title in titles if key_of(title) in ids}


def _add_bundle(viewer: Viewer, bundle: AddBundle) -> dict[str | None, str]:
    """Returns the ids of the new encounters, by their keys."""
    if not (bundle.templates or bundle.encounters):
        return {}
    entry = execute(viewer.game_id, viewer.seat, bundle)
    [told] = (told for told in entry.told if told["event"].get("what") == BundleAdded.tag)
    ids = (ref["id"] for ref in told["event"]["facts"]["prepared"])
    return dict(zip((encounter.key for encounter in bundle.encounters), ids, strict=True))


def _add_plan(viewer: Viewer, mission: fmt.MissionFile, prepared: dict[str | None, str]) -> Plan:
    if unstarted(viewer).count() >= MOST_PLANS:
        raise Refusal(f"There can be {MOST_PLANS} plans. Delete one first.")
    texts = mission.model_dump(include={"name", "brief", "notes", "payout"})
    plan = Plan.objects.create(campaign_id=viewer.game_id, **texts)
    for scene in mission.scenes:
        planned = PlannedScene(
            plan=plan,
            name=scene.name,
            opening=scene.opening,
            notes=scene.notes,
            encounter=prepared.get(scene.encounter),
        )
        if scene.alarm:
            planned.alarm = scene.alarm.name
            planned.alarm_segments = scene.alarm.segments
            planned.alarm_note = scene.alarm.note or ""
        planned.save()
    return plan


def _add_page(viewer: Viewer, given: fmt.Page) -> Page | None:
    """It is not added if its title is taken. Any other name that is taken is left out."""
    keys = list(map(key_of, (given.title, *given.aliases)))
    taken = set(_names_in_use(viewer, keys).values_list("key", flat=True))
    if key_of(given.title) in taken:
        return None
    page = writing.new_page(
        viewer.game_id,
        given.title,
        given.kind,
        aliases=[alias for alias in given.aliases if key_of(alias) not in taken],
        tags=barred(given.tags),
        seed=given.face,
        picture=given.picture,
        stats=given.stats and given.stats.model_dump(mode="json"),
    )
    pictures.require_room(viewer.game_id, len(given.pictures))
    for name in given.pictures:
        Picture.objects.get_or_create(game_id=viewer.game_id, name=name)
    writing.create(page, viewer.seat, given.text)
    for secret in given.secrets:
        writing.add_secret(page, viewer.seat, secret)
    return page
