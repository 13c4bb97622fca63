from datetime import UTC, datetime

from django.urls import reverse

from accounts.models import User
from campaigns import membership
from rulebook.seat import Role


def absences(person, campaigns):
    found = []
    for person.campaign in campaigns:
        mine = next(one for one in person.table()["operators"] if one["mine"])
        found.append(mine["away_until"] and datetime.fromisoformat(mine["away_until"]))
    return found


def test_days_away_are_set_for_every_campaign_in_the_persons_own_zone(clock, cast):
    kit = cast.kit
    User.objects.filter(pk=kit.user.pk).update(time_zone="Asia/Tokyo")
    kit.campaign = membership.found("Day Shift", cast.control.user)
    membership.admit(kit.campaign, kit.user, Role.PLAYER)
    kit.recruit("Kat")
    membership.admit(membership.found("Only watched", cast.control.user), kit.user, Role.SPECTATOR)
    both = [cast.campaign, kit.campaign]

    kit.browser.post(reverse("days_away"), {"first": "2030-01-10", "last": "2030-01-12"})
    assert absences(kit, both) == [datetime(2030, 1, 12, 15, tzinfo=UTC)] * 2
    assert "Days away: until 12 Jan" in kit.browser.get("/").text

    kit.browser.post(reverse("days_away"), {"first": "", "last": ""})
    assert absences(kit, both) == [None, None]


def test_days_that_are_refused_stay_as_typed(clock, cast):
    page = cast.kit.browser.post(
        reverse("days_away"), {"first": "2030-01-10", "last": "2030-01-09"}
    )
    assert "before the first" in page.text
    assert 'value="2030-01-10"' in page.text
    assert absences(cast.kit, [cast.campaign]) == [None]
