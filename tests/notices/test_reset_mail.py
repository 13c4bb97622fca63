import re

from notices.models import Reach
from tests.accounts.test_accounts import follow_reset, sign_in


def ask(client):
    reply = client.post("/accounts/password/reset/", {"email": "kit@example.org"}, follow=True)
    assert "a link is on its way" in reply.text


def test_a_reset_waits_for_the_mail_server_and_for_nothing_else(clock, cast, mail, client):
    Reach.objects.create(user=cast.kit.user, mail="off", quiet_from=11, quiet_until=15)
    mail.stop()
    ask(client)
    ask(client)
    clock(seconds=2)
    mail.start()
    clock(minutes=1)
    clock(hours=1)
    (message,) = mail.received
    follow_reset(re.search(r"https://table\.example\.org(\S+)", message.get_content())[1])
    assert sign_in("kits-player", "a brand new one").status_code == 302


def test_with_no_public_address_the_link_leads_to_where_it_was_asked_for(
    clock, mail, client, settings
):
    settings.PUBLIC_URL = ""
    ask(client)
    clock(seconds=2)
    assert "http://testserver/accounts/password/reset/key/" in mail.received[0].get_content()


def test_a_reset_that_could_not_go_for_a_day_is_dropped(clock, mail, client):
    mail.stop()
    ask(client)
    clock(hours=23)
    mail.start()
    clock(hours=2)
    assert mail.received == []
