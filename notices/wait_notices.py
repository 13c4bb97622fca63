"""Notices of what the game waits for: at the start, as the deadline nears, and once it passes."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.engine import games
from campaigns.engine.models import Entry
from campaigns.engine.undo import Undo
from notices.models import Notice, Reminder
from notices.notifier import Notifier
from rulebook.pace.deadlines import later_by, time_between
from rulebook.pace.rounds import RunRound
from rulebook.pace.waits import Wait, waits
from rulebook.state import State

REMIND_WITH_LEFT = 1 / 4


def _by_key(state: State) -> dict[str, tuple[Wait, datetime | None]]:
    return {wait.key: (wait, timer.due if timer else None) for wait, timer in waits(state)}


def _notices(*keys: str, kind: Notice.Kind = Notice.Kind.WAIT) -> QuerySet[Notice]:
    return Notice.objects.filter(kind=kind, about__in=keys)


def tell_of_waits(notifier: Notifier, entry: Entry, before: State) -> set[int]:
    """Returns who was told that the game waits on them."""
    old = _by_key(before)
    new = _by_key(notifier.state)
    told = set()
    if over := [key for key in old if key not in new]:
        _notices(*over).delete()
        Reminder.objects.filter(wait__in=over).delete()
    for wait, due in map(old.__getitem__, over):
        if wait.operator and due and due <= entry.at and entry.person_id is None:
            for member in notifier.owing(wait):
                text = f"Missed: “{wait.text}” Instead: {wait.otherwise}."
                notifier.tell(member, Notice.Kind.MISSED, text, about=wait.key, entry=entry)
    if entry.command == Undo.tag:
        _notices(*new, kind=Notice.Kind.MISSED).delete()
    report = entry if entry.command == RunRound.tag else None
    for key, (wait, due) in new.items():
        was, was_due = old.get(key, (None, None))
        if due != was_due:
            _set_reminder(notifier, key, due, entry.at)
        if was and (due, wait.otherwise) != (was_due, was.otherwise):
            _notices(key).update(due=due, otherwise=wait.otherwise)
        # After a pause or a stall the wait is the same, but its deadline is news.
        if was and not (due and was_due is None):
            continue
        for member in notifier.owing(wait):
            if member.user_id != entry.person_id:
                if was:
                    _notices(key).filter(member=member).delete()
                text = f"The clock is running. {wait.text}" if was else wait.text
                notifier.of_wait(member, wait, due, text, report)
                told.add(member.user_id)
    return told


def _set_reminder(notifier: Notifier, key: str, due: datetime | None, now: datetime) -> None:
    """One that was sent is sent again only if the wait has since been given more time."""
    settings = notifier.state.settings
    reminder = Reminder.objects.filter(wait=key)
    blank = Reminder(campaign_id=notifier.game_id, wait=key)
    Reminder.objects.bulk_create([blank], ignore_conflicts=True)
    last_part = timedelta(hours=settings.deadline_hours) * REMIND_WITH_LEFT
    if due and (spare := time_between(now, due, settings) - last_part) > timedelta(0):
        reminder.update(at=later_by(spare, now, settings), sent=False)
    else:
        reminder.filter(sent=False).update(at=due and now)


def send_reminders() -> None:
    due_now = Reminder.objects.filter(at__lte=timezone.now())
    for game_id, key in list(due_now.values_list("campaign", "wait")[:100]):
        with games.locked(game_id) as game:
            if not due_now.filter(wait=key).update(at=None, sent=True):
                continue
            notifier = Notifier(game_id, games.state_of(game))
            for wait, timer in waits(notifier.state):
                if wait.key == key and timer and timer.due > timezone.now():
                    _notices(key).delete()
                    for member in notifier.owing(wait):
                        notifier.of_wait(member, wait, timer.due, f"Reminder: {wait.text}")
            games.advance(game)
