"""EMAIL_URL in a real process, against a mail server that wants TLS and a password."""

import re

import httpx
import pytest
from aiosmtpd.smtp import AuthResult

from tests.certificates import Authority
from tests.sites import eventually

pytestmark = pytest.mark.filterwarnings("ignore::Warning:aiosmtpd.*")
PASSWORD = "zq#se/cr@et:[1]"
ESCAPED = "zq%23se%2Fcr%40et%3A%5B1%5D"
SEND = """
from django.core.mail import send_mail
send_mail("Hello", "Hello", None, ["kit@example.org"])
"""
# Only root can listen on port 465, so this process finds that port elsewhere.
MOVE_PORT_465 = """
import socket
dial = socket.create_connection
socket.create_connection = lambda to, *rest: dial((to[0], {{465: {port}}}[to[1]]), *rest)
"""


def check_password(server, session, envelope, mechanism, given):
    is_right = (given.login, given.password) == (b"table@example.org", PASSWORD.encode())
    echo = f"535 5.7.8 {given.password.decode()} is wrong"
    return AuthResult(success=is_right, handled=False, message=None if is_right else echo)


@pytest.fixture
def authority(site, tmp_path):
    authority = Authority(tmp_path)
    site.env["SSL_CERT_FILE"] = str(authority.root)
    return authority


def serve_starttls(server, context):
    server.start(
        tls_context=context, require_starttls=True, auth_required=True, authenticator=check_password
    )


def serve_implicit_tls(server, context):
    server.start(
        ssl_context=context,
        auth_require_tls=False,
        auth_required=True,
        authenticator=check_password,
    )


def send(site, url, *, first=""):
    site.env["EMAIL_URL"] = url
    return site.manage("shell", "--no-imports", "-c", first + SEND)


@pytest.mark.parametrize(
    ("serve", "url"),
    [
        (serve_starttls, "smtp+tls://table%40example.org:{escaped}@{server}"),
        (serve_starttls, "smtp+tls://table@example.org:{password}@{server}"),
        (serve_starttls, "smtps://table%40example.org:{escaped}@{server}"),
        (serve_starttls, "smtp://table%40example.org:{escaped}@{server}?tls=True"),
        (serve_starttls, "smtp://table%40example.org:{escaped}@{server}/?EMAIL_USE_TLS=1"),
        (serve_implicit_tls, "smtp+ssl://table%40example.org:{escaped}@{server}"),
        (serve_implicit_tls, "smtp://table%40example.org:{escaped}@{server}?ssl=true"),
    ],
)
def test_each_way_of_writing_the_url_signs_in_over_tls(site, mail_server, authority, serve, url):
    serve(mail_server, authority.server_context())
    server = f"127.0.0.1:{mail_server.port}"
    result = send(site, url.format(password=PASSWORD, escaped=ESCAPED, server=server))
    assert len(mail_server.received) == 1, result.stderr


@pytest.mark.parametrize(("scheme", "port"), [("smtps", ":465"), ("smtps", ""), ("smtp", ":465")])
def test_port_465_has_tls_from_the_start(site, mail_server, authority, scheme, port):
    serve_implicit_tls(mail_server, authority.server_context())
    url = f"{scheme}://table%40example.org:{ESCAPED}@127.0.0.1{port}"
    result = send(site, url, first=MOVE_PORT_465.format(port=mail_server.port))
    assert len(mail_server.received) == 1, result.stderr


def test_a_system_with_no_root_certificates_uses_those_of_certifi(site, mail_server, authority):
    serve_starttls(mail_server, authority.server_context())
    url = f"smtp+tls://table%40example.org:{ESCAPED}@127.0.0.1:{mail_server.port}"
    del site.env["SSL_CERT_FILE"]
    assert "CERTIFICATE_VERIFY_FAILED" in send(site, url).stderr
    result = send(site, url, first=f"import certifi; certifi.where = lambda: '{authority.root}'")
    assert len(mail_server.received) == 1, result.stderr


def test_a_certificate_for_another_name_is_refused(site, mail_server, authority):
    serve_starttls(mail_server, authority.server_context("mail.example.org"))
    result = send(site, f"smtp+tls://table%40example.org:{ESCAPED}@127.0.0.1:{mail_server.port}")
    assert ("CERTIFICATE_VERIFY_FAILED" in result.stderr, mail_server.received) == (True, [])


def test_a_wrong_password_is_reported_and_never_shown(site, mail_server, authority):
    serve_starttls(mail_server, authority.server_context())
    site.env["EMAIL_URL"] = f"smtp+tls://table:zqwrong@127.0.0.1:{mail_server.port}"
    site.start()
    with httpx.Client(base_url=site.url, follow_redirects=True, timeout=60) as owner:

        def post(path, **data):
            return owner.post(path, data=data, headers={"X-CSRFToken": owner.cookies["csrftoken"]})

        setup = eventually(lambda: re.search(r"/setup/\S+", site.console))[0]
        owner.get(setup)
        post(setup, username="host", email="host@example.org", password1="correct horse battery")
        post("/accounts/password/reset/", email="host@example.org")
        eventually(lambda: "refused the user name or password (535)" in site.console)
        page = post("/site/test-mail/", address="host@example.org").text
    assert page.count("refused the user name or password (535)") == 2
    assert "zqwrong" not in page + site.console
