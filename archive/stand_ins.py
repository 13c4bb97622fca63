"""A player who comes back to an imported campaign takes over from their stand-in."""

from accounts.models import User
from campaigns.engine import roll_ledger, stores
from campaigns.engine.models import Entry, EntryReader, Roll, RollNote, RollReader
from campaigns.models import Campaign
from operators.models import OperatorRow
from posts.models import PostRow
from rulebook.seat import only
from world.models import Deed, Link, Passage, Version, barred


def take_over(campaign: Campaign, stand_in: User, user: User) -> None:
    """Their Operators, posts and notes, and what was private to them. The game must be locked."""
    (old,) = only(stand_in.pk)
    (new,) = only(user.pk)

    def theirs(audience: list[str]) -> list[str]:
        return sorted({new if key == old else key for key in audience})

    OperatorRow.objects.filter(game=campaign.pk, player=stand_in).update(player=user)
    for store in stores.row_stores().values():
        if field := store.export.person:
            for row in store.rows.filter(game=campaign.pk, **{f"data__{field}": stand_in.pk}):
                store.rows.filter(pk=row.pk).update(data=row.data | {field: user.pk})
    entries = Entry.objects.filter(game=campaign.pk, person=stand_in)
    told_to_them = EntryReader.objects.filter(game=campaign.pk, key=old)
    private = [
        entry for entry in entries.iterator() if any(old in told["to"] for told in entry.told)
    ]
    for entry in private:
        retold = [told | {"to": theirs(told["to"])} for told in entry.told]
        Entry.objects.filter(pk=entry.pk).update(told=retold)
        told_to_them.filter(entry=entry).update(key=new)
        PostRow.objects.filter(entry=entry, audience=[old]).update(audience=[new])
        for roll in Roll.objects.filter(entry=entry):
            if old in roll.audience:
                roll_ledger.add_note(entry, roll, RollNote.Kind.SHARED, [new])
    entries.update(person=user)
    RollReader.objects.filter(game=campaign.pk, roller=stand_in).update(roller=user)
    PostRow.objects.filter(game=campaign.pk, author=stand_in).update(author=user)
    Passage.objects.filter(game=campaign.pk, readers=barred([old])).update(readers=barred([new]))
    Version.objects.filter(page__game=campaign.pk, by=stand_in).update(by=user)
    for model in (Link, Deed):
        model._base_manager.filter(game=campaign.pk, key=old).update(key=new)
