"""What Discord's documentation asks of a client, for each kind of reply."""

import json
import re

import pytest

from notices.models import Webhook, WebhookMessage

PATH = "/api/webhooks/1/zqtoken"


def answer(status, **body):
    return status, {}, json.dumps(body).encode()


def paths(channel):
    return [path for path, _ in channel.requests]


def posts(channel):
    return [re.findall(r"Post \d", each["content"]) for each in channel.received]


def post_three(cast):
    for number in range(3):
        cast.kit.say(f"Post {number}")


def test_a_request_names_its_client_and_waits_for_the_message_to_be_saved(clock, cast, channel):
    Webhook.objects.update(url=f"{channel.url}?thread_id=7&wait=false")
    cast.kit.say("Hello")
    clock(seconds=2)
    ((path, headers),) = channel.requests
    assert path == f"{PATH}?thread_id=7&wait=true"
    assert re.fullmatch(r"DiscordBot \(http\S+, [\d.]+\)", headers["User-Agent"])


@pytest.mark.parametrize("reply", [answer(404, code=10015), answer(401, code=50027)])
def test_a_webhook_that_is_gone_is_not_tried_again_until_it_is_replaced(
    clock, cast, channel, reply
):
    channel.replies.append(reply)
    for _ in range(3):
        cast.kit.say("Hello " * 300)
        cast.kit.say("Hello " * 300)
        clock(hours=2)
    assert (len(channel.received), WebhookMessage.objects.count()) == (1, 0)
    assert "until you give a new URL" in cast.control.get("webhook").text
    cast.control.post("webhook", url=f"{channel.url}2")
    clock(seconds=2)
    assert "now posts here" in channel.received[1]["content"]


@pytest.mark.parametrize(
    "reply",
    [answer(403, code=50013), answer(408), answer(400, code=40067), (500, {}, b"[" * 100_000)],
)
def test_messages_are_kept_while_the_fault_is_not_theirs(clock, cast, channel, caplog, reply):
    channel.replies.append(reply)
    post_three(cast)
    clock(seconds=2)
    clock(seconds=2)
    shown = cast.control.get("webhook").text
    assert (len(channel.received), f"answered {reply[0]}" in shown) == (1, True)
    clock(minutes=1)
    assert posts(channel)[1:] == [["Post 0", "Post 1", "Post 2"]]
    assert "zqtoken" not in shown + caplog.text


def test_a_400_costs_only_the_message_that_caused_it(clock, cast, channel):
    blocked = answer(400, code=240000)
    channel.replies += [blocked, answer(200), blocked]
    post_three(cast)
    for _ in range(5):
        clock(seconds=2)
    assert posts(channel)[1:] == [["Post 0"], ["Post 1"], ["Post 2"]]
    assert not WebhookMessage.objects.exists()


def test_a_forum_channel_gets_one_thread_and_another_if_that_is_deleted(clock, cast, channel):
    channel.replies += [answer(400, code=220001), answer(200, channel_id="11"), answer(200)]
    channel.replies += [answer(404, code=10003), answer(200, channel_id="22")]
    for number in range(4):
        cast.kit.say(f"Post {number}")
        clock(seconds=2)
    names = [each.get("thread_name") for each in channel.received]
    threads = [path.partition("&thread_id=")[2] for path in paths(channel)]
    assert list(zip(posts(channel), names, threads, strict=True)) == [
        (["Post 0"], None, ""),
        (["Post 0"], "Night Shift", ""),
        (["Post 1"], None, "11"),
        (["Post 2"], None, "11"),
        (["Post 2"], "Night Shift", ""),
        (["Post 3"], None, "22"),
    ]


def test_nothing_is_sent_while_the_rate_limit_is_used_up(clock, cast, channel):
    channel.replies.append((200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 9.5}, b""))
    for number in range(2):
        cast.kit.say(f"Post {number}")
        clock(seconds=2)
    assert posts(channel) == [["Post 0"]]
    clock(seconds=8)
    assert posts(channel) == [["Post 0"], ["Post 1"]]


def test_a_server_whose_certificate_is_not_trusted_is_sent_nothing(
    clock, cast, channel, monkeypatch
):
    monkeypatch.delenv("SSL_CERT_FILE")
    cast.kit.say("Hello")
    clock(seconds=2)
    assert (channel.received, WebhookMessage.objects.count()) == ([], 1)
