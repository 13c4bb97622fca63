import json
from argparse import ArgumentParser
from itertools import islice
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError

from campaigns.engine import games
from campaigns.engine.models import Game
from campaigns.engine.page_source import finder_for
from combat.forecasts.wording import percent, points
from rulebook.board.encounter import Encounter
from rulebook.forecast.matchups import matchup_of
from rulebook.forecast.tallies import Prospects, outcomes, prospects_of
from rulebook.refusal import Refusal
from rulebook.state import State

FIGHTS = 400
MOST_FIGHTS = 100_000
_IN_JSON = ("fights", "squad_wins", "any_down", "any_dead", "rounds")


class Command(BaseCommand):
    help = "Play a campaign's running fight to its end many times, and say how it tends to go."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", type=UUID, help="the campaign's id, as in its address")
        parser.add_argument("--fights", type=int, default=FIGHTS, help=f"{FIGHTS} by default")
        parser.add_argument("--seed", type=int, default=0, help="the same seed rolls the same dice")
        parser.add_argument("--of", help="the id of a prepared encounter, or of one of two fights")
        parser.add_argument("--json", action="store_true", help="print the main figures as JSON")

    def handle(self, *args: str, **options: Any) -> None:
        if not 1 <= options["fights"] <= MOST_FIGHTS:
            raise CommandError(f"--fights is from 1 to {MOST_FIGHTS:,}.")
        game = Game.objects.filter(pk=options["campaign"]).first()
        if game is None:
            raise CommandError("There is no such campaign.")
        state = games.state_of(game)
        try:
            subject = options["of"] or _the_running_fight(state)
            matchup = matchup_of(state, subject, find_page=finder_for(game.id))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        played = list(islice(outcomes(matchup, options["seed"]), options["fights"]))
        prospects = prospects_of(matchup, played)
        if options["json"]:
            self.stdout.write(json.dumps({name: getattr(prospects, name) for name in _IN_JSON}))
        else:
            self.stdout.write(_in_words(prospects, has_nerve=state.settings.has.nerve))


def _the_running_fight(state: State) -> str:
    fights = state.all(Encounter)
    if not fights:
        raise Refusal("No fight is running. Name a prepared encounter with --of.")
    if len(fights) > 1:
        choices = (f"{fight.id} in {state.scene(fight.scene).title}" for fight in fights)
        raise Refusal(f"Several fights are running. Name one with --of: {'; '.join(choices)}.")
    return fights[0].id


def _in_words(prospects: Prospects, *, has_nerve: bool) -> str:
    chances = {
        "The squad wins": prospects.squad_wins,
        "Someone goes Down": prospects.any_down,
        "Someone dies": prospects.any_dead,
    }
    if has_nerve:
        chances["Someone Panics"] = prospects.any_panic
        chances["Someone gains a Distortion"] = prospects.any_distortion
    lines = [f"{prospects.fights} fights, give or take {points(prospects.margin)} points"]
    lines += [f"{what:<28}{percent(chance):>5}" for what, chance in chances.items()]
    lines.append(f"{'Rounds, on average':<28}{prospects.rounds:>5.1f}")
    lines += [
        f"{risk.handle}: Down {percent(risk.down)}, dead {percent(risk.dead)}"
        for risk in prospects.operators
    ]
    return "\n".join(lines)
