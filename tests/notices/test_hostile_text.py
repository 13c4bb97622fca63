"""Hostile text in every field, sought through every outlet."""

import re
from contextlib import suppress
from html import unescape
from html.parser import HTMLParser

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import Site
from campaigns.command_forms import FORMS
from campaigns.engine.models import Entry
from campaigns.models import MissionRow
from missions.models import Plan, PlannedScene
from operators.views import EDITORS
from rulebook.refusal import Refusal
from tests.notices.outlets import pages_for, readable_routes

HOSTILE = "<x9 a='\"{{7*191}}{%now 'Y'%}"
BREAKS = "\r\nBcc: x9@example.org"


def type_into_every_field(cast):
    """Through each dialog as it opens, and then through the commands that need more than that."""
    control, kit = cast.control, cast.kit
    dialogs = [("do", name) for name in FORMS if not name.startswith(("end_", "undo"))]
    dialogs += [("edit_sheet", kit.operator, part) for part in EDITORS]
    plan = Plan.objects.create(campaign=cast.campaign, mission=MissionRow.objects.get(), name="Now")
    dialogs += [("edit_plan", plan.pk), ("new_planned_scene", plan.pk)]
    dialogs += [("new_plan",), ("edit_charter",), ("add_boundary",), ("rename_campaign",)]
    for text in (HOSTILE + BREAKS, HOSTILE):
        for route in dialogs:
            context = control.get(*route).context
            if context and "form" in context:
                control.post(*route, **dict(filled_in(context["form"], text)))
    for tag, fields in [
        ("add_npc", {"name": HOSTILE}),
        ("roll", {"expression": f"1d6 {HOSTILE}"}),
        ("post", {"text": f"{HOSTILE}{BREAKS} @Mox", "speaker": kit.operator}),
        ("post", {"text": HOSTILE, "whisper": [kit.operator], "ooc": True}),
    ]:
        with suppress(Refusal), transaction.atomic():
            control.do(tag, **fields)


def type_into_the_sites_forms(cast):
    """Those outside a campaign. What a form refuses, it shows again, so its reply is an outlet."""
    for name in ("new_campaign", "account", "notices", "account_change_password", "leave_site"):
        yield from submitted(cast.kit.browser, reverse(name))
    Site.objects.update_or_create(pk=1, defaults={"open_signup": True})
    for name in ("account_signup", "account_login", "account_reset_password"):
        yield from submitted(Client(), reverse(name))


def submitted(client, url):
    for form in client.get(url).text.split("<form")[1:]:
        if fields := re.findall(r'<(?:input|textarea)[^>]* name="(?!csrf)([^"]+)"', form):
            for text in (HOSTILE + BREAKS, HOSTILE):
                reply = client.post(url, dict.fromkeys(fields, text), follow=True)
                yield url, reply, reply.text


def filled_in(form, text):
    for field in form:
        value, kind = field.value(), field.widget_type
        if kind in ("text", "textarea") and field.name not in ("faces", "says"):
            value = text
        elif kind == "number" and value is None and field.field.required:
            value = 1
        elif kind == "select" and not value and field.field.choices:
            value = next(iter(field.field.choices))[0]
        if value not in (None, False, ""):
            yield field.name, value


class Names(HTMLParser):
    """Of a page's elements and attributes."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found += [tag, *dict(attrs)]


def assert_inert(url, reply, body):
    assert reply.status_code < 500, url
    assert not any(re.search("[\r\n]", value) for value in reply.headers.values()), url
    if "html" in reply["Content-Type"]:
        assert [each for each in Names(body).found if re.search("x9|191", each)] == [], url
        assert "'\"1337" not in unescape(body), url


@pytest.mark.long
def test_hostile_text_is_inert_in_the_sites_own_forms(cast, mail):
    shown = set()
    for url, reply, body in type_into_the_sites_forms(cast):
        assert_inert(url, reply, body)
        shown |= {url} if HOSTILE in unescape(body) else set()
    forms = ("new_campaign", "account", "account_signup", "account_login", "account_reset_password")
    assert shown >= set(map(reverse, forms))


@pytest.mark.long
def test_hostile_text_is_inert_wherever_it_comes_out(clock, cast, mail, channel):
    routes = readable_routes(cast)
    type_into_every_field(cast)
    clock(minutes=5)
    assert sum("<x9" in str(each.told) for each in Entry.objects.all()) > 15
    assert PlannedScene.objects.filter(name=HOSTILE, notes=HOSTILE).exists()
    shown = 0
    for person in (cast.control, cast.kit):
        assert "<x9" not in person.streamed()
        for url, reply, body in pages_for(cast, person, routes):
            assert_inert(url, reply, body)
            shown += "html" in reply["Content-Type"] and HOSTILE in unescape(body)
    assert shown > 20
    assert {(each["Bcc"], each.get_content_type()) for each in mail.received} == {
        (None, "text/plain")
    }
    assert {str(each["allowed_mentions"]["parse"]) for each in channel.received} == {"[]"}
