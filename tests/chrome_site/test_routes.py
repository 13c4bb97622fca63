"""Every route, as every role. A route that is not listed here fails the test."""

import re
from collections import Counter
from datetime import timedelta
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, is_valid_path, reverse
from django.utils import timezone

from accounts.models import ApiToken, Site, User
from campaigns import membership, uploads
from campaigns.command_forms import FORMS
from campaigns.models import MissionRow
from combat.models import PreparedRow
from missions.models import Plan
from notices.mail import SIGNER
from notices.models import Device
from operators.models import OperatorRow
from operators.views import EDITORS
from rulebook.seat import Role
from tests.cast import Person, saved
from tests.map_files import map_file, picture_of, upload
from world import pictures

OWNER = {"control"}
CONTROL = OWNER | {"second_control"}
KITS = CONTROL | {"kit"}
PLAYING = KITS | {"mox"}
MEMBERS = PLAYING | {"spectator"}
SIGNED_IN = MEMBERS | {"outsider", "site_owner"}
ANYONE = SIGNED_IN | {"anonymous"}
REDIRECTS = {
    "permalink",
    "my_operator",
    "join",
    "account_login",
    "account_signup",
    "account_logout",
}
OTHER_STATUSES = {
    "healthz": (503,),  # No worker runs here.
    "aim": (200, 204),  # There is no plan for those who cannot act for Kit.
}
PLAYERS_DIALOGS = {
    "attack",
    "call_vote",
    "check",
    "deploy",
    "first_aid",
    "move",
    "set_away",
    "set_standing_orders",
    "use_skill",
    "give_conviction",
    "start_project",
    "helping_hand",
    "panic_check",
    "skill_check",
    *("set_field", "hack", "use_stat"),
    *("transfer", "add_debt", "settle_debt", "use_item", "hand_over", "take_loot"),
}


def site_routes(cast):
    """Name, arguments, method, and who gets in. Anyone else who is signed in gets 404."""
    token = ApiToken.objects.create(user=cast.kit.user, name="bot", digest="0")
    device = Device.objects.create(user=cast.kit.user, endpoint=uuid4(), added_at=timezone.now())
    return [
        ("healthz", [], "get", ANYONE),
        ("setup", [cast.setup_token], "get", ANYONE),
        ("join", [cast.invitation.token], "get", ANYONE),
        ("account_signup", [], "get", ANYONE),
        ("account_login", [], "get", ANYONE),
        ("account_logout", [], "get", ANYONE),
        ("account_inactive", [], "get", ANYONE),
        ("account_reset_password", [], "get", ANYONE),
        ("account_reset_password_done", [], "get", ANYONE),
        ("account_reset_password_from_key", ["1", "key"], "get", ANYONE),
        ("account_reset_password_from_key_done", [], "get", ANYONE),
        ("account_change_password", [], "get", SIGNED_IN),
        ("account", [], "get", SIGNED_IN),
        *((name, [], "get", ANYONE) for name in ("manifest", "service_worker", "offline")),
        *((name, [], "get", SIGNED_IN) for name in ("days_away", "subscription")),
        *((name, [device.pk], "post", {"kit"}) for name in ("test_device", "remove_device")),
        ("home", [], "get", SIGNED_IN),
        ("notices", [], "get", SIGNED_IN),
        ("unsubscribe", [SIGNER.sign(str(cast.kit.user.pk))], "get", ANYONE),
        ("new_campaign", [], "get", SIGNED_IN),
        ("revoke_token", [token.pk], "post", {"kit"}),
        ("site", [], "get", {"site_owner"}),
        ("test_mail", [], "post", {"site_owner"}),
        ("add_demo", [], "post", {"site_owner"}),
        ("api:api-root", [], "get", set()),
        ("api:openapi-json", [], "get", ANYONE),
        ("api_docs", [], "get", ANYONE),
        ("import_campaign", [], "get", SIGNED_IN),
        ("import_progress", [], "get", SIGNED_IN),
        ("drawn_face", [7], "get", ANYONE),
        ("face_choices", [], "get", SIGNED_IN),
        ("leave_site", [], "get", SIGNED_IN),
    ]


