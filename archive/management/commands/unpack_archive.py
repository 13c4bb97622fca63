import json
import sys
from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand
from django.db import OperationalError

from accounts.models import User
from archive import unpacking
from rulebook.refusal import Refusal
from rulebook.tagged import Json


class Command(BaseCommand):
    help = "For the site's own use: import the archive on standard input, and reply in JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("owner", type=int, help="the id of the account that imports it")
        parser.add_argument("campaign", type=UUID, help="the id that the campaign is to have")

    def handle(self, *args: str, **options: Any) -> None:
        owner = User.objects.get(pk=options["owner"])
        outcome: Json
        try:
            imported = unpacking.read(sys.stdin.buffer, owner, options["campaign"])
        except Refusal as refusal:
            outcome = {"refusal": refusal.message}
        except (OperationalError, OSError) as fault:
            self.stderr.write(f"An import could not be stored: {fault}")
            outcome = {
                "refusal": "The server’s disk is full, or its database is locked or out of reach. "
                "Try again, or tell whoever runs the site."
            }
        else:
            outcome = {"missing": imported.missing}
        self.stdout.write(json.dumps(outcome))
