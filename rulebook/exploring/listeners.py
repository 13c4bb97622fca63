"""Tokens and sight are looked after around every command, so that none can forget."""

from datetime import datetime

from rulebook import hooks
from rulebook.board.encounter import encounter_of
from rulebook.board.positions import find_room, squares_in
from rulebook.board.scene_maps import Situation
from rulebook.exploring.sight import look_around
from rulebook.exploring.stealth import alert
from rulebook.figures import Figure, Npc
from rulebook.prompts import run_chain
from rulebook.state import State, Timer
from rulebook.table import Command, Table


def _settle(table: Table, *, quietly: bool = False) -> None:
    """Everyone in a Scene has a token on its map, and nobody else has."""
    for situation in table.state.all(Situation):
        here = [figure for figure in table.state.all(Figure) if figure.scene == situation.scene]
        idle = {figure.id for figure in here if not encounter_of(table.state, figure.id)}
        if situation.tokens.keys() - idle:
            tokens = {key: square for key, square in situation.tokens.items() if key in idle}
            table.change(situation, tokens=tokens)
        placed = squares_in(table.state, situation.scene)
        for figure in here:
            if figure.id not in placed and not figure.dead:
                find_room(table, figure)
        look_around(table, situation.scene, quietly=quietly)


@hooks.command_applied.listen
def _look_before_the_consequences(table: Table, command: Command) -> None:
    _settle(table)


@hooks.command_ended.listen
def _look_after_them(table: Table, before: State) -> None:
    _settle(table)
    run_chain(table)


@hooks.undone.listen
def _look_again(table: Table, back: list[tuple[Timer, datetime]]) -> None:
    _settle(table, quietly=True)


@hooks.survived_harm.listen
def _wake_to_pain(table: Table, figure: Figure, lost: int) -> None:
    if isinstance(figure, Npc):
        alert(table, figure)
