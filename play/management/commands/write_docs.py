from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from play import manual


class Command(BaseCommand):
    help = "In a checkout, rewrite the parts of the manual that come from the code."

    def handle(self, *args: str, **options: Any) -> None:
        for page, text in manual.brought_up_to_date(settings.BASE_DIR / "docs").items():
            page.write_text(text, encoding="utf-8")
