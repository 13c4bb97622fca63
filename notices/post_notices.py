"""Notices of posts: whispers, mentions, and a Scene that is waiting for an answer."""

from django.db.models import Q

from campaigns.engine.models import Entry
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.threads import OOC, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from notices.models import Notice
from notices.notifier import Notifier
from posts.conversation import floor_of
from posts.mentions import Names
from rulebook.pace.rounds import RunRound
from rulebook.seat import EVERYONE
from rulebook.state import State
from rulebook.talk import Posted


def drop_calls_to_post(ended_scenes: list[str]) -> None:
    if ended_scenes:
        Notice.objects.filter(kind=Notice.Kind.CALL, entry__scene__in=ended_scenes).delete()


def tell_of_posts(notifier: Notifier, entry: Entry, awaited: set[int]) -> None:
    """The `awaited` have just been told of their turn, which covers the post that gave it.

    It does not cover a mention somewhere in a round's report.
    """
    if any(each["event"]["type"] == Posted.tag for each in entry.told):
        names = Names(notifier.members, notifier.state)
        for member in notifier.members:
            covered = member.user_id in awaited and entry.command != RunRound.tag
            if not covered and member.user_id != entry.person_id:
                _of_post(notifier, member, entry, names)


def on_edited(entry: Entry, state: State, place: int, newly_mentioned: set[int]) -> None:
    notifier = Notifier(entry.game_id, state)
    for member in notifier.members:
        if member.user_id in newly_mentioned:
            seen = project_entry(entry, Viewer(entry.game, member.seat))
            if seen and seen.post_at(place):
                notifier.tell(member, Notice.Kind.POST, f"{seen.author} mentions you.", entry=entry)


def _of_post(notifier: Notifier, member: Member, entry: Entry, names: Names) -> None:
    viewer = Viewer(entry.game, member.seat)
    seen = project_entry(entry, viewer)
    if seen is None or seen.post is None:
        return
    mentions = [name for post in seen.posts for name in post.mentions or ()]
    if member.user_id in names.meant_by(seen.post.whispered_to):
        what = "has a handout for you" if seen.post.picture else "whispers to you"
        notifier.tell(member, Notice.Kind.POST, f"{seen.author} {what}.", entry=entry)
    elif member.user_id in names.meant_by(mentions):
        notifier.tell(member, Notice.Kind.POST, f"{seen.author} mentions you.", entry=entry)
    elif not seen.post.whispered_to and _gives_them_the_floor(viewer, entry):
        unread = Notice.objects.filter(member=member, read=False, entry__scene=entry.scene)
        if not any(each.is_of_a_post for each in unread):
            text = f"{seen.author} has posted, and the Scene is waiting on you."
            notifier.tell(member, Notice.Kind.CALL, text, entry=entry)
            if any(each["to"] == sorted(EVERYONE) for each in entry.told):
                notifier.ping(member)


def _gives_them_the_floor(viewer: Viewer, entry: Entry) -> bool:
    """Control's post gives it to the cast, even a hallucination. The last answer returns it."""
    table = viewer.table
    scenes = [
        scene
        for scene in table.scenes
        if (entry.scene is None or scene.id == str(entry.scene)) and not table.fight_in(scene.id)
    ]
    if entry.ooc:
        return False
    if viewer.is_control:
        floors = [floor_of(table, scene) for scene in scenes]
        return any(floor and not floor.operators for floor in floors)
    cast = [each for each in table.operators if any(each.scene == scene.id for scene in scenes)]
    able = (operator for operator in cast if operator.conscious and not operator.away)
    return entry.role == "control" and any(operator.mine for operator in able)


def on_read(member: Member, thread: Thread, number: int) -> None:
    in_thread = Q(entry__scene=thread.scene) if thread.scene else Q(entry__ooc=thread.key == OOC)
    Notice.objects.filter(in_thread, member=member, read=False, entry__number__lte=number).update(
        read=True
    )
