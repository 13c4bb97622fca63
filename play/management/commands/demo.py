import json
import secrets
from argparse import ArgumentParser
from itertools import count
from typing import Any

from django.core.management import BaseCommand, call_command

from accounts.models import ApiToken, User
from operators.models import OperatorRow
from play import demo, demo_cast


class Command(BaseCommand):
    help = "Add a demo campaign, with accounts for Control and four players."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--plain", action="store_true", help="four plain Operators, no story")
        parser.add_argument("--json", action="store_true", help="print the accounts as JSON")

    def handle(self, *args: str, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        names = _free_names(["control", *(handle.lower() for handle, _, _ in demo_cast.SQUAD)])
        logins = [{"username": name, "password": secrets.token_urlsafe(12)} for name in names]
        control, *players = users = [
            User.objects.create_user(login["username"], password=login["password"])
            for login in logins
        ]
        campaign = (demo.plain if options["plain"] else demo.story)(control, players)
        for user, login in zip(users, logins, strict=True):
            login["token"] = ApiToken.issue(user, "demo")
            if user != control:
                login["operator"] = str(OperatorRow.objects.get(player=user).pk)
        if options["json"]:
            result = {"campaign": str(campaign.pk), "control": logins[0], "players": logins[1:]}
            self.stdout.write(json.dumps(result))
            return
        self.stdout.write(f"Added “{campaign}” at /campaigns/{campaign.pk}/. Sign in as:")
        for login in logins:
            self.stdout.write(f"  {login['username']:<18} {login['password']}")


def _free_names(parts: list[str]) -> list[str]:
    batches = ([f"demo{n if n > 1 else ''}-{part}" for part in parts] for n in count(1))
    return next(names for names in batches if not User.objects.filter(username__in=names).exists())
