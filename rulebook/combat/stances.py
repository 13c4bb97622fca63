"""A turn that plays itself: an NPC's by its stance, or an Operator's by their standing order."""

from typing import ClassVar

from rulebook.board.encounter import Encounter, combatant_of
from rulebook.board.positions import distance, enemies
from rulebook.board.scene_maps import situation_in, under_fog
from rulebook.combat.attack import Attack, arms_of, attack_cost
from rulebook.combat.compelled import TurnAction, finish_turn
from rulebook.combat.defenses import FULL_DEFENSE_AP, FullDefense, TakeCover
from rulebook.combat.programs import Deploy
from rulebook.combat.tactics import (
    ap_of,
    can_hit,
    close_on,
    firing_square,
    get_in_reach,
    get_to_cover,
    head_for,
    run_for_it,
)
from rulebook.events import Fact, Line
from rulebook.figures import Figure, Npc, Stance, Wound
from rulebook.limits import Id
from rulebook.parts import Needs
from rulebook.prompts import run_chain
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.secrecy import in_sight
from rulebook.sheet.weapons import Weapon
from rulebook.state import State
from rulebook.table import Command, Table


def spares_friends(state: State, attack: Attack) -> bool:
    attacker = state.get(Figure, attack.attacker)
    known = (
        victim
        for victim in attack.victims(state)
        if in_sight(state, victim) or not attacker.with_squad
    )
    return all(victim.id != attacker.id and attacker.opposes(victim) for victim in known)


def _prey(state: State, figure: Figure) -> list[Figure]:
    """The nearest enemy is first. Each NPC breaks ties its own way, so that they do not pile on."""
    found = enemies(state, figure)
    if not found:
        return []
    shift = figure.number % len(found)
    return sorted(found[shift:] + found[:shift], key=lambda enemy: distance(state, figure, enemy))


def arms_against(state: State, figure: Figure, target: Figure) -> list[Weapon]:
    """The deadliest weapon is first. A blast that would catch its own side is left out."""

    def is_safe(weapon: Weapon) -> bool:
        return not weapon.radius or spares_friends(
            state, Attack(attacker=figure.id, target=target.id, weapon=weapon.key)
        )

    squares = distance(state, figure, target)
    arms = arms_of(state, figure)
    arms = arms[:-1] or arms  # Bare hands are for those with nothing else.
    return sorted(filter(is_safe, arms), key=lambda weapon: -weapon.at(squares).mean)


def _attack(table: Table, figure: Figure, *, may_move: bool) -> bool:
    """As often as their turn can pay for. Says whether they attacked at all."""
    state = table.state
    is_unarmed = len(figure.arms) == 1
    if (is_unarmed or ap_of(state, figure) < attack_cost(state, figure.id)) and _deploy(
        table, figure
    ):
        return True
    has_attacked = False
    while ap_of(table.state, figure) >= attack_cost(table.state, figure.id):
        if not _attack_once(table, table.figure(figure.id), may_move=may_move):
            break
        has_attacked = True
    return has_attacked


def _attack_once(table: Table, figure: Figure, *, may_move: bool) -> bool:
    state = table.state
    for target in _prey(state, figure):
        for weapon in arms_against(state, figure, target):
            if can_hit(state, figure, target, weapon) or (
                may_move
                and not weapon.radius
                and firing_square(state, figure, target, weapon)
                and get_in_reach(table, figure, target, weapon)
            ):
                attack = Attack(attacker=figure.id, target=target.id, weapon=weapon.key)
                return not table.attempt(attack)
    return _deploy(table, figure)


def _deploy(table: Table, figure: Figure) -> bool:
    """Says whether they ran a harmful program, which they do at the nearest enemy."""
    harmful = [program for program in figure.programs if program.damage or program.condition]
    if not (harmful and (prey := _prey(table.state, figure))):
        return False
    return not table.attempt(Deploy(combatant=figure.id, program=harmful[0].id, target=prey[0].id))


def follow_stance(table: Table, figure: Figure, stance: Stance) -> None:
    if not table.has.attacks:
        return
    if stance is Stance.WARY and figure.wound is not Wound.HEALTHY:
        run_for_it(table, figure)
    elif stance is Stance.HOLD:
        if not combatant_of(table.state, figure.id).cover:
            get_to_cover(table, figure, ap_of(table.state, figure))
        if (
            not _attack(table, figure, may_move=False)
            and ap_of(table.state, figure) >= FULL_DEFENSE_AP
        ):
            table.attempt(FullDefense(combatant=figure.id))
    elif _attack(table, figure, may_move=True):
        if stance is not Stance.RAMPAGE and not figure.usual_weapon.melee:
            table.attempt(TakeCover(combatant=figure.id))
    elif prey := _prey(table.state, figure):
        close_on(table, figure, prey[0], ap_of(table.state, figure))
    elif not figure.with_squad:
        _follow_the_trail(table, figure)


def _follow_the_trail(table: Table, figure: Figure) -> None:
    situation = situation_in(table.state, figure.scene)
    if situation and situation.sighting and under_fog(table.state, figure.scene):
        head_for(table, figure, [situation.sighting], ap_of(table.state, figure))


class PlayStance(TurnAction, tag="play_stance"):
    """Plays an NPC’s turn by its stance; with `onward`, those of the NPCs after it too."""

    needs: ClassVar[Needs] = ("attacks",)
    label: ClassVar[str] = "Play its stance"
    can_be_an_order: ClassVar[bool] = False

    onward: bool = False
    """Go on through each NPC that comes next in this round."""

    def apply(self, table: Table) -> None:
        figure, encounter = self.begin(table, "takes its turn")
        if not isinstance(figure, Npc):
            raise Refusal(f"{figure.handle} is an Operator, and has no stance.")
        if self.onward:
            table.retitle("plays the NPCs")
        npc: Npc | None = figure
        while npc:
            follow_stance(table, npc, npc.stance)
            run_chain(table)
            finish_turn(table, encounter)
            now = table.state.find(Encounter, encounter.id)
            if not (self.onward and now and now.round == encounter.round):
                return
            encounter = now
            npc = table.state.find(Npc, now.active)


class StanceSet(Fact, tag="stance_set"):
    who: Ref
    stance: Stance

    def line(self) -> Line:
        return Line(text=f"{self.who}: {self.stance.label}.")


class SetStance(Command, tag="set_stance"):
    """Sets what an NPC does when Control does not choose for it."""

    needs: ClassVar[Needs] = ("attacks",)
    in_stories: ClassVar[bool] = False

    npc: Id
    stance: Stance

    def apply(self, table: Table) -> None:
        npc = table.state.get(Npc, self.npc)
        table.set_in(npc.scene)
        table.change(npc, stance=self.stance)
        table.tell(StanceSet(who=npc.ref, stance=self.stance), to=CONTROL)
