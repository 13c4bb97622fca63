"""Notices of posts: whispers, mentions, and a Scene that is waiting for an answer."""

from collections.abc import Iterator

from django.db.models import Q

from campaigns.engine.models import Entry
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.threads import OOC, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from notices.models import Notice
from notices.teller import Teller
from posts.conversation import floor_of
from posts.mentions import mentioned
from rulebook.figures import Operator
from rulebook.pace.rounds import RunRound
from rulebook.seat import EVERYONE
from rulebook.state import State
from rulebook.talk import Posted


def drop_calls_to_post(ended_scenes: list[str]) -> None:
    if ended_scenes:
        Notice.objects.filter(kind=Notice.Kind.CALL, entry__scene__in=ended_scenes).delete()


def tell_of_posts(teller: Teller, entry: Entry, awaited: set[int]) -> None:
    """The `awaited` have just been told of their turn, which covers the post that gave it.

    It does not cover a mention somewhere in a round's report.
    """
    if any(each["event"]["type"] == Posted.tag for each in entry.told):
        for member in teller.members:
            covered = member.user_id in awaited and entry.command != RunRound.tag
            if not covered and member.user_id != entry.person_id:
                _of_post(teller, member, entry)


def _names(state: State, member: Member) -> Iterator[str]:
    yield member.user.username
    yield from (each.handle for each in state.all(Operator) if each.is_played_by(member.seat))
    if member.seat.is_control:
        yield "Control"


def _of_post(teller: Teller, member: Member, entry: Entry) -> None:
    viewer = Viewer(entry.game, member.seat)
    seen = project_entry(entry, viewer)
    if seen is None or seen.post is None:
        return
    names = set(_names(teller.state, member))
    everyone = [name for each in teller.members for name in _names(teller.state, each)]
    if names.intersection(seen.post.whispered_to):
        what = "has a handout for you" if seen.post.picture else "whispers to you"
        teller.tell(member, Notice.Kind.POST, f"{seen.author} {what}.", entry=entry)
    elif any(names & mentioned(post.text, everyone) for post in seen.posts):
        teller.tell(member, Notice.Kind.POST, f"{seen.author} mentions you.", entry=entry)
    elif not seen.post.whispered_to and _gives_them_the_floor(viewer, entry):
        unread = Notice.objects.filter(member=member, read=False, entry__scene=entry.scene)
        if not any(each.is_of_a_post for each in unread):
            text = f"{seen.author} has posted, and the Scene is waiting on you."
            teller.tell(member, Notice.Kind.CALL, text, entry=entry)
            if any(each["to"] == sorted(EVERYONE) for each in entry.told):
                teller.ping(member)


def _gives_them_the_floor(viewer: Viewer, entry: Entry) -> bool:
    """Control's post gives it to the cast, even a hallucination. The last answer returns it."""
    table = viewer.table
    if (scene := table.scene(str(entry.scene))) is None or table.fight_in(scene.id):
        return False
    if viewer.is_control:
        floor = floor_of(table, scene)
        return floor is not None and not floor.operators
    cast = (each for each in table.operators if each.mine and each.scene == scene.id)
    return entry.role == "control" and any(each.conscious and not each.away for each in cast)


def on_read(member: Member, thread: Thread, number: int) -> None:
    in_thread = Q(entry__scene=thread.scene) if thread.scene else Q(entry__ooc=thread.key == OOC)
    Notice.objects.filter(in_thread, member=member, read=False, entry__number__lte=number).update(
        read=True
    )
