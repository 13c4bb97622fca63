"""Markers in every kind of secret, and hostile text in every field, sought through every outlet."""

import re
from contextlib import suppress
from html import unescape
from html.parser import HTMLParser

import pytest
from django.db import transaction
from django.urls import reverse

from accounts.models import digest
from campaigns.command_forms import FORMS
from campaigns.engine.models import Entry
from campaigns.models import MissionRow
from missions.models import Plan
from notices.models import Webhook
from operators.views import EDITORS
from rulebook.refusal import Refusal
from tests.archive.files import exported
from tests.campaigns.engine.test_projection import streamed
from tests.cast import saved
from tests.chrome_site.test_routes import campaign_routes, site_routes

PEOPLE = ("control", "kit", "mox", "spectator", "outsider")
CONTROL, KITS = {"control"}, {"control", "kit"}
HOSTILE = "<x9 a='\"{{7*191}}{%now 'Y'%}"
BREAKS = "\r\nBcc: x9@example.org"


def pages_for(cast, person, routes):
    """Every route that can be read, for every entry, Operator and Scene."""
    urls = [reverse(name, args=args) for name, args in routes]
    for number in Entry.objects.values_list("number", flat=True):
        urls += [person.url(name, number) for name in ("permalink", "post_history", "edit_post")]
    for figure in cast.control.table()["operators"] + cast.control.table()["npcs"]:
        urls += [person.url(name, figure["id"]) for name in ("sheet", "aim", "export_sheet")]
    urls += [
        f"{person.url('table')}?thread={each['id']}" for each in cast.control.table()["scenes"]
    ]
    urls += [f"{person.url('search')}?q=zq", f"{person.url('table')}?thread=ooc"]
    urls.append(person.url("story", MissionRow.objects.get().pk, "html"))
    for url in urls:
        client = person.bot if url.startswith("/api/") else person.browser
        reply = client.get(url)
        body = saved(reply) if reply.streaming else reply.content
        yield url, reply, body.decode(errors="replace")


@pytest.fixture
def routes(cast):
    cast.setup_token = "none"
    cast.invitation = cast.campaign.invitations.create(
        role="player", made_by=cast.control.user, expires_at="2099-01-01T00:00Z"
    )
    cast.fight()
    every = site_routes(cast) + [
        (name, [cast.campaign.pk, *args], *rest) for name, args, *rest in campaign_routes(cast)
    ]
    return [(name, args) for name, args, method, _ in every if method == "get"]


def plant_secrets(cast):
    """Each marker, and who may know it."""
    control, kit, mox = cast.control, cast.kit, cast.mox
    control.say("/w Kit: zqwhisper @Mox")
    kit.say("/gmr 1d6 zqgmroll")
    control.do("roll", expression="1d6 zqsecretroll", visibility="secret")
    kit.post("draft", version=0, text="zqdraft")
    kit.post("edit_sheet", kit.operator, "notes", notes="zqnotes", seen=digest(""))
    control.do("add_npc", name="zqhidden", hidden=True)
    control.do("save_template", name="zqtemplate", hp=5)
    control.do("prepare_encounter", name="zqprepared")
    control.do("change_heat", amount=1, reason="zqheat")
    control.do("set_pace", pace="orders")
    control.do("hold_round")
    kit.do("submit_orders", combatant=kit.operator, says="zqorders")
    control.do("apply_panic", operator=kit.operator, row=3)
    plan = Plan.objects.create(
        campaign=cast.campaign, mission=MissionRow.objects.get(), name="Now", notes="zqplannotes"
    )
    plan.scenes.create(name="zqplannedscene")
    control.do("leave_encounter", combatant=mox.operator)
    control.do("start_scene", name="zqscene", operators=[mox.operator], cast_only=True)
    mox.say("zqbehinddoors @Kit", speaker=mox.operator)
    for_control = "secretroll hidden template prepared heat plannotes plannedscene"
    return {
        **{f"zq{each}": CONTROL for each in for_control.split()},
        **dict.fromkeys(("zqwhisper", "zqgmroll", "zqnotes", "zqorders", "Enemy Within"), KITS),
        "zqscene": {"control", "mox"},
        "zqbehinddoors": {"control", "mox"},
        "zqdraft": {"kit"},
        Webhook.objects.get().url: set(),
    }


def test_each_secret_reaches_exactly_those_who_may_know_it(clock, cast, mail, channel, routes):
    secrets = plant_secrets(cast)
    clock(minutes=5)
    routes = [each for each in routes if each[0] != "rules"]  # It lists every Panic row.
    seen = {"webhook": str(channel.received)}
    for name in PEOPLE:
        person = getattr(cast, name)
        texts = [body for _, _, body in pages_for(cast, person, routes)]
        texts += [streamed(cast, person), *(each.get_content() for each in mail.to(name))]
        seen[name] = "\n".join(texts)
    seen["control"] += str(exported(cast.campaign))
    assert mail.received
    assert channel.received
    assert {
        marker: {name for name, text in seen.items() if marker in text} for marker in secrets
    } == secrets


def type_into_every_field(cast):
    """Through each dialog as it opens, and then through the commands that need more than that."""
    control, kit = cast.control, cast.kit
    dialogs = [("do", name) for name in FORMS if not name.startswith(("end_", "undo"))]
    dialogs += [("edit_sheet", kit.operator, part) for part in EDITORS]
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


def test_hostile_text_is_inert_wherever_it_comes_out(clock, cast, mail, channel, routes):
    type_into_every_field(cast)
    clock(minutes=5)
    assert sum("<x9" in str(each.told) for each in Entry.objects.all()) > 15
    shown = 0
    for person in (cast.control, cast.kit):
        assert "<x9" not in streamed(cast, person)
        for url, reply, body in pages_for(cast, person, routes):
            assert reply.status_code < 500, url
            assert not any(re.search("[\r\n]", value) for value in reply.headers.values()), url
            if "html" in reply["Content-Type"]:
                assert [each for each in Names(body).found if re.search("x9|191", each)] == [], url
                assert "'\"1337" not in unescape(body), url
                shown += HOSTILE in unescape(body)
    assert shown > 20
    assert {(each["Bcc"], each.get_content_type()) for each in mail.received} == {
        (None, "text/plain")
    }
    assert {str(each["allowed_mentions"]["parse"]) for each in channel.received} == {"[]"}
