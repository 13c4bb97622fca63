import gc
import socket
from argparse import ArgumentParser
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.urls import reverse

from accounts.models import Site
from campaigns.engine import append_only
from campaigns.engine.tasks import await_first_sweep
from chrome_site import home_network, static_files
from chrome_site.celery import start_in_threads
from chrome_site.environment import as_host
from chrome_site.server import Server
from notices import push_http
from notices.tasks import await_first_delivery

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrate the database, then serve the site with a Celery worker and beat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
        parser.add_argument("--port", default=8000, type=int, help="port; 0 takes a free one")
        parser.add_argument(
            "--web-only", action="store_true", help="Celery runs in other processes"
        )

    def handle(self, *args: str, **options: Any) -> None:
        if options["web_only"] and not settings.REDIS_URL:
            raise CommandError("--web-only needs REDIS_URL, by which to reach Celery.")
        host = options["host"]
        listener = _listen(host, options["port"])
        call_command("migrate", verbosity=0)
        if missing := append_only.missing_triggers(connection):
            raise CommandError(f"The database lacks its guards: {', '.join(missing)}.")
        addresses = _let_in(host, listener.getsockname()[1])
        push_http.site_key()
        settings.IMPORT_IN_ANOTHER_PROCESS = True
        static_files.serve_collected()
        server = Server()
        if not options["web_only"]:
            start_in_threads()
            # So that /healthz is green at once. With the broker down, serve regardless.
            if await_first_sweep():
                await_first_delivery()
        self._greet(*addresses, open_to_all=host in EVERY_ADDRESS)
        connection.close()
        gc.freeze()  # What is loaded by now stays, so no collection need stall to walk it.
        gc.set_threshold(20_000)  # The default of 700 collects many times within one render.
        with suppress(KeyboardInterrupt):
            server.run([listener])

    def _greet(self, address: str, *on_the_network: str, open_to_all: bool) -> None:
        lines = [f"Chrome Table is at {address}/  (Ctrl-C stops it)"]
        if token := Site.issue_setup_token():
            lines.append("Make the first account, which owns the site. This link works once:")
            lines.append(f"  {address}{reverse('setup', args=[token])}")
        if on_the_network:
            lines.append(f"Others on this network open {'/ or '.join(on_the_network)}/")
        elif open_to_all and not settings.PUBLIC_URL:
            lines.append("This computer is on no network. Join one, and start again.")
        if not settings.MAIL_IS_ON:
            lines.append("Mail is off: the site's owner hands out password reset links.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _let_in(host: str, port: int) -> list[str]:
    """Allows the site's hosts. It returns its address here, and then any on the network."""
    hosts = [host]
    if host in EVERY_ADDRESS:
        version = ip_address(host).version
        others = [] if settings.PUBLIC_URL else home_network.own_addresses(version)
        hosts = ["127.0.0.1" if version == 4 else "::1", *others]
    settings.ALLOWED_HOSTS.extend(map(as_host, hosts))
    here, *on_the_network = (f"http://{as_host(name)}:{port}" for name in hosts)
    settings.LOCAL_URL = settings.PUBLIC_URL or next(iter(on_the_network), here)
    return [settings.PUBLIC_URL or here, *on_the_network]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as fault:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {fault}. Choose another with --host or --port."
        ) from None
    # Connections inherit this. Without it a reply's headers and body are 40 ms apart.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
