"""Who is told of what, after each command."""

from django.db.models import Q

from campaigns.engine.models import Entry
from notices import discord
from notices.models import Notice
from notices.of_posts import drop_calls_to_post, tell_of_posts
from notices.of_waits import tell_of_waits
from notices.teller import Teller
from rulebook.figures import Operator
from rulebook.state import Scene, State


def on_recorded(entry: Entry, before: State, after: State) -> None:
    teller = Teller(entry.game_id, after)
    if teller.webhook:
        discord.announce(teller.webhook, entry)
    _tell_of_falls(teller, entry, before)
    drop_calls_to_post([each.id for each in before.all(Scene) if each.id not in after.entities])
    awaited = tell_of_waits(teller, entry, before)
    tell_of_posts(teller, entry, awaited)


def _fall(operator: Operator) -> str:
    return "" if operator.conscious else f"{operator.handle} is {operator.plight}."


def _tell_of_falls(teller: Teller, entry: Entry, before: State) -> None:
    """Nothing waits on the fallen, so their player would otherwise hear no more."""
    for operator in teller.state.all(Operator):
        was = before.find(Operator, operator.id)
        if was is None or _fall(was) == (text := _fall(operator)):
            continue
        earlier = Notice.objects.filter(kind=Notice.Kind.FALL, about=operator.id)
        if not text and earlier.filter(Q(read=True) | Q(mailed=True)).exists():
            text = f"{operator.handle} is back on their feet."
        earlier.delete()
        for member in teller.members if text else ():
            if operator.is_played_by(member.seat) and member.user_id != entry.person_id:
                teller.tell(member, Notice.Kind.FALL, text, about=operator.id, entry=entry)
