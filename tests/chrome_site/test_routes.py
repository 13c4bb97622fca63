"""Every route, as every role. A route that is not in routes.py fails the test."""

import re
from collections import Counter
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, is_valid_path, reverse
from django.utils import timezone

from accounts.models import Site, User
from campaigns import membership
from rulebook.seat import Role
from tests.cast import Person, saved
from tests.chrome_site.routes import ANYONE, MEMBERS, campaign_routes, site_routes
from tests.map_files import map_file, upload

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
