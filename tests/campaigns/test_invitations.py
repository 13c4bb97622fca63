"""An invitation that is opened before signing in."""

import re
from html import unescape

import pytest

from accounts.models import User
from campaigns.models import Invitation
from tests.accounts.test_accounts import follow_reset
from tests.campaigns.test_people import invite
from tests.cast import PASSWORD


def tap(client, page, label):
    return client.get(unescape(re.search(rf'href="([^"]+)">{label}', page.text)[1]))


def sign_in(client, name, page=None):
    hidden = re.findall(r'name="(next)" value="([^"]+)"', page.text) if page else []
    fields = {"login": name, "password": PASSWORD, **dict(hidden)}
    return client.post("/accounts/login/", fields, follow=True)


def is_member(cast, name):
    return cast.campaign.members.filter(user__username=name).exists()


@pytest.mark.parametrize("taps", [["Make an account and join", "I have one"], ["Sign in"]])
def test_signing_in_joins_and_leads_to_the_table(cast, client, taps):
    page = client.get(invite(cast))
    for label in taps:
        page = tap(client, page, label)
    assert sign_in(client, "stranger", page).request["PATH_INFO"] == cast.kit.url("table")
    assert cast.outsider.member.role == "player"


def test_so_does_resetting_a_forgotten_password(cast, client):
    User.objects.filter(pk=cast.control.user.pk).update(is_superuser=True)
    page = cast.control.browser.post("/site/", {"make_link": "", "person": cast.outsider.user.pk})
    client.get(invite(cast))
    follow_reset(re.search(r'value="(http[^"]+)"', page.text)[1], client)
    assert is_member(cast, "stranger")


def test_signing_in_to_reach_another_page_joins_nothing(cast, client):
    client.get(invite(cast))
    page = sign_in(client, "stranger", client.get("/notices/", follow=True))
    assert (page.request["PATH_INFO"], is_member(cast, "stranger")) == ("/notices/", False)


def test_an_invitation_that_was_revoked_meanwhile_says_so(cast, client):
    client.get(invite(cast))
    cast.control.post("revoke_invitation", Invitation.objects.get().pk)
    assert "no longer works" in sign_in(client, "stranger").text
    assert not is_member(cast, "stranger")


@pytest.mark.parametrize(("name", "words"), [("gm", "Send it to them"), ("watcher", "already in")])
def test_a_member_does_not_use_up_someone_elses_way_back(cast, client, name, words):
    link = invite(cast)
    Invitation.objects.update(reclaims=User.objects.create_user("stand-in"))
    client.get(link)
    assert words in sign_in(client, name).text
    assert Invitation.objects.exists()
