"""A player who comes back to an imported campaign takes over from their stand-in."""

from accounts.models import User
from campaigns.engine.models import Entry, Roll, RollNote
from campaigns.models import Campaign
from operators.models import OperatorRow, RecruitRow
from posts.models import PostRow
from rulebook.seat import only


def take_over(campaign: Campaign, stand_in: User, user: User) -> None:
    """Their Operators, their posts and what was private to them. The game must be locked."""
    (old,), (new,) = only(stand_in.pk), only(user.pk)

    def theirs(audience: list[str]) -> list[str]:
        return sorted({new if key == old else key for key in audience})

    OperatorRow.objects.filter(game=campaign.pk, player=stand_in).update(player=user)
    for recruit in RecruitRow.objects.filter(game=campaign.pk, data__player=stand_in.pk):
        RecruitRow.objects.filter(pk=recruit.pk).update(data=recruit.data | {"player": user.pk})
    entries = Entry.objects.filter(game=campaign.pk, person=stand_in)
    private = [
        each
        for each in entries.only("told").iterator()
        if any(old in told["to"] for told in each.told)
    ]
    for entry in private:
        told = [each | {"to": theirs(each["to"])} for each in entry.told]
        Entry.objects.filter(pk=entry.pk).update(told=told)
        for post in PostRow.objects.filter(entry=entry):
            PostRow.objects.filter(pk=post.pk).update(audience=theirs(post.audience))
        RollNote.objects.bulk_create(
            RollNote(
                game_id=campaign.pk,
                entry=entry,
                roll=roll,
                kind=RollNote.Kind.SHARED,
                audience=[new],
            )
            for roll in Roll.objects.filter(entry=entry)
            if old in roll.audience
        )
    entries.update(person=user)
    PostRow.objects.filter(game=campaign.pk, author=stand_in).update(author=user)
