"""Who is told of what. It is part of the command's transaction, so nothing is doubled or lost."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from campaigns.engine import games
from campaigns.engine.models import Entry
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.threads import OOC, Thread
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Member
from notices import discord, mail
from notices.models import Notice, Reach, Reminder, Webhook
from posts.conversation import floor_of
from posts.mentions import mentioned
from rulebook.figures import Operator
from rulebook.pace.waits import Wait, waits
from rulebook.seat import EVERYONE
from rulebook.state import State
from rulebook.talk import Posted

REMIND_WITH_LEFT = 1 / 4


@dataclass
class _Teller:
    game_id: UUID
    state: State

    @cached_property
    def members(self) -> list[Member]:
        return list(Member.objects.filter(campaign=self.game_id).select_related("user"))

    @cached_property
    def webhook(self) -> Webhook | None:
        return Webhook.objects.filter(pk=self.game_id).first()

    def owing(self, wait: Wait) -> list[Member]:
        return [each for each in self.members if wait.is_on(self.state, each.seat)]

    def tell(self, member: Member, text: str, **fields: object) -> None:
        Notice.objects.create(member=member, text=text, at=timezone.now(), **fields)
        mail.expect(member.user, member)

    def of_wait(self, member: Member, wait: Wait, due: datetime | None, text: str) -> None:
        self.tell(member, text, wait=wait.key, due=due, otherwise=wait.otherwise)
        if wait.room >= self.state.readers(wait.scene):
            self.ping(
                member, text if wait.room == EVERYONE and wait.kind in ("turn", "orders") else ""
            )

    def ping(self, member: Member, text: str = "") -> None:
        if self.webhook and (discord_id := Reach.of(member.user_id).discord_id):
            discord.ping(self.webhook, discord_id, text or "The game is waiting on you.")


def _waits_by_key(state: State) -> dict[str, tuple[Wait, datetime | None]]:
    return {wait.key: (wait, timer.due if timer else None) for wait, timer in waits(state)}


def on_recorded(entry: Entry, before: State, after: State) -> None:
    teller = _Teller(entry.game_id, after)
    if teller.webhook:
        discord.announce(teller.webhook, entry)
    old, new = _waits_by_key(before), _waits_by_key(after)
    if over := old.keys() - new.keys():
        Notice.objects.filter(wait__in=over).delete()
        Reminder.objects.filter(wait__in=over).delete()
    told = {entry.person_id}
    for key, (wait, due) in new.items():
        if due != (old[key][1] if key in old else None):
            _set_reminder(entry.game_id, after, key, due)
        for member in teller.owing(wait) if key not in old else ():
            if member.user_id != entry.person_id:
                teller.of_wait(member, wait, due, wait.text)
                told.add(member.user_id)
    if any(each["event"]["type"] == Posted.tag for each in entry.told):
        for member in teller.members:
            if member.user_id not in told:
                _of_post(teller, member, entry)


def _set_reminder(game_id: UUID, state: State, key: str, due: datetime | None) -> None:
    at = due and due - timedelta(hours=state.settings.deadline_hours) * REMIND_WITH_LEFT
    Notice.objects.filter(wait=key).update(due=due)
    Reminder.objects.bulk_create([Reminder(campaign_id=game_id, wait=key)], ignore_conflicts=True)
    Reminder.objects.filter(wait=key, sent=False).update(at=at)


def _names(state: State, member: Member) -> Iterator[str]:
    yield member.user.username
    yield from (each.handle for each in state.all(Operator) if each.is_played_by(member.seat))
    if member.seat.is_control:
        yield "Control"


def _of_post(teller: _Teller, member: Member, entry: Entry) -> None:
    viewer = Viewer(entry.game, member.seat)
    seen = project_entry(entry, viewer)
    if seen is None or seen.post is None:
        return
    names = set(_names(teller.state, member))
    everyone = [name for each in teller.members for name in _names(teller.state, each)]
    if names.intersection(seen.post.whispered_to):
        what = "has a handout for you" if seen.post.picture else "whispers to you"
        teller.tell(member, f"{seen.author} {what}.", entry=entry)
    elif any(names & mentioned(post.text, everyone) for post in seen.posts):
        teller.tell(member, f"{seen.author} mentions you.", entry=entry)
    elif not seen.post.whispered_to and _gives_them_the_floor(viewer, entry):
        unread = Notice.objects.filter(member=member, read=False, entry__scene=entry.scene)
        if not unread.exists():
            teller.tell(
                member, f"{seen.author} has posted, and the Scene is waiting on you.", entry=entry
            )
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


def send_reminders() -> None:
    due_now = Reminder.objects.filter(at__lte=timezone.now())
    for game_id, key in list(due_now.values_list("campaign", "wait")[:100]):
        with games.locked(game_id) as game:
            if not due_now.filter(wait=key).update(at=None, sent=True):
                continue
            teller = _Teller(game_id, games.state_of(game))
            for wait, timer in waits(teller.state):
                if wait.key == key and timer and timer.due > timezone.now():
                    Notice.objects.filter(wait=key).delete()
                    for member in teller.owing(wait):
                        teller.of_wait(member, wait, timer.due, f"Reminder: {wait.text}")
            games.advance(game)
