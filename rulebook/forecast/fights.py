"""One fight, played to its end. Its commands have no tag, so nobody can send them."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from rulebook.board.encounter import Encounter, encounter_in
from rulebook.board.positions import find_room
from rulebook.combat.compelled import finish_turn
from rulebook.combat.encounters import join
from rulebook.combat.stances import follow_stance
from rulebook.combat.starting import StartEncounter
from rulebook.combat.turns import pass_turn
from rulebook.dice.source import Dice
from rulebook.exploring.hiding import make_an_entrance
from rulebook.figures import Npc, Operator, an_operator_stands
from rulebook.forecast.matchups import Matchup, is_a_foe, unread_occasion
from rulebook.forecast.squad_play import play_sensibly
from rulebook.maps.grid import Square
from rulebook.nerve.panic import OfferPanicCheck
from rulebook.prompts import Answer, run_chain
from rulebook.resolution import resolve
from rulebook.state import Prompt, State
from rulebook.systems.chrome_blows import HitOrMiss
from rulebook.table import Command, Occasion, Question, Table

MOST_ROUNDS = 20


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"
    UNDECIDED = "undecided"


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """Each set has the ids of the Operators to whom it happened. Whoever dies has gone Down."""

    ending: Ending
    rounds: int
    """The one that is running counts as the first."""
    down: frozenset[str]
    dead: frozenset[str]
    panicked: frozenset[str]
    distorted: frozenset[str]


class _Begin(Command):
    scene: str
    extra: str | None
    beside: Square | None

    def apply(self, table: Table) -> None:
        table.takes_defaults = True
        table.set_in(self.scene)
        fight = encounter_in(table.state, self.scene)
        if self.extra and fight:
            join(table, fight, [table.figure(self.extra)], self.beside)
        elif self.extra:
            find_room(table, table.figure(self.extra), self.beside)
        hidden = [table.change(npc, hidden=False) for npc in table.state.all(Npc) if npc.hidden]
        if fight is None:
            StartEncounter(scene=self.scene).apply(table)
        for npc in hidden:
            if not (npc.dead or npc.seen or npc.out_of_sight):
                make_an_entrance(table, [npc])


class _PlayATurn(Command):
    encounter: str

    def apply(self, table: Table) -> None:
        table.takes_defaults = True
        fight = table.state.get(Encounter, self.encounter)
        table.set_in(fight.scene)
        if fight.active is None:
            pass_turn(table, fight)
            return
        figure = table.figure(fight.active)
        if isinstance(figure, Operator) and figure.conscious:
            play_sensibly(table, figure)
        elif isinstance(figure, Npc) and figure.conscious:
            follow_stance(table, figure, figure.stance)
        run_chain(table)
        if _ending(table.state, fight.id) is None:
            finish_turn(table, fight)


def _ending(state: State, fight_id: str) -> Ending | None:
    """Whoever has fled is out of it, on either side."""
    fight = state.find(Encounter, fight_id)
    figures = fight.figures(state) if fight else []
    if not an_operator_stands(figures):
        return Ending.LOST
    if not any(isinstance(npc, Npc) and is_a_foe(npc) and not npc.unaware for npc in figures):
        return Ending.WON
    return None


def _play(state: State, command: Command, dice: Dice, occasion: Occasion) -> State:
    """Prompts that bear on the fight get their first choice, and the others are dropped."""
    state = resolve(state, command, dice, occasion).state
    while prompts := state.all(Prompt):
        question = Question.load(prompts[0].question)
        if question.blocking or isinstance(question, OfferPanicCheck | HitOrMiss):
            answer = Answer(prompt=prompts[0].id, choice=question.default(state))
            state = resolve(state, answer, dice, occasion).state
        else:
            state = state.without(prompts[0].id)
    return state


def _panics(fight: Encounter | None) -> dict[str, int]:
    return {
        one.id: len(one.panics) + len(one.private_panics) + len(one.secret_panics)
        for one in (fight.entrances if fight else ())
    }


def play_out(matchup: Matchup, chance: Random) -> Outcome:
    dice = Dice(chance)
    occasion = unread_occasion("fight")
    before = matchup.state
    begin = _Begin(scene=matchup.scene, extra=matchup.extra, beside=matchup.beside)
    state = _play(before, begin, dice, occasion)
    fight = encounter_in(state, matchup.scene)
    assert fight is not None
    at_first = encounter_in(before, matchup.scene)
    first_round = at_first.round if at_first else 1
    turn = _PlayATurn(encounter=fight.id)
    standing = {operator.id for operator in before.all(Operator) if operator.hp > 0}
    down: set[str] = set()
    while not (ending := _ending(state, fight.id)) and fight.round - first_round < MOST_ROUNDS:
        state = _play(state, turn, dice, occasion)
        fight = state.find(Encounter, fight.id) or fight
        down.update(key for key in standing if state.get(Operator, key).hp <= 0)

    squad = [(old, state.get(Operator, old.id)) for old in before.all(Operator) if not old.dead]
    dead = frozenset(new.id for _, new in squad if new.dead)
    earlier = _panics(at_first)
    return Outcome(
        ending=ending or Ending.UNDECIDED,
        rounds=min(MOST_ROUNDS, fight.round - first_round + 1),
        down=dead | down,
        dead=dead,
        panicked=frozenset(key for key, n in _panics(fight).items() if n > earlier.get(key, 0)),
        distorted=frozenset(new.id for old, new in squad if len(new.record) > len(old.record)),
    )
