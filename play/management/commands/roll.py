from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from play import dice_cli


class Command(BaseCommand):
    """For `manage.py help` and `call_command`. The command line goes to `dice_cli` directly."""

    name = "roll"
    help = dice_cli.HELP[name]

    def add_arguments(self, parser: ArgumentParser) -> None:
        dice_cli.add_arguments(self.name, parser)

    def handle(self, *args: str, **options: Any) -> str:
        return dice_cli.answer(self.name, options)
