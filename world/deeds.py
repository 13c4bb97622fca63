"""Writing down what each command means for pages, for just those who were told of it."""

from collections.abc import Iterable, Iterator
from uuid import UUID

from campaigns.engine.models import Entry
from campaigns.engine.undo import Undo
from combat.models import NpcRow
from rulebook.board.encounter import encounter_of
from rulebook.combat.people import StatBlockTaken
from rulebook.events import Fact
from rulebook.figures import Figure, Npc, Operator
from rulebook.harm import Died
from rulebook.refs import names
from rulebook.seat import CONTROL, EVERYONE, Audience, fewest_keys
from rulebook.secrecy import witnesses
from rulebook.state import Scene, State
from rulebook.talk import Posted
from rulebook.world.cast import NpcKept, profile_of
from rulebook.world.places import PlaceEntered
from rulebook.world.reveals import PageHidden, PageRevealed
from rulebook.world.standing import StandingChanged
from world import readers
from world.access import pages_in
from world.models import Deed

Kind = Deed.Kind
_FACTS = {
    kind.tag
    for kind in (
        Died,
        NpcKept,
        PageHidden,
        PageRevealed,
        PlaceEntered,
        StandingChanged,
        StatBlockTaken,
    )
}


def _deeds(
    entry: Entry, page_id: str | None, kind: Kind, audience: Iterable[str], **fields: object
) -> list[Deed]:
    place = {"game_id": entry.game_id, "entry": entry, "number": entry.number, "at": entry.at}
    page = UUID(page_id) if page_id else None
    return [
        Deed(page_id=page, kind=kind, key=key, **place, **fields) for key in fewest_keys(audience)
    ]


def _where(state: State, scene_id: str | None) -> str:
    scene = state.find(Scene, scene_id)
    return f"{state.mission.name}, {scene.title}" if scene and state.mission else ""


def _speech(entry: Entry, page_id: str) -> list[Deed]:
    """Words from hiding are not known to be theirs."""
    posts = [told for told in entry.told if told["event"]["type"] == Posted.tag]
    audience = {key for told in posts if not told["event"].get("deleted") for key in told["to"]}
    return _deeds(entry, page_id, Kind.SPEECH, CONTROL if audience and entry.cover else audience)


def _page_of_the_speaker(entry: Entry, before: State, after: State) -> str | None:
    speaker_id = str(entry.speaker_id) if entry.speaker_id else None
    speaker = after.find(Figure, speaker_id) or before.find(Figure, speaker_id)
    if speaker is None:
        return speaker_id
    return speaker.page if isinstance(speaker, Npc) else None


def _presence(state: State, npc: Npc | None) -> set[tuple[Kind, str, Audience]]:
    """Their Scene and their fight, each with who sees them in it."""
    if npc is None or not (npc.page and npc.scene):
        return set()
    seen_by = witnesses(state, npc)
    fight = encounter_of(state, npc.id)
    return {(Kind.SCENE, npc.scene, seen_by), *([(Kind.FIGHT, fight.id, seen_by)] if fight else [])}


def _appearances(entry: Entry, before: State, after: State) -> Iterator[Deed]:
    for npc in after.all(Npc):
        if npc.page:
            new = _presence(after, npc) - _presence(before, before.find(Npc, npc.id))
            for kind, about, audience in sorted(new, reverse=True):
                where = _where(after, npc.scene)
                yield from _deeds(entry, npc.page, kind, audience, about=about, text=where)


def _death(entry: Entry, died: Died, to: list[str], before: State, after: State) -> list[Deed]:
    figure = before.find(Figure, died.who.id) or after.find(Figure, died.who.id)
    if isinstance(figure, Operator):
        return _deeds(entry, None, Kind.DEATH, to, about=figure.id, text=figure.handle)
    if isinstance(figure, Npc) and figure.page:
        return _deeds(entry, figure.page, Kind.DEATH, to, text=_where(before, figure.scene))
    return []


def _take_the_stat_block(entry: Entry, npc: Npc, page_id: str) -> None:
    stats = profile_of(npc).model_dump(mode="json")
    pages_in(entry.game_id).filter(pk=page_id, stats__isnull=True).update(stats=stats)


def _keep(entry: Entry, npc: Npc, page_id: str) -> Iterator[Deed]:
    """The page takes the NPC's stat block, and all that it has said so far."""
    _take_the_stat_block(entry, npc, page_id)
    began = NpcRow.objects.values_list("began__number", flat=True).get(pk=npc.id)
    said = Entry.objects.filter(game=entry.game_id, number__gte=began, speaker_id=npc.id)
    known = Deed.objects.filter(page=UUID(page_id), kind=Kind.SPEECH).values("entry")
    for earlier in said.exclude(pk__in=known):
        yield from _speech(earlier, page_id)


def _of_facts(entry: Entry, before: State, after: State) -> Iterator[Deed]:
    for told in entry.told:
        facts = told["event"].get("facts")
        to = told["to"]
        match Fact.load(facts) if facts and facts["type"] in _FACTS else None:
            case Died() as died:
                yield from _death(entry, died, to, before, after)
            case NpcKept(who=who, page=page):
                yield from _keep(entry, after.get(Npc, who.id), page.id)
            case StatBlockTaken(who=who, page=page):
                _take_the_stat_block(entry, after.get(Npc, who.id), page.id)
            case PageRevealed(page=page, secret=secret, to=operators):
                whom = names(operators) or "the squad"
                yield from _deeds(entry, page.id, Kind.REVEAL, to, about=secret, text=whom)
            case PageHidden(page=page, secret=secret):
                yield from _deeds(entry, page.id, Kind.HIDE, to, about=secret)
            case PlaceEntered(page=page, scene=scene):
                where = _where(after, scene.id)
                yield from _deeds(entry, page.id, Kind.SCENE, to, about=scene.id, text=where)
            case StandingChanged(page=page, by=by, reason=reason, in_secret=in_secret):
                # It is for whoever can read the page, then or later.
                knowing = CONTROL if in_secret else EVERYONE
                yield from _deeds(entry, page.id, Kind.STANDING, knowing, amount=by, text=reason)


def record(entry: Entry, before: State, after: State) -> None:
    deeds = list(_of_facts(entry, before, after))
    if entry.command != Undo.tag:
        deeds += _appearances(entry, before, after)
    if page_id := _page_of_the_speaker(entry, before, after):
        deeds += _speech(entry, page_id)
    if not deeds:
        return
    pages = pages_in(entry.game_id).filter(pk__in={deed.page_id for deed in deeds})
    existing = {None, *pages.values_list("pk", flat=True)}  # An NPC outlasts a deleted page.
    Deed.objects.bulk_create(deed for deed in deeds if deed.page_id in existing)
    pages.update(used_at=entry.at)
    readers.follow(entry.game, deeds)


def forget_deleted_speech(entry: Entry) -> None:
    posts = (told["event"] for told in entry.told if told["event"]["type"] == Posted.tag)
    if all(post.get("deleted") for post in posts):
        Deed.objects.filter(entry=entry, kind=Kind.SPEECH).delete()


def take_back(undo: Entry, entries: list[int]) -> None:
    """An undo leaves posts in the story, and so what was said stays."""
    undone = Deed.objects.filter(entry__in=entries).exclude(kind=Kind.SPEECH)
    deeds = list(undone)
    undone.delete()
    readers.follow(undo.game, deeds)
