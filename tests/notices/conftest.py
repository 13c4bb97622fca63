"""A mail server and a webhook's server, both real and on loopback."""

import email
import email.policy
import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import MISSING
from django.urls import reverse

from notices import addresses
from notices.models import Webhook
from tests.certificates import Authority
from tests.push_service import push_service


class MailServer:
    """`refusals` holds the replies that MAIL, RCPT and DATA give next, in place of taking it."""

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.received, self._controller = [], None
        self.refusals = {"MAIL": [], "RCPT": [], "DATA": []}

    async def handle_MAIL(self, server, session, envelope, address, options):
        return self.refusals["MAIL"].pop(0) if self.refusals["MAIL"] else MISSING

    async def handle_RCPT(self, server, session, envelope, address, options):
        return self.refusals["RCPT"].pop(0) if self.refusals["RCPT"] else MISSING

    async def handle_DATA(self, server, session, envelope):
        if self.refusals["DATA"]:
            return self.refusals["DATA"].pop(0)
        self.received.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"

    def start(self, **options):
        self.stop()
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, **options)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def to(self, name):
        return [each for each in self.received if each["To"] == f"{name}@example.org"]


@pytest.fixture
def mail_server():
    server = MailServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def mail(mail_server, settings, cast):
    settings.MAIL_IS_ON, settings.PUBLIC_URL = True, "https://table.example.org"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port
    for name in ("kit", "mox"):
        user = getattr(cast, name).user
        user.email = f"{name}@example.org"
        user.save()
    return mail_server


class Channel(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(json.loads(body))
        self.server.requests.append((self.path, self.headers))
        status, headers, reply = (
            self.server.replies.pop(0) if self.server.replies else (200, {}, b'{"id": "1"}')
        )
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(reply)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *args):
        pass


@pytest.fixture
def channel(cast, monkeypatch, tmp_path):
    """The guard is told that this one loopback address is public."""
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")
    authority = Authority(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.root))
    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        server.socket = authority.server_context().wrap_socket(server.socket, server_side=True)
        server.received, server.requests, server.replies = [], [], []
        server.url = f"https://127.0.0.1:{server.server_port}/api/webhooks/1/zqtoken"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        Webhook.objects.create(campaign=cast.campaign, url=server.url)
        yield server
        server.shutdown()


@pytest.fixture
def subscribe(cast, monkeypatch, tmp_path):
    """Gives a person a device, at a push service on loopback that the guard is told is public."""
    monkeypatch.setattr(addresses, "is_public", lambda address: address == "127.0.0.1")
    authority = Authority(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.root))

    def subscribe(person, browser=None):
        browser, address = browser or person.browser, reverse("subscription")
        device = service.subscribe(browser.get(address).json()["key"])
        assert browser.post(address, device.fields).status_code == 200
        return device

    with push_service(authority) as service:
        yield subscribe
