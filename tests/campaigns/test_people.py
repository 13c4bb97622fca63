from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign, Invitation
from tests.cast import PASSWORD


def invite(cast, role="player"):
    cast.control.post("invite", role=role, days=1)
    return f"/join/{Invitation.objects.latest('pk').token}/"


def sign_up(client):
    return client.post("/accounts/signup/", {"username": "new", "password1": PASSWORD})


@pytest.mark.parametrize("role", ["player", "spectator", "control"])
def test_an_invitation_admits_in_its_role(cast, role):
    link = invite(cast, role)
    assert cast.outsider.browser.get(link).status_code == 200
    assert cast.outsider.get("table").status_code == 404
    cast.outsider.browser.post(link)
    assert cast.outsider.member.role == role


def test_an_invitation_does_not_change_a_members_role(cast):
    cast.kit.browser.post(invite(cast, "control"))
    assert cast.kit.member.role == "player"


def test_an_invitation_opens_sign_up_and_leads_to_the_table(cast, client):
    client.get(invite(cast))
    assert sign_up(client).url == cast.kit.url("table")
    assert cast.campaign.members.filter(user__username="new").exists()


def test_an_expired_invitation_admits_nobody(cast, time_machine):
    link = invite(cast)
    time_machine.move_to(timezone.now() + timedelta(days=1, seconds=1))
    assert cast.outsider.browser.post(link).status_code == 404


def test_a_revoked_invitation_stops_even_someone_who_had_opened_it(cast, client):
    link = invite(cast)
    client.get(link)
    cast.control.post("revoke_invitation", Invitation.objects.get().pk)
    sign_up(client)
    assert not User.objects.filter(username="new").exists()
    assert cast.outsider.browser.post(link).status_code == 404


def test_links_use_the_public_address_and_are_shown_to_control_alone(cast, settings):
    settings.PUBLIC_URL = "https://table.example.org"
    link = invite(cast)
    assert f"https://table.example.org{link}" in cast.control.get("people").text
    assert link not in cast.kit.everything()


def test_someone_who_leaves_or_is_removed_is_an_outsider_and_their_operator_stays(cast):
    cast.kit.post("leave")
    cast.control.post("remove_member", cast.mox.member.pk)
    assert [cast.kit.get("table").status_code, cast.mox.send("new_day").status_code] == [404, 404]
    assert len(cast.control.table()["operators"]) == 2


def test_a_second_control_runs_the_game_but_cannot_unseat_the_owner(cast):
    cast.control.post("set_role", cast.kit.member.pk, role="control")
    assert cast.kit.send("new_day").status_code == 200
    cast.kit.post("remove_member", cast.control.member.pk)
    cast.kit.post("set_role", cast.control.member.pk, role="player")
    assert cast.control.member.role == "control"
    assert cast.kit.post("delete_campaign", name="Night Shift").status_code == 403


def test_a_removed_control_takes_their_invitations_along(cast):
    cast.control.post("set_role", cast.kit.member.pk, role="control")
    cast.kit.post("invite", role="control", days=30)
    cast.control.post("remove_member", cast.kit.member.pk)
    assert not Invitation.objects.exists()


def test_the_owner_leaves_only_after_handing_over(cast):
    cast.control.post("leave")
    assert "must hand it over first" in cast.control.get("people").text
    cast.control.post("hand_over", cast.kit.member.pk)
    cast.control.post("leave")
    assert (Campaign.objects.get().owner, cast.kit.member.role) == (cast.kit.user, "control")
    assert cast.control.get("table").status_code == 404


def test_deleting_takes_the_campaigns_name(cast):
    cast.control.do("distort", operator=cast.kit.operator, faces=[5])
    assert cast.control.post("delete_campaign", name="Night").status_code == 422
    cast.control.post("delete_campaign", name="Night Shift")
    assert not Campaign.objects.exists()


def test_a_person_can_be_in_many_campaigns_which_share_nothing(cast):
    other = cast.kit.browser.post("/campaigns/new/", {"name": "Day Shift"}).url.removesuffix(
        "people/"
    )
    home = cast.kit.browser.get("/").text
    assert "Night Shift" in home
    assert "Day Shift" in home
    assert cast.kit.browser.get(f"{other}operators/{cast.mox.operator}/").status_code == 404
    hit = {"type": "damage", "operator": cast.mox.operator, "amount": 1}
    assert cast.kit.browser.post(f"{other}commands/", hit).status_code == 422
    assert cast.kit.browser.post(f"{other}people/{cast.mox.member.pk}/remove/").status_code == 404
