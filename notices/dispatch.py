"""Who is told of what, after each command."""

from django.db.models import Q

from campaigns.engine.models import Entry
from notices import discord
from notices.models import Notice
from notices.notifier import Notifier
from notices.post_notices import drop_calls_to_post, tell_of_posts
from notices.wait_notices import tell_of_waits
from rulebook.calendar.projects import ProjectFinished
from rulebook.events import Event
from rulebook.figures import Operator
from rulebook.seat import EVERYONE, reads
from rulebook.state import Scene, State
from rulebook.world.reveals import PageRevealed, RevealPage


def on_recorded(entry: Entry, before: State, after: State) -> None:
    notifier = Notifier(entry.game_id, after)
    if notifier.webhook:
        discord.announce(notifier.webhook, entry)
    _tell_of_falls(notifier, entry, before)
    _tell_of_a_reveal(notifier, entry)
    _tell_of_finished_projects(notifier, entry)
    drop_calls_to_post([scene.id for scene in before.all(Scene) if scene.id not in after.entities])
    awaited = tell_of_waits(notifier, entry, before)
    tell_of_posts(notifier, entry, awaited)


def _fall(operator: Operator) -> str:
    return "" if operator.conscious else f"{operator.handle} is {operator.plight}."


def _tell_of_falls(notifier: Notifier, entry: Entry, before: State) -> None:
    """Nothing waits on the fallen, so their player would otherwise hear no more."""
    for operator in notifier.state.all(Operator):
        was = before.find(Operator, operator.id)
        if was is None or _fall(was) == (text := _fall(operator)):
            continue
        earlier = Notice.objects.filter(kind=Notice.Kind.FALL, about=operator.id)
        if not text and earlier.filter(Q(read=True) | Q(mailed=True)).exists():
            text = f"{operator.handle} is back on their feet."
        earlier.delete()
        for member in notifier.members if text else ():
            if operator.is_played_by(member.seat) and member.user_id != entry.person_id:
                notifier.tell(member, Notice.Kind.FALL, text, about=operator.id, entry=entry)


def _tell_of_a_reveal(notifier: Notifier, entry: Entry) -> None:
    """Only of one that is for some Operators alone, which is as personal as a whisper."""
    if entry.command != RevealPage.tag:
        return
    told = next(told for told in entry.told if told["event"].get("what") == PageRevealed.tag)
    if reads(EVERYONE, told["to"]):
        return
    for member in notifier.members:
        if not member.seat.is_control and reads(notifier.state.keys_of(member.seat), told["to"]):
            notifier.tell(
                member, Notice.Kind.POST, Event.load(told["event"]).line().text, entry=entry
            )


def _tell_of_finished_projects(notifier: Notifier, entry: Entry) -> None:
    for told in entry.told:
        if told["event"].get("what") == ProjectFinished.tag:
            operator = notifier.state.get(Operator, told["event"]["subject"])
            text = f"{operator.handle} has finished a project: {told['event']['facts']['project']}."
            for member in notifier.members:
                if operator.is_played_by(member.seat) and member.user_id != entry.person_id:
                    notifier.tell(member, Notice.Kind.PROJECT, text, entry=entry)


def on_undone(undo: Entry, entries: list[int]) -> None:
    no_longer_so = Q(entry__command=RevealPage.tag) | Q(kind=Notice.Kind.PROJECT)
    Notice.objects.filter(no_longer_so, entry__in=entries).delete()
