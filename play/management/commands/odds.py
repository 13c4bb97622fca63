from play import dice_cli
from play.management.commands import roll


class Command(roll.Command):
    name = "odds"
    help = dice_cli.HELP[name]
