import re
import socket

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from notices import addresses
from notices.models import Device, Push, PushOut
from notices.tasks import send_what_is_due
from tests.cast import PASSWORD
from tests.push_service import Subscription


@pytest.fixture
def phone(clock, cast, subscribe):
    """Kit's."""
    return subscribe(cast.kit)


def whisper(cast, text="The vent is open."):
    return cast.control.do("post", text=text, whisper=[cast.kit.operator])


def choose(person, **choices):
    reply = person.browser.post(
        reverse("notices"), {"mail": "at_once", "digest_hour": 8, **choices}
    )
    assert reply.status_code == 302


def look(person, **more):
    person.post("presence", state="here", page="1", **more)


def test_a_turn_is_pushed_once_and_leads_to_the_board(clock, cast, phone):
    cast.fight()
    clock(seconds=2)
    clock(seconds=2)
    [push] = phone.received
    assert (push["title"], push["body"].splitlines()[0]) == ("Night Shift", cast.kit.notices[0])
    assert push["url"].startswith(cast.kit.url("map_tab"))
    assert "End turn" in cast.kit.browser.get(push["url"]).text
    assert (Push.objects.count(), PushOut.objects.count()) == (0, 0)


def test_a_turn_that_is_over_is_not_pushed(clock, cast, phone):
    cast.fight()
    cast.control.do("end_turn", combatant=cast.kit.operator)
    clock(seconds=2)
    assert (phone.received, Push.objects.count()) == ([], 0)


def test_a_newer_push_replaces_a_stale_one_but_news_never_hides_a_turn(clock, cast, phone):
    whisper(cast, "First")
    whisper(cast, "Second")
    cast.fight()
    clock(seconds=2)
    whisper(cast, "Third")
    clock(seconds=2)
    assert [body.splitlines()[-1] for body in phone.bodies[::2]] == ["Second", "Third"]
    for second, turn, third in (
        [headers["Topic"] for headers in phone.headers],
        [push["tag"] for push in phone.received],
    ):
        assert second == third != turn
    assert re.fullmatch(r"[\w-]{32}", phone.headers[0]["Topic"])


def test_a_push_holds_only_what_its_reader_may_see_and_as_it_now_stands(
    clock, cast, subscribe, phone
):
    moxs = subscribe(cast.mox)
    cast.control.write("Sable")
    whisper(cast, "Ask [[Sable|the fixer]], @Mox, about ||the mole||.")
    clock(seconds=2)
    assert moxs.received == []
    assert "the fixer" in phone.bodies[0]
    assert not re.search("Sable|the mole", str(phone.received))
    cast.control.post("edit_post", whisper(cast, "A slip").number, text="Never mind")
    clock(seconds=2)
    assert phone.bodies[1].endswith("Never mind")


def test_a_bare_push_names_nothing(clock, cast, phone):
    choose(cast.kit, bare_pushes="on")
    whisper(cast)
    clock(seconds=2)
    assert (phone.received[0]["title"], phone.bodies) == (
        "Chrome Table",
        ["There is news for you."],
    )


@pytest.mark.parametrize("sign", ["\N{GRINNING FACE}", "e\u0301\u0301", '"\\'])
def test_the_longest_post_still_fits(clock, cast, phone, sign):
    whisper(cast, sign * 3000)
    clock(seconds=2)
    assert len(phone.received) == 1


def test_quiet_hours_hold_a_push_in_the_persons_own_zone(clock, cast, phone):
    User.objects.filter(pk=cast.kit.user.pk).update(time_zone="Asia/Tokyo")
    choose(cast.kit, quiet_from=20, quiet_until=7)
    whisper(cast)
    clock(seconds=2)
    clock(hours=9, minutes=59)
    assert phone.received == []
    clock(minutes=1)
    assert len(phone.received) == 1


def test_someone_who_is_looking_gets_none(clock, cast, phone):
    look(cast.kit)
    whisper(cast)
    clock(seconds=60)
    look(cast.kit)
    clock(minutes=10)
    assert phone.received == []


def test_someone_who_has_just_looked_away_gets_it_at_once(clock, cast, phone):
    look(cast.kit)
    look(cast.kit, left="yes")
    whisper(cast)
    clock(seconds=2)
    assert len(phone.received) == 1


def test_a_page_that_falls_silent_only_delays_it(clock, cast, phone):
    look(cast.kit)
    whisper(cast)
    clock(seconds=2)
    assert phone.received == []
    clock(seconds=75)
    assert len(phone.received) == 1


@pytest.mark.parametrize(
    ("way", "pushes", "mails"), [("both", 1, 1), ("push", 1, 0), ("mail", 0, 1), ("neither", 0, 0)]
)
def test_each_kind_goes_as_the_person_chose(clock, cast, mail, phone, way, pushes, mails):
    choose(cast.kit, post=way)
    choose(cast.kit)
    whisper(cast)
    clock(seconds=2)
    assert (len(phone.received), len(mail.to("kit"))) == (pushes, mails)
    cast.fight()
    clock(seconds=2)
    assert (len(phone.received), len(mail.to("kit"))) == (pushes + 1, mails + 1)


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped(clock, cast, subscribe, phone, status):
    tablet = subscribe(cast.kit, signed_in(cast.kit))
    phone.replies.append((status, {}))
    whisper(cast)
    clock(seconds=2)
    assert [device.endpoint for device in Device.objects.all()] == [tablet.fields["endpoint"]]
    assert len(tablet.received) == 1


