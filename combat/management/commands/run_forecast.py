import gc
from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand

from combat.forecasts import running


class Command(BaseCommand):
    help = "For the site's own use: play the fights of a forecast that a worker has taken."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job", type=UUID)

    def handle(self, *args: str, **options: Any) -> None:
        gc.freeze()
        running.play(options["job"])
