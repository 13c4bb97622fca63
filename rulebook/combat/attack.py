"""Making an attack: what it can reach, what it costs, and its roll."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rulebook import hooks
from rulebook.board.action_points import spend_ap
from rulebook.board.actions import FightAction, name_in_orders
from rulebook.board.compulsions import compulsion_of
from rulebook.board.encounter import change_combatant, combatant_of
from rulebook.board.positions import distance, not_in_one_fight, place_on_map, square_of, squares_in
from rulebook.board.scene_maps import map_in
from rulebook.checks.roll_command import RollCommand
from rulebook.combat_system import CombatSystem
from rulebook.dice.edges import Pool
from rulebook.dice.sums import Sum
from rulebook.events import Fact, Line
from rulebook.exploring.stealth import make_a_noise
from rulebook.figures import Figure, Npc, Operator
from rulebook.limits import Count, Id
from rulebook.maps.grid import Grid, Square, require_floor
from rulebook.parts import Needs
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.sheet.terms import Save, Score
from rulebook.sheet.weapons import WEAPONS, Weapon
from rulebook.state import State
from rulebook.table import Table
from rulebook.tagged import added
from rulebook.trials import Trial

ATTACK_AP = 2
MOST_TARGETS = 25


@dataclass(frozen=True)
class UnderScore:
    """The one d100 that decides an attack."""

    pool: Pool
    goal: Sum
    name: str
    is_a_save: bool


class Attacking(CombatSystem):
    """A combat system in which the rules resolve attacks."""

    @abstractmethod
    def pool(self, state: State, attack: "Attack") -> Pool: ...

    @abstractmethod
    def strike(
        self, table: Table, attack: "Attack", victims: list[Figure], *, may_wait: bool
    ) -> None:
        """It calls `attack.spend`, and then tells what came of it."""

    def decided_by(self, state: State, attack: "Attack", target: Figure) -> UnderScore | None:
        """For the odds. There is none if attack and defense are both rolled."""
        return None


def attack_rules(state: State) -> Attacking:
    system = state.settings.system
    if not isinstance(system, Attacking):
        raise Refusal("In this campaign, rolls and damage are given by hand.")
    return system


def arms_of(state: State, figure: Figure) -> list[Weapon]:
    return list(map(state.settings.system.armed, figure.arms))


def attack_cost(state: State, attacker_id: str) -> int:
    return state.settings.system.price(ATTACK_AP) + combatant_of(state, attacker_id).jammed


def out_of_reach(grid: Grid, start: Square, end: Square, weapon: Weapon) -> str:
    if (squares := start.distance(end)) > weapon.reach:
        return f"That is {squares} squares away, and {weapon.name} reaches {weapon.reach}."
    return "" if grid.is_clear(start, end) else "A wall is in the way."


def living_target(state: State, actor: Figure, target_id: str, field: str = "target") -> Figure:
    target = state.find(Figure, target_id)
    if target is None or not in_sight(state, target):
        raise Refusal("There is no such target in sight.", field=field)
    if target.scene != actor.scene:
        raise Refusal("That target is in another Scene.", field=field)
    if target.dead:
        raise Refusal(f"{target.handle} is already dead.", field=field)
    return target


class Attack(RollCommand, FightAction, tag="attack"):
    """Resolves defense, damage, armor, wounds and all that they trigger.

    An area weapon takes a `square` on a map, or further `targets` with no map.
    """

    needs: ClassVar[Needs] = ("attacks",)
    label: ClassVar[str] = "Attack"
    least_ap: ClassVar[int] = ATTACK_AP
    actor_field: ClassVar[str] = "attacker"
    target_field: ClassVar[str] = "target"
    button_order: ClassVar[int | None] = None

    attacker: Id
    weapon: Id
    """A standard weapon's key, or the name of one of their own."""
    target: Id | None = None
    targets: Annotated[tuple[Id, ...], Field(max_length=MOST_TARGETS)] = ()
    """With no map, who else an area attack catches."""
    square: Square | None = None
    """On a map, where an area attack lands. Left out, on its target."""
    damage_advantage: Count = 0
    damage_disadvantage: Count = 0
    burn: Count = added(0)
    save: Save | None = added(None)
    """Where enemies do not roll, the Save that resists an NPC's attack."""

    def cost(self, state: State) -> int:
        return attack_cost(state, self.attacker)

    def describe(self, state: State) -> str:
        try:
            weapon = self.arm(state)
        except Refusal:
            return super().describe(state)
        named = filter(None, (self.target, *self.targets))
        aim = self.square or ", ".join(name_in_orders(state, target) for target in named)
        return f"Attack {aim} with {weapon.name}"

    def refuse_as_an_order(self, state: State) -> None:
        if objection := self.objections(state).get("weapon"):
            raise Refusal(objection, field="actions")

    def arm(self, state: State) -> Weapon:
        """The weapon, as it works at this range."""
        attacker = state.get(Figure, self.attacker)
        carried = [weapon for weapon in attacker.arms if weapon.key == self.weapon]
        if not (carried or self.weapon in WEAPONS):
            known = WEAPONS | {weapon.key: weapon for weapon in attacker.arms}
            raise Refusal(
                f"There is no weapon {self.weapon!r}. The weapons are {', '.join(known)}.",
                field="weapon",
            )
        weapon = state.settings.system.armed(carried[0] if carried else WEAPONS[self.weapon])
        if weapon.close and (target := state.find(Figure, self.target)):
            return weapon.at(distance(state, attacker, target))
        return weapon

    def aimed_at(self, state: State) -> Square | None:
        return self.square or square_of(state, self.target)

    def blast(self, state: State, ground: Grid | None = None) -> list[Square]:
        """On the map as the attacker knows it, unless another is given."""
        if not (radius := self.arm(state).radius):
            return []
        where = place_on_map(state, state.get(Figure, self.attacker))
        center = self.aimed_at(state)
        return (ground or where[0]).around(center, radius) if where and center else []

    def victims(self, state: State, ground: Grid | None = None) -> list[Figure]:
        """Everyone who must defend. Those in a blast do so in order of joining."""
        if blast := self.blast(state, ground):
            squares = squares_in(state, state.get(Figure, self.attacker).scene)
            ids = [figure_id for figure_id, square in squares.items() if square in blast]
        else:
            ids = list(dict.fromkeys(filter(None, (self.target, *self.targets))))
        return [figure for figure_id in ids if not (figure := state.get(Figure, figure_id)).dead]

    def is_a_surprise(self, state: State) -> bool:
        """One roll serves a whole blast, so everyone who is seen in it must be unaware."""
        if not any(npc.unaware for npc in state.all(Npc)):
            return False
        seen = [victim for victim in self.victims(state) if in_sight(state, victim)]
        return bool(seen) and all(isinstance(one, Npc) and one.unaware for one in seen)

    def trial(self, state: State) -> Trial:
        weapon = self.arm(state)
        return Trial(
            score=Score.COMBAT,
            skill=weapon.skill,
            weapon=self.weapon,
            target=self.target,
            cybertech=self.cybertech or weapon.cybertech,
        )

    def pool(self, state: State) -> Pool:
        return attack_rules(state).pool(state, self)

    def _refuse_a_senseless_aim(self, state: State, attacker: Figure, weapon: Weapon) -> None:
        where = place_on_map(state, attacker)
        if not (self.target or self.targets or self.square):
            raise Refusal("Choose a target.", field="target")
        if not weapon.radius and (self.square or self.targets):
            raise Refusal(f"{weapon.name} takes one target.", field="target")
        if where and self.targets:
            raise Refusal("On a map a blast catches whoever is in it.", field="targets")
        require_floor(where[0] if where else None, self.square, "square")

    def objections(self, state: State) -> dict[str, str]:
        attacker = state.get(Figure, self.attacker)
        weapon = self.arm(state)
        self._refuse_a_senseless_aim(state, attacker, weapon)
        objections = super().objections(state)
        if self.burn and not (
            state.settings.has.saves_for_defense and isinstance(attacker, Operator)
        ):
            raise Refusal("Conviction is Burned only before a d100.", field="burn")
        if isinstance(attacker, Operator) and self.burn > attacker.conviction:
            objections["burn"] = f"{attacker.handle} has {attacker.conviction} Conviction to Burn."
        compulsion = compulsion_of(state, attacker)
        for target_id in filter(None, (self.target, *self.targets)):
            target = living_target(state, attacker, target_id)
            if compulsion and not compulsion.flee and compulsion.target == target.id:
                pass  # A compulsion finds its target outside the fight too, even their own body.
            elif target.id == attacker.id and not weapon.radius:
                objections["target"] = "Choose a target other than the attacker."
            elif apart := not_in_one_fight(state, attacker, target):
                objections["target"] = apart
        where = place_on_map(state, attacker)
        end = self.aimed_at(state)
        if where and end and (objection := out_of_reach(*where, end, weapon)):
            objections["target"] = objection
        if all(arm.key != weapon.key for arm in attacker.arms):
            names = ", ".join(weapon.name for weapon in attacker.arms)
            objections["weapon"] = f"{attacker.handle} does not carry that. They have: {names}."
        return objections

    def apply(self, table: Table) -> None:
        attacker = table.figure(self.attacker)
        objections = self.objections(table.state)
        named = filter(None, (self.target, *self.targets))
        aim = self.square or ", ".join(
            table.figure(figure_id).handle for figure_id in dict.fromkeys(named)
        )
        table.head(f"attacks {aim} · {self.arm(table.state).name}", attacker, unseen="attacks")
        cost = attack_cost(table.state, attacker.id)
        spend_ap(table, attacker, cost, self.turn, target=None if self.square else self.target)
        for field, objection in objections.items():
            table.forbid(objection, field=field)
        self.strike(table, may_wait=True)

    def _meets_an_unknown_wall(self, state: State, ground: Grid) -> bool:
        where = place_on_map(state, state.get(Figure, self.attacker))
        end = self.aimed_at(state)
        if where is None or end is None:
            return False
        return where[0].is_clear(where[1], end) and not ground.is_clear(where[1], end)

    def strike(self, table: Table, *, may_wait: bool) -> None:
        state = table.state
        attacker = table.figure(self.attacker)
        shown = map_in(state, attacker.scene)
        ground = shown.ground if shown else None
        if ground and self._meets_an_unknown_wall(state, ground):
            table.tell(ShotStopped())
            hooks.weapon_used(table, attacker, self.weapon)
            return
        victims = self.victims(state, ground)
        table.touched.update(victim.id for victim in victims)
        attack_rules(state).strike(table, self, victims, may_wait=may_wait)

    def spend(self, table: Table) -> None:
        """Uses up a grenade, and any mishap that lasted until this attack."""
        attacker = table.change(table.figure(self.attacker), last_weapon=self.weapon)
        hooks.weapon_used(table, attacker, self.weapon)
        change_combatant(table, attacker.id, jammed=False, rattled=False)

    def be_heard(self, table: Table, weapon: Weapon) -> None:
        if weapon.radius or not weapon.melee:
            make_a_noise(table, table.figure(self.attacker), self.aimed_at(table.state))


class ShotStopped(Fact, tag="shot_stopped"):
    def line(self) -> Line:
        return Line(text="Something unseen is in the way, and the attack comes to nothing.")


class TargetGone(Fact, tag="target_gone"):
    deed: Literal["attack", "program"]

    def line(self) -> Line:
        return Line(text=f"The target is gone, and the {self.deed} comes to nothing.")
