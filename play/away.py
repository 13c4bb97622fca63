"""Days away for all of a person's campaigns at once."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from accounts.guards import signed_in
from accounts.models import User
from campaigns.engine.commands import execute
from campaigns.engine.projection.figures import OperatorView
from campaigns.models import Member
from operators.fields.away import AwayFields
from play import inbox
from rulebook.pace.arrangements import SetAway
from rulebook.refusal import Refusal


def _playing(seats: list[inbox.Seated]) -> list[tuple[Member, OperatorView]]:
    """One Operator stands for all that they have in a campaign."""
    return [
        (seated.member, seated.table.own_operators[-1])
        for seated in seats
        if seated.member.seat.plays and seated.table.own_operators
    ]


class EverywhereForm(AwayFields):
    def __init__(
        self, user: User, seats: list[inbox.Seated], data: QueryDict | None = None
    ) -> None:
        super().__init__(data)
        self._user = user
        self.playing = _playing(seats)
        away = (operator for _, operator in self.playing if operator.away_until)
        if operator := next(away, None):
            self.initial = self.days_of(operator)

    @property
    def own_zone(self) -> str:
        return self._user.time_zone

    def save(self) -> None:
        """A campaign that refuses is named, and the others are set all the same."""
        for member, operator in self.playing:
            command = SetAway(operator=operator.id, **self.absence())
            try:
                if command.until or operator.away_until:
                    execute(member.campaign_id, member.seat, command)
            except Refusal as refusal:
                self.add_error(None, f"{member.campaign.name}: {refusal.message}")


@signed_in
def days_away(request: HttpRequest, user: User) -> HttpResponse:
    form = EverywhereForm(user, inbox.seats_of(user), request.POST or None)
    if form.is_valid():
        form.save()
    if not form.is_valid():
        return render(request, "play/away.html", {"form": form})
    last = form.cleaned_data["last"]
    messages.success(
        request, f"Your last day away is {last:%A %d %B}." if last else "Welcome back."
    )
    return redirect("home")
