"""A Move or an attack, shown on the map before it is confirmed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.engine.projection.figures import FigureView, OperatorView
from campaigns.engine.projection.viewer import Viewer
from combat import drawing
from rulebook.combat.attack import MOST_TARGETS, Attack
from rulebook.combat.movement import Move
from rulebook.combat.plans import Plan
from rulebook.figures import Wound
from rulebook.maps.grid import Square
from rulebook.sheet.weapons import Weapon
from rulebook.tagged import Json


def targets_for(viewer: Viewer, attacker: FigureView) -> list[FigureView]:
    """Whom they are compelled to attack, then the other side, the standing, and the nearest."""
    table = viewer.table
    fight = table.encounter_of(attacker.id)
    squares = {place.id: place.square for place in fight.combatants} if fight else {}
    compulsion = attacker.compulsion if isinstance(attacker, OperatorView) else None
    victim = compulsion.target if compulsion and not compulsion.flee else None

    def rank(target: FigureView) -> tuple[bool, bool, bool, int]:
        here = squares.get(attacker.id)
        there = squares.get(target.id)
        ally = target.with_squad == attacker.with_squad
        return (
            target.id != victim,
            ally,
            not target.conscious,
            here.distance(there) if here and there else 0,
        )

    def can_be_chosen(target: FigureView) -> bool:
        present = target.id in squares if fight else target.scene == attacker.scene
        # Control is offered everyone, to be able to override a compulsion.
        free = viewer.is_control or not victim
        return free and present and target.id != attacker.id and not target.hidden

    living = (figure for figure in table.figures.values() if figure.wound is not Wound.DEAD)
    return sorted(
        (operator for operator in living if operator.id == victim or can_be_chosen(operator)),
        key=rank,
    )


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
    def target(self) -> FigureView | None:
        return min(self.targets, key=lambda figure: figure.id != self.target_id, default=None)

    @property
    def at_an_ally(self) -> bool:
        target = None if self.square else self.target
        return target is not None and target.with_squad == self.figure.with_squad

    @property
    def weapon(self) -> Weapon:
        wanted = self.weapon_key or self.figure.last_weapon
        return min(self.figure.weapons, key=lambda weapon: weapon.key != wanted)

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
        if not (target or (self.square and weapon.radius)):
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
    def reach(self) -> list[tuple[str, str]]:
        """For each number of AP, the area that takes no more, and its outline."""
        costs = self.viewer.reach(self.figure.id)
        areas = ({at for at in costs if costs[at] <= ap} for ap in sorted(set(costs.values())))
        return [(drawing.area(area), drawing.rim(area)) for area in areas]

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
    def chosen(self) -> str:
        return drawing.area([self.square]) if self.square else ""