@pytest.mark.parametrize(("reply", "seconds"), [((503, {}), 30), ((429, {"Retry-After": 90}), 90)])
def test_a_busy_service_is_tried_again(clock, cast, phone, reply, seconds):
    phone.replies.append(reply)
    whisper(cast)
    clock(seconds=1)
    clock(seconds=seconds - 1)
    assert len(phone.headers) == 1
    User.objects.filter(pk=cast.control.user.pk).update(is_superuser=True)
    assert f"answered {reply[0]}" in cast.control.browser.get(reverse("site")).text
    clock(seconds=1)
    assert len(phone.received) == 1
    assert "No delivery is failing" in cast.control.browser.get(reverse("site")).text


@pytest.mark.parametrize("reply", [(403, {}), (413, {}), (307, {"Location": "/push/0"})])
def test_a_refused_push_is_given_up_and_its_person_is_told_why(clock, cast, phone, reply):
    phone.replies.append(reply)
    whisper(cast)
    clock(seconds=2)
    clock(hours=2)
    assert len(phone.headers) == 1
    assert f"answered {reply[0]}" in cast.kit.browser.get(reverse("notices")).text


def test_a_test_goes_even_in_quiet_hours(clock, cast, phone):
    choose(cast.kit, quiet_from=0, quiet_until=23)
    for _ in range(2):
        cast.kit.browser.post(reverse("test_device", args=[Device.objects.get().pk]))
    clock(seconds=2)
    assert phone.bodies == ["Pushes reach this device."]


@pytest.mark.parametrize(
    "fields",
    [
        *(
            {"endpoint": f"https://{host}/p"}
            for host in ("127.0.0.1", "10.0.0.8", "[::1]", "localhost")
        ),
        {"endpoint": "http://push.example.org/p"},
        {"endpoint": "https://push.example.org/\u00e9"},
        {"endpoint": "https://me:word@push.example.org/p"},
        {"p256dh": "A" * 87},
        {"auth": "short"},
    ],
    ids=str,
)
def test_a_subscription_that_cannot_work_is_refused(cast, fields):
    good = Subscription("https://push.example.org/p").fields
    assert cast.kit.browser.post(reverse("subscription"), good | fields).status_code == 422
    assert cast.kit.browser.post(reverse("subscription"), good).status_code == 200


def test_a_name_that_leads_to_a_private_address_is_never_dialled(clock, cast, monkeypatch):
    dialled = []
    answer = [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("192.168.1.1", 443))]
    cast.kit.browser.post(
        reverse("subscription"), Subscription("https://push.example.org/p").fields
    )
    whisper(cast)
    monkeypatch.setattr(addresses.socket, "getaddrinfo", lambda *args, **options: answer)
    monkeypatch.setattr(socket, "create_connection", lambda *args, **options: dialled.append(args))
    clock(seconds=2)
    assert (dialled, Device.objects.get().fault) == ([], "push.example.org is not a public address")


def signed_in(person):
    browser = Client()
    browser.force_login(person.user)
    return browser


def test_signing_out_stops_that_device_alone(clock, cast, subscribe, phone):
    tablet = subscribe(cast.kit, signed_in(cast.kit))
    reply = cast.kit.browser.post(reverse("account_logout"))
    whisper(cast)
    clock(seconds=2)
    assert (len(phone.received), len(tablet.received)) == (0, 1)
    assert reply["Clear-Site-Data"] == '"cache"'


def test_a_new_password_stops_the_other_devices(cast, subscribe, phone):
    subscribe(cast.kit, signed_in(cast.kit))
    new = dict.fromkeys(("password1", "password2"), "rain on neon glass")
    cast.kit.browser.post(reverse("account_change_password"), {"oldpassword": PASSWORD, **new})
    assert [device.endpoint for device in Device.objects.all()] == [phone.fields["endpoint"]]


def test_a_shared_browser_gets_the_pushes_of_whoever_subscribed_last(clock, cast, phone):
    cast.mox.browser.post(reverse("subscription"), phone.fields)
    whisper(cast)
    clock(seconds=2)
    assert (phone.received, Device.objects.get().user) == ([], cast.mox.user)


def test_a_deleted_account_keeps_no_device(cast, subscribe, phone):
    subscribe(cast.kit, signed_in(cast.kit))
    cast.kit.browser.post(reverse("leave_site"), {"password": PASSWORD})
    assert not Device.objects.exists()


def test_the_worker_that_sends_mail_never_waits_for_a_push_service(cast, mail, phone):
    whisper(cast)
    send_what_is_due()
    assert (len(mail.to("kit")), phone.headers) == (1, [])


def test_a_post_is_quoted_in_plain_words(clock, cast, phone):
    text = "> Run\n\nKeep it *quiet*, [now](https://example.org): [[2d6]] ||or **else**||"
    cast.control.do("post", text=text, whisper=[cast.kit.operator], faces=[3, 4])
    clock(seconds=2)
    assert phone.bodies[0].splitlines()[-1] == "Run Keep it quiet, now: 7 (2d6) (spoiler)"
