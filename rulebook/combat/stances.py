"""An NPC plays its own turn, by its stance."""

from rulebook.combat.actions import FULL_DEFENSE_AP, FullDefense, TakeCover
from rulebook.combat.attack import Attack
from rulebook.combat.board import Encounter, combatant_of
from rulebook.combat.compelled import TurnAction, finish_turn
from rulebook.combat.positions import distance, enemies
from rulebook.combat.programs import Deploy
from rulebook.combat.tactics import (
    ap_of,
    can_hit,
    close_on,
    firing_square,
    get_in_reach,
    get_to_cover,
    run_for_it,
)
from rulebook.combat.weapons import Weapon
from rulebook.figures import Figure, Npc, Stance, Wound
from rulebook.limits import Id
from rulebook.prompts import run_chain
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.state import State
from rulebook.table import Command, Table


def _prey(state: State, npc: Npc) -> list[Figure]:
    """Nearest first. Each NPC breaks ties its own way, so that a mapless fight is no pile-on."""
    found = enemies(state, npc)
    if not found:
        return []
    shift = npc.number % len(found)
    return sorted(found[shift:] + found[:shift], key=lambda each: distance(state, npc, each))


def _arms_against(state: State, npc: Npc, target: Figure) -> list[Weapon]:
    """Deadliest first, and no blast that would catch its own side."""

    def spares_friends(weapon: Weapon) -> bool:
        caught = Attack(attacker=npc.id, target=target.id, weapon=weapon.key).victims(state)
        return all(each.id != npc.id and npc.opposes(each) for each in caught)

    squares = distance(state, npc, target)
    arms = npc.arms[:-1] or npc.arms  # Bare hands are for those with nothing else.
    return sorted(filter(spares_friends, arms), key=lambda each: -each.at(squares).mean)


def _attack(table: Table, npc: Npc, *, may_move: bool) -> bool:
    state = table.state
    for target in _prey(state, npc):
        for weapon in _arms_against(state, npc, target):
            if can_hit(state, npc, target, weapon) or (
                may_move
                and not weapon.radius
                and firing_square(state, npc, target, weapon)
                and get_in_reach(table, npc, target, weapon)
            ):
                attack = Attack(attacker=npc.id, target=target.id, weapon=weapon.key)
                return not table.attempt(attack)
    harmful = (each for each in npc.programs if each.damage or each.condition)
    for program, target in zip(harmful, _prey(state, npc), strict=False):
        return not table.attempt(Deploy(combatant=npc.id, program=program.id, target=target.id))
    return False


def follow_stance(table: Table, npc: Npc) -> None:
    if npc.stance is Stance.WARY and npc.wound is not Wound.HEALTHY:
        run_for_it(table, npc)
    elif npc.stance is Stance.HOLD:
        if not combatant_of(table.state, npc.id).cover:
            get_to_cover(table, npc, ap_of(table.state, npc))
        if not _attack(table, npc, may_move=False) and ap_of(table.state, npc) >= FULL_DEFENSE_AP:
            table.attempt(FullDefense(combatant=npc.id))
    elif _attack(table, npc, may_move=True):
        if npc.stance is not Stance.RAMPAGE and not npc.usual_weapon.melee:
            table.attempt(TakeCover(combatant=npc.id))
    elif prey := _prey(table.state, npc):
        close_on(table, npc, prey[0], ap_of(table.state, npc))


class PlayStance(TurnAction, tag="play_stance"):
    onward: bool = False
    """Go on through each NPC that comes next in this round."""

    def apply(self, table: Table) -> None:
        figure, encounter = self.begin(table, "takes its turn")
        if not isinstance(figure, Npc):
            raise Refusal(f"{figure.handle} is an Operator, and has no stance.")
        if self.onward:
            table.speaker, table.caption, table.cover = "", "plays the NPCs", None
        npc: Npc | None = figure
        while npc:
            follow_stance(table, npc)
            run_chain(table)
            finish_turn(table, encounter)
            now = table.state.find(Encounter, encounter.id)
            if not (self.onward and now and now.round == encounter.round):
                return
            encounter, npc = now, table.state.find(Npc, now.active)


class SetStance(Command, tag="set_stance"):
    npc: Id
    stance: Stance

    def apply(self, table: Table) -> None:
        npc = table.state.get(Npc, self.npc)
        table.set_in(npc.scene)
        table.change(npc, stance=self.stance)
        table.announce("stance_set", f"{npc.handle}: {self.stance.label}.", about=npc, to=CONTROL)
