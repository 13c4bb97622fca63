"""Who is told of what, after each command."""

from campaigns.engine.models import Entry
from notices import discord
from notices.models import Notice
from notices.of_posts import tell_of_posts
from notices.of_waits import tell_of_waits
from notices.teller import Teller
from rulebook.figures import Operator
from rulebook.state import State


def on_recorded(entry: Entry, before: State, after: State) -> None:
    teller = Teller(entry.game_id, after)
    if teller.webhook:
        discord.announce(teller.webhook, entry)
    _tell_of_falls(teller, entry, before)
    tell_of_posts(teller, entry, tell_of_waits(teller, entry, before))


def _fall(operator: Operator) -> str:
    return "" if operator.conscious else f"{operator.handle} is {operator.plight}."


def _tell_of_falls(teller: Teller, entry: Entry, before: State) -> None:
    """Nothing waits on the fallen, so their player would otherwise hear no more."""
    for operator in teller.state.all(Operator):
        was, key = before.find(Operator, operator.id), f"fallen:{operator.id}"
        if was is None or _fall(was) == (text := _fall(operator)):
            continue
        Notice.objects.filter(wait=key).delete()
        for member in teller.members if text else ():
            if operator.is_played_by(member.seat) and member.user_id != entry.person_id:
                teller.tell(member, text, wait=key, entry=entry)
