import socket

import httpcore
import pytest

from notices import addresses
from notices.models import Reach, Webhook, WebhookMessage

KITS_ID = "123456789012345678"


def said(channel):
    return "\n".join(each["content"] for each in channel.received)


def test_only_what_a_spectator_reads_is_sent(clock, cast, channel):
    cast.control.do("add_npc", name="Pangolin", hidden=True)
    cast.control.say("/w Kit: Axolotl")
    cast.control.do("apply_panic", operator=cast.kit.operator, row=3)
    cast.control.do("start_encounter")
    cast.control.do("start_scene", name="Capybara", operators=[cast.mox.operator], cast_only=True)
    cast.kit.say("In the open", speaker=cast.kit.operator)
    clock(seconds=2)
    assert "In the open" in said(channel)
    assert [
        each
        for each in ("Pangolin", "Axolotl", "Enemy Within", "Capybara")
        if each in said(channel)
    ] == []


def test_it_pings_a_player_who_opted_in_and_can_ping_nobody_else(clock, cast, channel):
    Reach.objects.create(user=cast.kit.user, discord_id=KITS_ID)
    cast.mox.say(f"@everyone <@{KITS_ID}> <@&1> [here](https://example.org)")
    clock(seconds=2)
    cast.fight()
    cast.kit.do("end_turn", combatant=cast.kit.operator)
    clock(seconds=2)
    assert [each["allowed_mentions"] for each in channel.received] == [
        {"parse": [], "users": []},
        {"parse": [], "users": [KITS_ID]},
    ]
    assert (said(channel).count("<@1"), "@everyone" in said(channel)) == (1, False)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("See https://example.org/a_b-c#d_e.", "See <https://example.org/a_b-c#d_e>."),
        ("(https://example.org/@kit/Rat_(film))", "(<https://example.org/@kit/Rat_(film)>)"),
        ("**https://example.org/~kit**", r"\*\*<https://example.org/~kit>\*\*"),
        ("[bank](https://example.org/a_b)", r"\[bank\](<https://example.org/a_b>)"),
        ("https://example.org/><@1>", "<https://example.org/>\\>\\<@\u200b1\\>"),
    ],
)
def test_a_url_arrives_whole_and_what_is_around_it_stays_text(clock, cast, channel, typed, sent):
    cast.kit.say(typed)
    clock(seconds=2)
    assert sent in said(channel).splitlines()


def test_a_url_is_not_cut_in_half(clock, cast, channel):
    cast.kit.say(f"See https://example.org/{'a' * 2_000}")
    clock(seconds=2)
    assert "See …" in said(channel).splitlines()


def test_a_long_post_is_cut_to_fit_and_keeps_its_link(clock, cast, channel):
    cast.kit.say("🦔*" * 5_000)
    cast.kit.say("Short")
    clock(seconds=2)
    clock(seconds=2)
    long, short = (each["content"] for each in channel.received)
    assert 1_990 < len(long.encode("utf-16-le")) / 2 <= 2_000
    assert long.endswith("/>")
    assert "Short" in short


@pytest.mark.parametrize(
    "reply",
    [(429, {"Retry-After": 91}, b'{"retry_after": 90.5}'), (429, {"Retry-After": 90}, b"busy")],
)
def test_a_429_is_waited_out_and_the_order_is_kept(clock, cast, channel, reply):
    channel.replies.append(reply)
    cast.kit.say("First")
    clock(seconds=1)
    cast.kit.say("Second")
    clock(seconds=89)
    assert len(channel.received) == 1
    clock(seconds=2)
    assert channel.received[1]["content"].index("First") < channel.received[1]["content"].index(
        "Second"
    )


def test_a_server_error_is_tried_again_and_a_redirect_is_not_followed(clock, cast, channel):
    channel.replies += [(502, {}, b""), (307, {"Location": channel.url}, b"")]
    cast.kit.say("Hello")
    for _ in range(3):
        clock(minutes=5)
    assert (len(channel.received), WebhookMessage.objects.count()) == (2, 0)
    assert "answered 307" in cast.control.get("webhook").text
    assert channel.url not in cast.control.get("webhook").text


@pytest.fixture
def dialled(monkeypatch):
    """What would have been connected to. Nothing is."""
    hosts = []
    monkeypatch.setattr(
        httpcore.SyncBackend, "connect_tcp", lambda self, host, *rest: hosts.append(host)
    )
    return hosts


def resolving_to(monkeypatch, *answers):
    monkeypatch.setattr(
        socket,
        "getaddrinfo",
        lambda *args, **kwargs: [(0, 0, 0, "", (each, 443)) for each in answers],
    )


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.1", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "::1", "fe80::1%eth0", "fd00::1", "::ffff:10.0.0.1"),
        *("64:ff9b::a00:1", "2002:a00:1::", "::10.0.0.1"),
    ],
)
def test_a_name_with_any_private_address_is_not_dialled(monkeypatch, dialled, address):
    resolving_to(monkeypatch, "8.8.8.8", address)
    with pytest.raises(addresses.NotPublic):
        addresses.PublicOnly().connect_tcp("hooks.example", 443)
    assert dialled == []


def test_the_address_that_was_checked_is_the_one_that_is_dialled(monkeypatch, dialled):
    resolving_to(monkeypatch, "8.8.8.8")
    addresses.PublicOnly().connect_tcp("hooks.example", 443)
    assert dialled == ["8.8.8.8"]


def test_a_webhook_whose_name_has_turned_private_is_refused_as_it_connects(
    clock, cast, monkeypatch, dialled
):
    assert cast.control.post("webhook", url="https://hooks.example/1").status_code == 200
    resolving_to(monkeypatch, "10.0.0.1")
    clock(seconds=2)
    assert (dialled, Webhook.objects.get().fault) == (
        [],
        "Refused: hooks.example is not a public address.",
    )


@pytest.mark.parametrize(
    "url", ["http://hooks.example/1", "https://10.0.0.1/", "https://localhost/", ""]
)
def test_a_url_that_could_never_work_is_refused_in_the_dialog(cast, url):
    assert (cast.control.post("webhook", url=url).status_code, Webhook.objects.count()) == (422, 0)
