import socket
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from accounts.models import User
from campaigns import membership
from campaigns.engine.models import Entry
from notices.models import MailOut, Reach
from notices.schedule import mail_time
from rulebook.seat import Role
from tests.sites import eventually


def choose(person, **choices):
    fields = {"mail": "at_once", "digest_hour": 8, **choices}
    assert person.browser.post("/notices/", fields).status_code == 302


def test_a_turn_is_mailed_with_its_deadline_in_the_readers_zone(clock, cast, mail):
    User.objects.filter(pk=cast.kit.user.pk).update(time_zone="America/New_York")
    cast.fight()
    clock(seconds=2)
    (message,) = mail.received
    assert message["Subject"] == "[Night Shift] It is Kit’s turn."
    assert "by Tuesday 08 January, 07:00 EST: Full Defense." in message.get_content()
    assert f"https://table.example.org/campaigns/{cast.campaign.pk}/" in message.get_content()


def test_a_whisper_is_mailed_to_its_reader_alone_and_a_name_breaks_no_header(clock, cast, mail):
    cast.campaign.name = "Night\r\nBcc: all@example.org"
    cast.campaign.save(update_fields=["name"])
    cast.control.say("/w Mox: Pangolin, says @Kit")
    clock(seconds=2)
    (message,) = mail.received
    assert (message["To"], message["Bcc"]) == ("mox@example.org", None)
    assert "> Pangolin" in message.get_content()


def test_a_mailed_post_keeps_its_links_and_says_what_was_rolled(clock, cast, mail):
    cast.control.say("/w Mox: See [the plan](https://example.org/plan) in [[1d1+4]] minutes")
    clock(seconds=2)
    text = mail.received[0].get_content()
    assert ("https://example.org/plan" in text, "[[1d1+4]] came to 5." in text) == (True, True)


def test_the_call_for_orders_sums_up_the_last_round_once_and_links_to_its_report(clock, cast, mail):
    cast.control.do("adjust", operator=cast.mox.operator, set={"max_hp": 99, "hp": 99})
    cast.fight(hp=99)
    cast.control.do("set_pace", pace="orders")
    cast.kit.do("submit_orders", combatant=cast.kit.operator)
    clock(hours=23)
    clock(hours=2)
    text = mail.to("mox")[-1].get_content()
    assert all(words in text for words in ("Missed: ", "Round 2 needs Mox’s orders."))
    assert text.count("Round 1, in short: ") == 1
    report = Entry.objects.get(command="run_round").number
    assert text.count(f"/campaigns/{cast.campaign.pk}/posts/{report}/") == 2


def test_what_someone_sees_at_the_table_is_not_mailed(clock, cast, mail):
    cast.kit.read_to(1)
    cast.fight()
    clock(minutes=1)
    cast.kit.do("end_turn", combatant=cast.kit.operator)
    clock(minutes=10)
    assert (len(mail.to("kit")), len(mail.to("mox"))) == (0, 1)


def test_a_digest_gathers_the_day(clock, cast, mail):
    choose(cast.kit, mail="daily", digest_hour=9)
    for text in ("First", "Second"):
        cast.control.say(f"/w Kit: {text}")
        clock(hours=10)
    assert mail.received == []
    clock(hours=1)
    (message,) = mail.received
    assert all(text in message.get_content() for text in ("First", "Second"))


@pytest.mark.parametrize(
    ("now", "sent"),
    [
        ("03-30 20:59", "03-30 20:59"),
        ("03-30 21:00", "03-31 05:00"),
        ("03-29 23:30", "03-30 06:00"),
    ],
)
def test_quiet_hours_keep_to_the_wall_clock_across_daylight_saving(now, sent):
    now, sent = (datetime.fromisoformat(f"2030-{each}").replace(tzinfo=UTC) for each in (now, sent))
    assert mail_time(now, Reach(quiet_from=22, quiet_until=7), ZoneInfo("Europe/Berlin")) == sent


def test_mail_waits_out_the_quiet_hours(clock, cast, mail):
    choose(cast.kit, quiet_from=11, quiet_until=15)
    cast.control.say("/w Kit: Psst")
    clock(hours=2)
    assert mail.received == []
    clock(hours=1)
    assert len(mail.received) == 1


