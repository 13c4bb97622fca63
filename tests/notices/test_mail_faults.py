"""What becomes of mail that the server refuses, and what the site's owner sees of it."""

import pytest

from accounts.models import User


@pytest.fixture
def owner(cast):
    User.objects.filter(pk=cast.control.user.pk).update(is_superuser=True)
    return cast.control.browser


def send_a_test(owner, address="owner@example.org"):
    return owner.post("/site/test-mail/", {"address": address}, follow=True).text


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("DATA", "554 5.7.1 This looks like spam"),
        ("DATA", "552 Too much mail data"),
        ("MAIL", "552 5.3.4 Message size exceeds fixed limit"),
        ("RCPT", "550 5.1.1 The account does not exist"),
        ("RCPT", "550 No such user here"),
    ],
)
def test_a_message_that_is_refused_for_good_is_given_up_and_the_next_goes(
    clock, cast, mail, owner, stage, reply
):
    mail.refusals[stage].append(reply)
    cast.control.say("/w Kit: One")
    clock(seconds=2)
    cast.control.say("/w Kit: Two")
    clock(seconds=2)
    clock(days=1)
    (message,) = mail.received
    assert ("> One" in message.get_content(), "> Two" in message.get_content()) == (False, True)
    page = owner.get("/site/").text
    assert ("was given up" in page, reply in page) == (True, True)


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("MAIL", "530 5.7.0 Authentication required"),
        ("MAIL", "553 5.7.1 Sender address rejected"),
        ("RCPT", "530 5.7.0 Must issue a STARTTLS command first"),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user"),
        ("RCPT", "553 Sorry, that domain is not in my list of allowed rcpthosts"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "550 5.1.0 Sender address rejected: User unknown"),
        ("RCPT", "450 4.2.0 Greylisted"),
        ("DATA", "553 Relaying disallowed"),
        ("DATA", "554 Relay denied"),
        ("DATA", "451 4.3.0 Try again"),
    ],
)
def test_mail_is_kept_while_the_fault_is_one_that_can_be_mended(
    clock, cast, mail, owner, stage, reply
):
    mail.refusals[stage].append(reply)
    cast.control.say("/w Kit: One")
    clock(seconds=2)
    page = owner.get("/site/").text
    assert ("is kept" in page, reply in page) == (True, True)
    clock(minutes=1)
    assert "> One" in mail.received[0].get_content()
    assert reply not in owner.get("/site/").text


def test_an_address_that_no_server_could_take_is_given_up(clock, cast, mail, owner):
    User.objects.filter(pk=cast.kit.user.pk).update(email="kit@example.org, all@example.org")
    cast.control.say("/w Kit: One")
    clock(seconds=2)
    assert (mail.received, "was given up" in owner.get("/site/").text) == ([], True)


def test_a_test_says_why_it_failed_and_one_that_is_taken_frees_the_waiting_mail(
    clock, cast, mail, owner
):
    assert "Send a test" in owner.get("/site/").text
    mail.refusals["MAIL"] += ["530 Sign in <first>"] * 2
    cast.control.say("/w Kit: One")
    clock(seconds=2)
    assert "not sent: the mail server refused the sender (530 Sign in &lt;f" in send_a_test(owner)
    assert "Give the e-mail address" in send_a_test(owner, "owner")
    assert "took a test" in send_a_test(owner)
    clock(seconds=2)
    assert (len(mail.to("owner")), len(mail.to("kit"))) == (1, 1)


def test_the_site_page_says_when_mail_is_off(owner):
    assert "Send a test" not in owner.get("/site/").text
    assert "Mail is off. Set EMAIL_URL" in send_a_test(owner)


def test_the_site_page_says_when_no_worker_sends_mail(clock, mail, owner):
    assert "No worker" in owner.get("/site/").text
    clock(seconds=2)
    assert "No worker" not in owner.get("/site/").text
