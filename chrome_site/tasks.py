from celery import shared_task

from campaigns.engine.side_threads import SideThreads
from chrome_site.upkeep import rounds

_KEEPER = SideThreads(1)


@shared_task(name="chrome_table.upkeep")
def start_upkeep() -> None:
    _KEEPER.start(rounds.make_the_round)
