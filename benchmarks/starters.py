"""How the starter enemies fare against the first four ready-made Operators, with no map.

Their descriptions give these figures. Run `python -m benchmarks.starters` after a change of rules.
"""

from itertools import islice

from benchmarks.engine_fights import Game
from rulebook.combat.prepared import MOST_PLACED, Prepared
from rulebook.combat.templates import starters_of
from rulebook.forecast.matchups import matchup_of
from rulebook.forecast.tallies import Prospects, outcomes, prospects_of
from rulebook.squad.ready_mades import READY_MADES
from rulebook.state import State

FIGHTS = 200
COUNTS = (1, 2, 3, 4, 6, 8, 12, 16, 24, MOST_PLACED)


def new_squad(game_name: str) -> State:
    game = Game(State.of(), seed=0)
    if game_name != game.state.settings.game:
        game.do("change_settings", set={"game": game_name})
    for one in READY_MADES[:4]:
        game.do("take_ready_made", key=one.key)
    return game.state


def against(squad: State, template: str, count: int, fights: int = FIGHTS) -> Prospects:
    game = Game(squad, seed=1)
    game.do("prepare_encounter", name="Trial")
    prepared = game.state.all(Prepared)[0].id
    game.do("prepare_npc", prepared=prepared, template=template, count=count)
    matchup = matchup_of(game.state, prepared)
    return prospects_of(matchup, list(islice(outcomes(matchup, seed=0), fights)))


def main() -> None:
    print("| Game | Enemy | Their number: the squad wins, and someone goes Down |")
    for game_name in ("joined", "chrome"):
        squad = new_squad(game_name)
        for key, template in starters_of(squad.settings).items():
            results = []
            for count in COUNTS:
                odds = against(squad, key, count)
                results.append(f"{count}: {odds.squad_wins:.0%}, {odds.any_down:.0%}")
                if odds.squad_wins < 0.5:
                    break
            print(f"| {game_name} | {template.profile.name} | {'; '.join(results)} |", flush=True)


if __name__ == "__main__":
    main()
