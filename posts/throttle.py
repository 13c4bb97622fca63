"""A ceiling on posting that no person reaches, and that a runaway program does."""

from datetime import timedelta

from django.utils import timezone

from campaigns.engine.models import Entry, Game
from rulebook.refusal import Refusal
from rulebook.seat import Seat
from rulebook.table import Command
from rulebook.talk import FreeRoll, Post

MOST_A_MINUTE = 300
_TAGS = (Post.tag, FreeRoll.tag)


def guard(game: Game, seat: Seat, command: Command) -> None:
    """It counts in the log itself, so every process agrees, with Redis or without."""
    if command.tag not in _TAGS:
        return
    recent = Entry.objects.filter(
        game=game,
        number__gt=game.entries - 2 * MOST_A_MINUTE,
        at__gt=timezone.now() - timedelta(minutes=1),
    )
    if recent.filter(person_id=seat.person, command__in=_TAGS).count() >= MOST_A_MINUTE:
        raise Refusal(
            f"You can post {MOST_A_MINUTE} times a minute. Wait a moment, and send it again.",
            field="text",
        )