def campaign_routes(cast):
    """Any other member gets 403, and an outsider 404."""
    kit, member = cast.kit.operator, cast.mox.member.pk
    portrait = uploads.keep(cast.campaign.pk, picture_of(4, 4, kind="WEBP"))
    OperatorRow.objects.filter(pk=kit).update(portrait=portrait)
    cast.control.do("prepare_encounter", name="Roof", map=["..", ".."])
    prepared, fight = PreparedRow.objects.first().pk, cast.control.table()["encounters"][0]["id"]
    cast.control.do("resize_map", map=fight, width=4, height=4)
    cast.control.do("set_background", map=fight, picture=portrait)
    handout = cast.control.do("post", text="A plan", picture=portrait).number
    plan, mission = (
        Plan.objects.create(campaign=cast.campaign, name="Next"),
        MissionRow.objects.get().pk,
    )
    guard, scene = cast.figure("Guard").id, cast.figure("Guard").scene
    cast.control.do("set_face", figure=guard, picture=portrait)
    cast.control.do("save_template", name="Thug")
    cast.control.do("set_pace", pace="orders")
    while cast.control.table()["encounters"][0]["pace"] == "live":
        cast.control.do("end_turn", combatant=cast.control.table()["encounters"][0]["active"])
    report = cast.run_round().number
    cast.control.do("set_pace", pace="live")
    shown = pictures.keep(cast.campaign.pk, picture_of(4, 4, kind="WEBP"))
    title = f"Sable {uuid4()}"
    page = cast.control.write(title, text=f"![]({shown}.webp)", secret="A spy", revealed=True)
    secret = cast.control.page(page)["secrets"][0]["id"]
    forecast = cast.control.api("post", "forecasts", of=fight).json()["id"]
    commands = cast.control.table()["commands"]
    forms = {name: form for name, form in FORMS.items() if form.tag in commands}
    for_readers = ("page", "page_preview", "page_posts", "page_said", "page_mentions", "api:page")
    for_control = ("page_secrets", "page_edits", "edit_page", "new_secret", "edit_stats")
    return [
        *((name, [page], "get", MEMBERS) for name in for_readers),
        *((name, [page], "get", CONTROL) for name in for_control),
        *(
            (name, [], "get", MEMBERS)
            for name in ("world", "timeline", "page_names", "export_world")
        ),
        *((name, [], "get", CONTROL) for name in ("import_world", "vault_progress")),
        ("page_picture", [page, shown], "get", MEMBERS),
        ("edit_secret", [page, secret], "get", CONTROL),
        ("edit_note", [page], "get", PLAYING),
        ("speak_as", [page], "post", CONTROL),
        ("new_page", [], "get", PLAYING),
        ("add_picture", [], "post", PLAYING),
        ("recap", [mission], "get", CONTROL),
        ("api:pages", [], "get", MEMBERS),
        ("api:pages", [], "post", PLAYING),
        ("api:page", [page], "patch", CONTROL),
        ("api:page", [page], "delete", CONTROL),
        ("api:secrets", [page], "post", CONTROL),
        ("api:secret", [page, secret], "put", CONTROL),
        ("api:note", [page], "put", PLAYING),
        ("api:search", [], "get", MEMBERS),
        ("face", [guard, portrait], "get", MEMBERS),
        ("details", [report], "get", MEMBERS),
        ("replay", [report], "get", MEMBERS),
        ("presence", [], "post", MEMBERS),
        *((tab, [], "get", MEMBERS) for tab in ("map_tab", "me_tab", "squad_tab")),
        ("figure", [kit], "get", KITS),
        ("awaited", [], "get", MEMBERS),
        ("palette", [], "get", MEMBERS),
        ("rule", ["gutless"], "get", MEMBERS),
        ("mission", [mission], "get", MEMBERS),
        ("story", [mission, "md"], "get", MEMBERS),
        ("new_plan", [], "get", CONTROL),
        ("edit_plan", [plan.pk], "get", CONTROL),
        *(
            (name, [plan.pk], "get", CONTROL)
            for name in ("read_plan", "export_mission", "api:plan")
        ),
        *((name, [], "get", CONTROL) for name in ("import_mission", "add_starter", "api:plans")),
        ("api:plans", [], "post", CONTROL),
        *(
            (name, [], "post", OWNER)
            for name in ("take_a_seat", "play_the_others", "back_to_control")
        ),
        ("new_planned_scene", [plan.pk], "get", CONTROL),
        ("planned_scene", [plan.pk, plan.scenes.create(name="Roof").pk], "get", CONTROL),
        ("as_player", [member], "get", CONTROL),
        ("export_campaign", [], "get", CONTROL),
        ("export_rolls", [], "get", MEMBERS),
        ("export_sheet", [kit], "get", MEMBERS),
        ("import_sheet", [], "get", PLAYING),
        ("later", [2], "get", MEMBERS),
        ("threads", [], "get", MEMBERS),
        ("search", [], "get", MEMBERS),
        ("read", [], "post", MEMBERS),
        ("draft", [], "get", PLAYING),
        ("permalink", [handout], "get", MEMBERS),
        ("handout", [handout], "get", MEMBERS),
        ("post_history", [handout], "get", MEMBERS),
        ("pin", [handout], "post", CONTROL),
        ("webhook", [], "get", CONTROL),
        ("charter", [], "get", MEMBERS),
        ("edit_charter", [], "post", CONTROL),
        ("add_boundary", [], "post", PLAYING),
        ("remove_boundary", [1], "post", CONTROL),
        ("aim", [kit], "get", MEMBERS),
        ("background", [portrait], "get", MEMBERS),
        ("tile", [scene, 16, 0, 0], "get", MEMBERS),
        ("ping", [scene], "post", MEMBERS),
        ("map_as_players", [scene], "get", CONTROL),
        ("map_progress", [], "get", CONTROL),
        ("api:maps", [], "post", CONTROL),
        *((name, [fight], "get", CONTROL) for name in ("forecast", "forecast_results")),
        ("forecast_results", [fight], "post", CONTROL),
        ("cancel_forecast", [forecast], "post", CONTROL),
        ("api:forecasts", [], "post", CONTROL),
        *(("api:forecast", [forecast], method, CONTROL) for method in ("get", "delete")),
        ("library", [], "get", CONTROL),
        ("prepared", [prepared], "get", CONTROL),
        ("table", [], "get", MEMBERS),
        ("dashboard", [], "get", CONTROL),
        ("earlier", [2], "get", MEMBERS),
        ("command", [], "post", PLAYING),
        ("post", [], "post", PLAYING),
        ("preview", [], "post", PLAYING),
        ("edit_post", [cast.kit.do("post", text="Mine").number], "get", KITS),
        ("rules", [], "get", MEMBERS),
        ("memorial", [], "get", MEMBERS),
        ("rolls", [], "get", MEMBERS),
        *(("odds", [name], "get", PLAYING) for name, form in forms.items() if form.has_odds),
        ("retry_timer", [uuid4()], "post", CONTROL),
        *(
            ("do", [name], method, PLAYING if name in PLAYERS_DIALOGS else CONTROL)
            for name in forms
            for method in ("get", "post")
        ),
        ("people", [], "get", MEMBERS),
        ("invite", [], "post", CONTROL),
        ("revoke_invitation", [cast.invitation.pk], "post", CONTROL),
        ("set_role", [member], "post", CONTROL),
        ("remove_member", [member], "post", CONTROL),
        ("hand_over", [member], "post", OWNER),
        ("leave", [], "post", MEMBERS),
        ("rename_campaign", [], "post", CONTROL),
        ("delete_campaign", [], "post", OWNER),
        ("my_operator", [], "get", MEMBERS),
        ("new_operator", [], "get", PLAYING),
        ("prospect", [], "post", PLAYING),
        *(
            (name, [], "get", MEMBERS)
            for name in ("ledger", "downtime", "export_ledger", "export_catalogue")
        ),
        *((name, [], "get", MEMBERS) for name in ("api:ledger", "api:catalogue")),
        ("import_catalogue", [], "get", CONTROL),
        ("guided_operator", [], "post", PLAYING),
        ("typed_operator", [], "get", PLAYING),
        ("sheet", [kit], "get", MEMBERS),
        ("portrait", [kit, portrait], "get", MEMBERS),
        *(
            ("edit_sheet", [kit, part], method, CONTROL if part == "player" else KITS)
            for part in EDITORS
            for method in ("get", "post")
        ),
        ("api:campaign", [], "get", MEMBERS),
        ("api:log", [], "get", MEMBERS),
        ("api:rolls", [], "get", MEMBERS),
        ("api:odds", [], "post", PLAYING),
        ("api:commands", [], "post", PLAYING),
    ]


