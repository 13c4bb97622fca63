import os
import sys
from io import TextIOWrapper
from typing import cast


def main() -> None:
    # A label or a path can hold characters that the console's encoding lacks.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    if sys.argv[1:2] in (["roll"], ["odds"]):
        from play import dice_cli

        dice_cli.main(sys.argv[1], sys.argv[2:])
        return

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chrome_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as fault:
        sys.exit(str(fault))