def test_one_click_unsubscribes_with_no_login(clock, cast, mail):
    cast.control.say("/w Kit: One")
    clock(seconds=2)
    path = (
        mail.received[0]["List-Unsubscribe"].strip(" <>").removeprefix("https://table.example.org")
    )
    stranger = Client(enforce_csrf_checks=True)
    assert stranger.post(path.replace("unsubscribe/", "unsubscribe/9")).status_code == 404
    assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    cast.control.say("/w Kit: Two")
    clock(days=2)
    assert len(mail.received) == 1


def test_a_dead_mail_server_loses_nothing(clock, cast, mail):
    mail.stop()
    cast.control.say("/w Kit: One")
    for _ in range(12):
        clock(hours=6)
    cast.control.say("/w Kit: Two")
    mail.start()
    clock(hours=1)
    clock(hours=1)
    (message,) = mail.received
    assert all(text in message.get_content() for text in ("One", "Two"))
    assert not MailOut.objects.exists()


def test_real_workers_send_mail_and_a_hung_mail_server_holds_up_no_timer(site, mail_server):
    mail_server.stop()
    site.env["EMAIL_URL"] = f"smtp://127.0.0.1:{mail_server.port}"
    site.start()
    demo = site.demo("--plain")
    with demo.kit.session() as kit:
        kit.post("/accounts/", data={"email": "kit@example.org"})
    with socket.create_server(("127.0.0.1", mail_server.port)) as mute:
        mute.settimeout(60)
        demo.control.do("post", text="Psst", whisper=[demo.kit.operator])
        hanging, _ = mute.accept()
        demo.control.do("end_mission")
        eventually(lambda: not demo.control.table()["clearing"])
        # The mail worker is still on the line, waiting to be greeted.
        hanging.sendall(b"220 ready\r\n")
        assert hanging.recv(4).lower() == b"ehlo"
        hanging.close()


def test_what_waits_on_the_reader_leads_however_much_else_there_is(clock, cast, mail):
    for number in range(55):
        cast.control.say(f"/w Kit: {number}")
    cast.fight()
    cast.control.say("/w Kit: Later")
    clock(seconds=2)
    clock(seconds=2)
    first, rest = mail.received
    assert first["Subject"].strip() == "[Night Shift] It is Kit’s turn. (and 49 more)"
    assert first.get_content().startswith("Night Shift: It is Kit’s turn.")
    assert "> Later" in rest.get_content()


def test_a_name_that_looks_like_an_encoded_word_is_not_decoded(clock, cast, mail):
    cast.campaign.name = "=?utf-8?q?Your_bank?="
    cast.campaign.save(update_fields=["name"])
    cast.control.say("/w Kit: Psst")
    clock(seconds=2)
    assert "?utf-8?q?Your_bank?=" in mail.received[0]["Subject"]


def test_each_campaign_has_its_own_mails_in_one_thread(clock, cast, mail):
    other = membership.found("Day Shift", cast.control.user)
    membership.admit(other, cast.kit.user, Role.PLAYER)
    for _ in range(2):
        for campaign in (cast.campaign, other):
            cast.control.campaign = campaign
            cast.control.say("Hello @kits-player")
        clock(seconds=2)
    mails = mail.to("kit")
    assert [each["Subject"][:4] for each in mails] == ["[Nig", "[Day"] * 2
    night, day, *later = (each["References"] for each in mails)
    assert (later, night == day) == ([night, day], False)
    assert [each["In-Reply-To"] for each in mails] == [night, day] * 2
    assert len({each["Message-ID"] for each in mails}) == 4


@pytest.mark.parametrize(
    ("scheme", "one_click"), [("https", "List-Unsubscribe=One-Click"), ("http", None)]
)
def test_one_click_is_offered_over_https_alone(clock, cast, mail, settings, scheme, one_click):
    settings.PUBLIC_URL = f"{scheme}://table.example.org"
    cast.control.say("/w Kit: Psst")
    clock(seconds=2)
    (message,) = mail.received
    assert message["List-Unsubscribe"].strip().startswith(f"<{scheme}://table.example.org/")
    assert message["List-Unsubscribe-Post"] == one_click
