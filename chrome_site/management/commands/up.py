import gc
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.urls import reverse

from accounts.models import Site
from campaigns.engine import append_only
from campaigns.engine.tasks import await_first_sweep
from chrome_site import static_files
from chrome_site.celery import start_in_threads
from chrome_site.environment import as_host
from chrome_site.server import Server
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
        shown = "127.0.0.1" if host in EVERY_ADDRESS else as_host(host)
        settings.ALLOWED_HOSTS.append(shown)
        address = settings.PUBLIC_URL or f"http://{shown}:{listener.getsockname()[1]}"
        settings.LOCAL_URL = address
        settings.IMPORT_IN_ANOTHER_PROCESS = True
        static_files.serve_collected()
        server = Server()
        if not options["web_only"]:
            start_in_threads()
            # So that /healthz is green at once. With the broker down, serve regardless.
            if await_first_sweep():
                await_first_delivery()
        self._greet(address, open_to_all=host in EVERY_ADDRESS)
        connection.close()
        gc.freeze()  # What is loaded by now stays, so no collection need stall to walk it.
        gc.set_threshold(20_000)  # The default of 700 collects many times within one render.
        with suppress(KeyboardInterrupt):
            server.run([listener])

    def _greet(self, address: str, *, open_to_all: bool) -> None:
        lines = [f"Chrome Table is at {address}/  (Ctrl-C stops it)"]
        if token := Site.issue_setup_token():
            lines.append("Make the first account, which owns the site. This link works once:")
            lines.append(f"  {address}{reverse('setup', args=[token])}")
        if open_to_all and not settings.PUBLIC_URL:
            lines.append(
                "Other devices are refused until CHROME_TABLE_URL names this site's address."
            )
        if not settings.MAIL_IS_ON:
            lines.append("Mail is off: the site's owner hands out password reset links.")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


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
