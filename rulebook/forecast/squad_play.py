"""How a forecast plays an Operator's turn: first aid, then one target for all, then cover."""

from rulebook.board.encounter import combatant_of
from rulebook.board.positions import enemies, next_to, others_in_the_fight, place_on_map, square_of
from rulebook.combat.attack import Attack, attack_cost, out_of_reach
from rulebook.combat.compelled import give_in
from rulebook.combat.defenses import TakeCover, no_cover_at_hand
from rulebook.combat.first_aid import SKILL, FirstAid
from rulebook.combat.movement import within_reach
from rulebook.combat.stances import arms_against
from rulebook.combat.tactics import ap_of, can_hit, close_on, firing_square, walk_to
from rulebook.figures import Figure, Npc, Operator, Wound
from rulebook.sheet.weapons import Weapon
from rulebook.state import State
from rulebook.table import Table

IN_WORDS = (
    "An Operator gives first aid to a bleeding squadmate whom they can reach in that turn: at once "
    "if they have Medicine, and otherwise when death is two rounds off.",
    "Otherwise they attack the worst wounded enemy that they can hit, with the deadliest weapon "
    "that spares their friends. If they can hit none, they close in.",
    "With what is left of the turn they take cover, or step to where they can.",
    "They obey compulsions, and never retreat by choice. They use no drugs or programs, Burn no "
    "Conviction, and spend Luck, Core dice and Prophecy dice only by their standing orders.",
)

_WORST_FIRST = list(reversed(Wound))


def play_sensibly(table: Table, operator: Operator) -> None:
    if give_in(table, operator):
        return
    _give_first_aid(table, operator)
    aim = None
    while _can_attack(table.state, operator):
        aim = _take_aim(table, table.operator(operator.id))
        if aim is None:
            break
        target, weapon = aim
        if table.attempt(Attack(attacker=operator.id, target=target.id, weapon=weapon.key)):
            break
    _seek_cover(table, table.operator(operator.id), aim)


def _can_attack(state: State, operator: Operator) -> bool:
    is_awake = state.get(Operator, operator.id).conscious
    return is_awake and ap_of(state, operator) >= attack_cost(state, operator.id)


def _give_first_aid(table: Table, medic: Operator) -> None:
    state = table.state
    if not any(ally.bleeding for ally in state.all(Operator)):
        return
    spare = ap_of(state, medic) - FirstAid.price(state)
    for patient in others_in_the_fight(state, medic) if spare >= 0 else ():
        if _is_worth_aiding(state, medic, patient) and _get_beside(table, medic, patient, spare):
            table.attempt(FirstAid(combatant=medic.id, patient=patient.id))
            return


def _is_worth_aiding(state: State, medic: Operator, patient: Figure) -> bool:
    is_dying = patient.hp - 2 * state.settings.bleed <= -patient.max_hp
    is_trained = bool(medic.skills.get(SKILL))
    return isinstance(patient, Operator) and patient.bleeding and (is_trained or is_dying)


def _get_beside(table: Table, medic: Operator, patient: Figure, ap: int) -> bool:
    state = table.state
    where = place_on_map(state, medic)
    there = square_of(state, patient.id)
    if next_to(state, medic, patient) or not (where and there):
        return True
    beside = (at for at in within_reach(state, medic, ap) if where[0].can_touch(at, there))
    return walk_to(table, medic, next(beside, None))


def _take_aim(table: Table, operator: Operator) -> tuple[Figure, Weapon] | None:
    """They move only if they can hit nobody from where they stand."""
    state = table.state
    alert = [
        enemy
        for enemy in enemies(state, operator)
        if not (isinstance(enemy, Npc) and enemy.unaware)
    ]
    aims = []
    for target in sorted(alert, key=lambda enemy: _WORST_FIRST.index(enemy.wound)):
        for weapon in arms_against(state, operator, target):
            if can_hit(state, operator, target, weapon):
                return target, weapon
            if not weapon.radius:
                aims.append((target, weapon))
    for target, weapon in aims:
        if walk_to(table, operator, firing_square(state, operator, target, weapon)):
            return target, weapon
    if alert:
        close_on(table, operator, alert[0], ap_of(state, operator))
    return None


def _seek_cover(table: Table, operator: Operator, aim: tuple[Figure, Weapon] | None) -> None:
    """They leave their square only for one from which they can still hit their target."""
    state = table.state
    if combatant_of(state, operator.id).cover:
        return
    where = place_on_map(state, operator)
    ap = ap_of(state, operator)
    if where and aim and ap and no_cover_at_hand(state, operator):
        grid = where[0]
        target, weapon = aim
        end = square_of(state, target.id)
        sheltered = (at for at in within_reach(state, operator, ap) if at in grid.sheltered)
        with_a_shot = (at for at in sheltered if end and not out_of_reach(grid, at, end, weapon))
        walk_to(table, operator, next(with_a_shot, None))
    can_pay = ap_of(table.state, operator) >= TakeCover.price(state)
    if can_pay and not no_cover_at_hand(table.state, operator):
        table.attempt(TakeCover(combatant=operator.id))