@pytest.fixture
def cast(cast):
    cast.setup_token = Site.issue_setup_token()
    cast.second_control, cast.site_owner = Person("deputy"), Person("host")
    membership.admit(cast.campaign, cast.second_control.user, Role.CONTROL)
    User.objects.filter(username="host").update(is_superuser=True)
    cast.invitation = cast.campaign.invitations.create(
        role="player", made_by=cast.control.user, expires_at=timezone.now() + timedelta(days=1)
    )
    cast.fight()
    return cast


def route_names(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            namespace = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from route_names(pattern.url_patterns, prefix + namespace)
        else:
            yield f"{prefix}{pattern.name}"


def test_every_route_is_listed(cast):
    listed = {name for name, *_ in site_routes(cast) + campaign_routes(cast)}
    names = route_names(get_resolver().url_patterns)
    assert listed == {name for name in names if not name.startswith("admin")}  # See test_admin.py.


def visit(clients, name, args, method):
    browser, bot = clients
    url, body = reverse(name, args=args), {"type": "post", "text": "Hello"}
    if name == "presence":
        body = {"state": "here"}
    with transaction.atomic():
        if name == "api:maps":
            response = bot.post(url, {"file": upload("map.uvtt", map_file())})
        elif name.startswith("api:"):
            response = getattr(bot, method)(url, body, content_type="application/json")
        else:
            response = getattr(browser, method)(url, body if method == "post" else {})
        transaction.set_rollback(True)
    return response


def verdict(response):
    if response.status_code == 401 or "/accounts/login/?next=" in response.get("Location", ""):
        return "sign in"
    return "in" if response.status_code in (200, 204, 302, 422, 503) else response.status_code


# Between them, Control and one player see every page, so the others need only one database.
@pytest.mark.parametrize(
    "role",
    [
        pytest.param(role, marks=() if role in ("control", "kit") else pytest.mark.long)
        for role in sorted(ANYONE)
    ],
)
def test_each_role_gets_in_exactly_where_it_should(cast, role):
    person = getattr(cast, role, None)
    clients = (person.browser, person.bot) if person else (Client(), Client())
    routes = [(*route, 404) for route in site_routes(cast)]
    for name, args, method, allowed in campaign_routes(cast):
        routes.append(
            (name, [cast.campaign.pk, *args], method, allowed, 403 if role in MEMBERS else 404)
        )
    for name, args, method, allowed, refusal in routes:
        response = visit(clients, name, args, method)
        expected = "in" if role in allowed else "sign in" if allowed and not person else refusal
        assert verdict(response) == expected, (name, args, method)
        assert_strict(response)
        if expected == "in":
            assert faults_of(name, method, response) == [], (name, args, method)


def faults_of(name, method, response):
    """What is wrong with a reply to someone who was let in."""
    status = response.status_code
    if status == 302:
        target = response["Location"]
        may_redirect = method == "post" or name in REDIRECTS
        return [] if may_redirect and leads_somewhere(target) else [f"redirects to {target}"]
    usual = (200, 204, 422) if method != "get" else (200,)  # What is posted fits few forms.
    if status not in OTHER_STATUSES.get(name, usual):
        return [f"status {status}"]
    content = saved(response) if response.streaming else response.content
    if "html" not in response["Content-Type"]:
        return [] if content or status == 204 else ["empty"]
    return faults_of_html(content.decode())


def faults_of_html(html):
    page = BeautifulSoup(html, "html.parser")
    elements = page.find_all()
    faults = [f"template syntax: {found}" for found in re.findall(r"{%.*?%}|{{.*?}}|{#.*?#}", html)]
    ids = Counter(element["id"] for element in elements if element.has_attr("id"))
    faults += [f"two of #{name}" for name, count in ids.items() if count > 1]
    if page.body and not (page.title.text.strip() and page.select_one("main").text.strip()):
        faults.append("no title or no content")
    for element in elements:
        for attribute in element.attrs.keys() & {"href", "src", "action", "hx-get", "hx-post"}:
            if "=None" in element[attribute] or not leads_somewhere(element[attribute]):
                faults.append(f"dead {attribute}: {element}")
    return faults


def leads_somewhere(address):
    path = urlsplit(address).path
    if path.startswith("/static/"):
        return bool(finders.find(path.removeprefix("/static/")))
    return not path.startswith("/") or bool(is_valid_path(path))


@pytest.mark.parametrize(
    "html",
    ['<a href="/nowhere/">', '<img src="/static/no.png">', "{{ name }}", '<i id="a"><b id="a">'],
)
def test_a_broken_page_is_noticed(html):
    assert len(faults_of_html(html)) == 1


def assert_strict(response):
    policy = response["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    if "html" in response["Content-Type"]:
        assert not re.search(
            r"<style|<script(?![^>]*src=)|\s(style|on[a-z]+|hx-on\S*)=", response.text
        )


def test_a_forged_request_is_refused(cast):
    forger = Client(enforce_csrf_checks=True)
    forger.force_login(cast.control.user)
    assert forger.post(cast.control.url("command"), {"type": "end_mission"}).status_code == 403
