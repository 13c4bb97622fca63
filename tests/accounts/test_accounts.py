import re

import pytest
from django.test import Client

from accounts.models import ApiToken, Site, User
from notices.tasks import send_what_is_due
from tests.cast import PASSWORD

pytestmark = pytest.mark.django_db
NEW = {"username": "new", "password1": PASSWORD}


def sign_in(username, password):
    return Client().post("/accounts/login/", {"login": username, "password": password})


def follow_reset(link, client=None):
    client = client or Client()
    form = client.get(link, follow=True).request["PATH_INFO"]
    return client.post(form, {"password1": "a brand new one", "password2": "a brand new one"})


@pytest.fixture
def owner(cast):
    User.objects.filter(pk=cast.control.user.pk).update(is_superuser=True)
    return cast.control.browser


def test_the_first_account_owns_the_site_and_its_link_works_once(client):
    link = f"/setup/{Site.issue_setup_token()}/"
    assert client.get("/setup/guess/").status_code == 404
    assert "Add the demo campaign" in client.post(link, NEW, follow=True).text
    assert User.objects.get().owns_site
    assert Client().post(link, NEW | {"username": "second"}).status_code == 404
    assert Site.issue_setup_token() is None


def test_a_weak_password_does_not_use_the_link_up(client):
    link = f"/setup/{Site.issue_setup_token()}/"
    refused = client.post(link, NEW | {"password1": "abc"}).text
    assert "too short" in refused
    assert 'value="new"' in refused
    assert client.post(link, NEW).status_code == 302


def test_sign_up_is_by_invitation_until_the_owner_opens_it(owner, client):
    assert "by invitation" in client.post("/accounts/signup/", NEW).text
    owner.post("/site/", {"open_signup": "True"})
    client.post("/accounts/signup/", NEW | {"time_zone": "Asia/Tokyo"})
    new = User.objects.get(username="new")
    assert (new.time_zone, new.owns_site) == ("Asia/Tokyo", False)


def test_guessing_passwords_locks_that_account_for_a_while(cast):
    for _ in range(5):
        sign_in("gm", "guess")
    assert "Too many failed login attempts" in sign_in("gm", PASSWORD).text
    assert sign_in("watcher", PASSWORD).status_code == 302


def test_the_lock_holds_under_every_name_of_the_site_and_spelling_of_the_account(cast):
    for _ in range(5):
        sign_in("kits-player", "guess")
    for host, name in [("localhost", "kits-player"), ("127.0.0.1:1", "Kıts-player")]:
        fields = {"login": name, "password": PASSWORD}
        reply = Client(headers={"Host": host}).post("/accounts/login/", fields)
        assert "Too many failed login attempts" in reply.text


def test_without_mail_the_owner_hands_out_a_reset_link_that_works_once(cast, owner, client):
    assert "Ask the site’s owner" in client.get("/accounts/password/reset/").text
    page = owner.post("/site/", {"make_link": "", "person": cast.kit.user.pk}).text
    link = re.search(r'value="(http[^"]+)"', page)[1]
    assert follow_reset(link).status_code == 302
    assert sign_in("kits-player", "a brand new one").status_code == 302
    assert "no longer works" in follow_reset(link).text


def test_with_mail_the_link_is_sent_and_names_the_public_address(
    cast, client, settings, mailoutbox
):
    settings.MAIL_IS_ON, settings.PUBLIC_URL = True, "https://table.example.org"
    cast.kit.browser.post("/accounts/", {"email": "Kit@example.org"})
    for address in ("kit@example.org", "nobody@example.org"):
        assert client.post("/accounts/password/reset/", {"email": address}).status_code == 302
    send_what_is_due()
    (mail,) = mailoutbox
    follow_reset(re.search(r"https://table\.example\.org(\S+)", mail.body)[1])
    assert sign_in("kits-player", "a brand new one").status_code == 302


def test_the_time_zone_is_checked_and_reaches_the_page(cast):
    assert "valid choice" in cast.kit.browser.post("/accounts/", {"time_zone": "Mars/Base"}).text
    cast.kit.browser.post("/accounts/", {"time_zone": "Europe/Oslo"})
    assert 'data-zone="Europe/Oslo"' in cast.kit.get("table").text


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(cast):
    page = cast.kit.browser.post("/accounts/", {"make_token": "", "name": "bot"}).text
    token, row = re.search(r'value="(ct_[^"]+)"', page)[1], ApiToken.objects.get()
    assert token not in cast.kit.browser.get("/accounts/").text + row.digest
    bot = Client(headers={"Authorization": f"Bearer {token}"})
    assert cast.mox.browser.post(f"/accounts/tokens/{row.pk}/revoke/").status_code == 404
    assert bot.get(cast.kit.url("api:campaign")).status_code == 200
    cast.kit.browser.post(f"/accounts/tokens/{row.pk}/revoke/")
    assert bot.get(cast.kit.url("api:campaign")).status_code == 401
