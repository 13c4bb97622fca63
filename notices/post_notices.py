"""Notices of posts: whispers, mentions, and a Scene that is waiting for an answer."""

from django.db.models import Q

from campaigns.engine.models import Entry
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.threads import OOC, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from notices.models import Notice
from notices.notifier import Notifier
from posts.conversation import able_to_post, floors
from posts.mentions import Names
from rulebook.pace.rounds import RunRound
from rulebook.seat import CLOCK, EVERYONE, Role
from rulebook.state import State
from rulebook.talk import Posted


def drop_calls_to_post(ended_scenes: list[str]) -> None:
    if ended_scenes:
        Notice.objects.filter(kind=Notice.Kind.CALL, entry__scene__in=ended_scenes).delete()


def tell_of_posts(notifier: Notifier, entry: Entry, awaited: set[int]) -> None:
    """The `awaited` have just been told of their turn, which covers the post that gave it.

    It does not cover a mention somewhere in a round's report.
    """
    if not any(told["event"]["type"] == Posted.tag for told in entry.told):
        return
    names = Names(notifier.members, notifier.state)
    called = _given_the_floor(notifier, entry)
    for member in notifier.members:
        covered = member.user_id in awaited and entry.command != RunRound.tag
        if not covered and member.user_id != entry.person_id:
            _of_post(notifier, member, entry, names, has_the_floor=member.user_id in called)


def on_edited(entry: Entry, state: State, place: int, newly_mentioned: set[int]) -> None:
    notifier = Notifier(entry.game_id, state)
    for member in notifier.members:
        if member.user_id in newly_mentioned:
            seen = project_entry(entry, Viewer(entry.game, member.seat))
            if seen and seen.post_at(place):
                notifier.tell(member, Notice.Kind.POST, f"{seen.author} mentions you.", entry=entry)


def _of_post(
    notifier: Notifier, member: Member, entry: Entry, names: Names, *, has_the_floor: bool
) -> None:
    seen = project_entry(entry, Viewer(entry.game, member.seat))
    if seen is None or seen.post is None:
        return
    mentions = [name for post in seen.posts for name in post.mentions or ()]
    if member.user_id in names.meant_by(seen.post.whispered_to):
        what = "has a handout for you" if seen.post.picture else "whispers to you"
        notifier.tell(member, Notice.Kind.POST, f"{seen.author} {what}.", entry=entry)
    elif member.user_id in names.meant_by(mentions):
        notifier.tell(member, Notice.Kind.POST, f"{seen.author} mentions you.", entry=entry)
    elif has_the_floor and not seen.post.whispered_to:
        text = f"{seen.author} has posted, and the Scene is waiting on you."
        notifier.tell(member, Notice.Kind.CALL, text, entry=entry)
        if any(told["to"] == sorted(EVERYONE) for told in entry.told):
            notifier.ping(member)


def _given_the_floor(notifier: Notifier, entry: Entry) -> set[int]:
    """Those whom a post calls on, less those who have yet to read an earlier notice of a post.

    Control's post gives the floor to the cast, even a hallucination. The last answer returns it.
    """
    if entry.ooc:
        return set()
    viewer = Viewer(entry.game, CLOCK)
    table = viewer.table
    scenes = [
        scene
        for scene in table.scenes
        if (entry.scene is None or scene.id == str(entry.scene)) and not table.fight_in(scene.id)
    ]
    controls = {member.user_id for member in notifier.members if member.seat.is_control}
    called: set[int] = set()
    if entry.role == Role.CONTROL:
        cast = [operator for scene in scenes for operator in able_to_post(table, scene)]
        called = {operator.player for operator in cast if operator.player} - controls
        called &= {member.user_id for member in notifier.members if member.seat.plays}
    if scenes and controls - {entry.person_id}:
        by_scene = floors(viewer)
        waiting = [by_scene.get(scene.id) for scene in scenes]
        if any(floor and not floor.operators for floor in waiting):
            called |= controls
    unread = Notice.objects.filter(
        member__campaign=entry.game_id,
        member__user__in=called,
        kind__in=(Notice.Kind.POST, Notice.Kind.CALL),
        read=False,
        entry__scene=entry.scene,
    )
    return called - set(unread.values_list("member__user", flat=True))


def on_read(member: Member, thread: Thread, number: int) -> None:
    in_thread = Q(entry__scene=thread.scene) if thread.scene else Q(entry__ooc=thread.key == OOC)
    Notice.objects.filter(in_thread, member=member, read=False, entry__number__lte=number).update(
        read=True
    )
