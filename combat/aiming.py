"""A Move or an attack, shown on the map before it is confirmed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.engine.projection.figures import FigureView, OperatorView
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.viewer import Viewer
from combat.maps import drawing
from rulebook.combat.attack import MOST_TARGETS, Attack
from rulebook.combat.movement import Move
from rulebook.combat.plans import Plan, Reach
from rulebook.figures import Wound
from rulebook.maps.grid import Square
from rulebook.sheet.weapons import Weapon
from rulebook.tagged import Json


def targets_for(viewer: Viewer, attacker: FigureView) -> list[FigureView]:
    """Whom they are compelled to attack, then the other side, the standing, and the nearest."""
    table = viewer.table
    fight = table.encounter_of(attacker.id)
    fighting = {place.id for place in fight.combatants} if fight else set()
    compulsion = attacker.compulsion if isinstance(attacker, OperatorView) else None
    victim = compulsion.target if compulsion and not compulsion.flee else None

    def rank(target: FigureView) -> tuple[bool, bool, bool, int]:
        ally = target.with_squad == attacker.with_squad
        return target.id != victim, ally, not target.conscious, _distance(table, attacker, target)

    def can_be_chosen(target: FigureView) -> bool:
        present = target.id in fighting if fight else target.scene == attacker.scene
        # Control is offered everyone, to be able to override a compulsion.
        free = viewer.is_control or not victim
        is_unseen = target.hidden or target.out_of_sight
        return free and present and target.id != attacker.id and not is_unseen

    living = (figure for figure in table.figures.values() if figure.wound is not Wound.DEAD)
    return sorted(
        (operator for operator in living if operator.id == victim or can_be_chosen(operator)),
        key=rank,
    )


def _distance(table: TableView, one: FigureView, other: FigureView | None) -> int:
    """With no map, everyone is within reach."""
    here = table.square_of(one)
    there = table.square_of(other) if other else None
    return here.distance(there) if here and there else 0


@dataclass(frozen=True)
class Proposal:
    command: Move | Attack
    plan: Plan
    warning: str
    """What the orders so far would fall short of, with this added."""

    @property
    def fields(self) -> Json:
        return self.command.model_dump(mode="json", exclude_defaults=True)

    @property
    def path(self) -> str:
        return drawing.line(self.plan.path) if self.plan.path else ""

    @property
    def blast(self) -> str:
        return drawing.area(self.plan.blast)


@dataclass(frozen=True)
class Aim:
    """What the board's controls hold. Whatever is empty takes the likeliest choice."""

    viewer: Viewer
    figure: FigureView
    turn: int | None
    weapon_key: str = ""
    target_id: str = ""
    also: Sequence[str] = ()
    square: Square | None = None

    @cached_property
    def targets(self) -> list[FigureView]:
        return targets_for(self.viewer, self.figure)

    @property
    def listed_targets(self) -> list[FigureView]:
        """The other side first. The order holds as people move, so a list does not reshuffle."""
        side = self.figure.with_squad
        offered = {target.id for target in self.targets}
        found = [figure for figure in self.viewer.table.figures.values() if figure.id in offered]
        return sorted(found, key=lambda target: (target.with_squad == side, not target.conscious))

    @cached_property
    def target(self) -> FigureView | None:
        """One's own side and the fallen are aimed at only by choice, or under a compulsion."""
        figure = self.figure
        compulsion = figure.compulsion if isinstance(figure, OperatorView) else None
        victim = compulsion.target if compulsion and not compulsion.flee else None
        chosen = [target for target in self.targets if target.id == self.target_id]
        likely = [
            one
            for one in self.targets
            if one.id == victim or (one.conscious and one.with_squad != figure.with_squad)
        ]
        return next(iter(chosen or likely), None)

    @cached_property
    def weapon(self) -> Weapon:
        """Unless one is chosen: of those that reach, the last used, or else the strongest.

        A blast is never the likeliest choice while they have anything else.
        """
        distance = _distance(self.viewer.table, self.figure, self.target)

        def precedence(weapon: Weapon) -> tuple[bool, bool, bool, bool, float]:
            return (
                weapon.key != self.weapon_key,
                bool(weapon.radius),
                weapon.reach < distance,
                weapon.key != self.figure.last_weapon,
                -weapon.at(distance).mean,
            )

        return min(self.figure.weapons, key=precedence)

    def _proposal(self, command: Move | Attack) -> Proposal:
        return Proposal(command, self.viewer.plan(command), self.viewer.warning_with(command))

    @cached_property
    def move(self) -> Proposal | None:
        if self.square is None:
            return None
        move = Move(combatant=self.figure.id, to=self.square, turn=self.turn)
        return self._proposal(move)

    @cached_property
    def attack(self) -> Proposal | None:
        """A chosen square is a place to go, and for an area weapon also one to throw at."""
        weapon = self.weapon
        target = None if self.square else self.target
        if not (self.viewer.settings.has.attacks and (target or (self.square and weapon.radius))):
            return None
        also = {figure.id for figure in self.targets if weapon.radius and figure is not target}
        attack = Attack(
            attacker=self.figure.id,
            weapon=weapon.key,
            target=target.id if target else None,
            targets=tuple(other for other in self.also if other in also)[:MOST_TARGETS],
            square=self.square,
            turn=self.turn,
        )
        return self._proposal(attack)

    @property
    def caught(self) -> list[FigureView]:
        figures = self.viewer.table.figures
        return [figures[figure] for figure in self.attack.plan.caught] if self.attack else []

    @property
    def own_side_hit(self) -> str:
        """The names of those on the attacker's own side whom the attack could hurt."""
        victims = self.caught if self.weapon.radius else filter(None, [self.target])
        side = self.figure.with_squad
        return ", ".join(victim.handle for victim in victims if victim.with_squad == side)

    @cached_property
    def _reach(self) -> Reach:
        return self.viewer.reach(self.figure.id)

    @property
    def reach(self) -> list[tuple[str, str]]:
        """For each number of AP, the area that takes no more, and its outline."""
        costs = self._reach.costs
        areas = ({at for at in costs if costs[at] <= ap} for ap in sorted(set(costs.values())))
        return [(drawing.area(area), drawing.rim(area)) for area in areas]

    @property
    def routes(self) -> tuple[str, str] | None:
        """The ways and their costs, from which the page draws a route without asking."""
        fight = self.viewer.table.encounter_of(self.figure.id)
        if fight is None or fight.grid is None:
            return None
        return drawing.ways(self._reach, fight.grid), drawing.costs(self._reach, fight.grid)

    @property
    def planned(self) -> str:
        """The way from where they stand to where their orders so far would take them."""
        fights = (
            self.viewer.table.encounter_of(self.figure.id),
            self.viewer.rehearsal(self.figure.id),
        )
        ends = [
            place.square
            for fight in fights
            if fight
            for place in fight.combatants
            if place.id == self.figure.id
        ]
        return drawing.line(filter(None, ends)) if len(set(ends)) > 1 else ""

    @property
    def planned_blasts(self) -> str:
        return drawing.area(self.viewer.blasts_ordered(self.figure.id))
