"""What a fight action declares about itself. The board's buttons and orders are built from that."""

from dataclasses import dataclass
from typing import ClassVar

from rulebook.board.action_points import cannot_afford, spend_ap
from rulebook.board.compulsions import forbidden
from rulebook.board.encounter import Encounter, encounter_of
from rulebook.figures import Figure
from rulebook.limits import Id
from rulebook.maps.grid import Square
from rulebook.refusal import Refusal
from rulebook.secrecy import in_sight
from rulebook.state import State
from rulebook.table import Command, FigureCommand, Table


@dataclass(frozen=True)
class Option:
    """An action as the board offers it."""

    command: str
    name: str
    ap: int
    why_not: str
    most_ap: int


class FightAction(FigureCommand):
    """Something that a combatant does on their turn."""

    takes_the_post: ClassVar[bool] = True
    label: ClassVar[str]
    least_ap: ClassVar[int] = 0
    actor_field: ClassVar[str] = "combatant"
    target_field: ClassVar[str] = ""
    """The field that names whom it is aimed at, if it has one."""
    can_be_an_order: ClassVar[bool] = True
    button_order: ClassVar[int | None] = 90
    """Lower numbers come first in the board's row of buttons. None keeps it out of that row."""
    confirm: ClassVar[str] = ""
    """What its button asks before it acts."""
    is_flight: ClassVar[bool] = False
    """It obeys a compulsion to flee."""

    turn: int | None = None
    """The encounter's `turn` as the sender saw it."""

    @property
    def actor(self) -> str:
        figure_id: str = getattr(self, self.actor_field)
        return figure_id

    @property
    def target_id(self) -> str | None:
        return getattr(self, self.target_field, None)

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return True

    @classmethod
    def ap_range(cls, state: State, figure: Figure) -> tuple[int, int]:
        """The least and the most that it can cost them, before its details are chosen."""
        return cls.price(state), cls.price(state)

    @classmethod
    def price(cls, state: State) -> int:
        return state.settings.system.price(cls.least_ap)

    @classmethod
    def why_not(cls, state: State, figure: Figure) -> str:
        """Why its button is greyed out, apart from AP and compulsions."""
        return ""

    def cost(self, state: State) -> int:
        return self.price(state)

    def describe(self, state: State) -> str:
        """The action as it reads in a list of orders."""
        return f"{self.label} {name_in_orders(state, self.target_id)}".strip()

    def refuse_as_an_order(self, state: State) -> None:
        """Raise `Refusal` if it could never work, however the board changes before their turn."""

    def destination(self, state: State, ap: int) -> Square | None:
        """Where it would take them with so many AP, if it moves them."""
        return None

    def rehearse(self, state: State) -> State:
        """The map as it would leave it, for planning the next order."""
        return state


class Action(FightAction):
    """A fight action that rolls no dice. Its `apply` calls `begin`, and then `pay`."""

    speaks_for_itself: ClassVar[bool] = True

    combatant: Id

    def begin(self, table: Table, caption: str) -> tuple[Figure, Encounter]:
        figure = table.figure(self.combatant)
        encounter = encounter_of(table.state, figure.id)
        if encounter is None:
            raise Refusal(f"{figure.handle} is not in an encounter.")
        table.head(caption, figure)
        return figure, encounter

    def pay(self, table: Table) -> None:
        """Spend its AP. It is refused out of turn, or against a compulsion."""
        figure = table.figure(self.combatant)
        spend_ap(table, figure, self.cost(table.state), self.turn, flee=self.is_flight)


def fight_actions() -> dict[str, type[FightAction]]:
    return {tag: kind for tag, kind in Command.family.items() if issubclass(kind, FightAction)}


def options(state: State, figure: Figure) -> list[Option]:
    """Every action but those that are aimed on the board: an attack, and a Move on a map."""
    found = []
    for kind in sorted(fight_actions().values(), key=lambda kind: kind.button_order or 0):
        is_on = state.settings.has.include(kind.needs)
        if is_on and kind.button_order and kind.is_offered_to(state, figure):
            ap, most_ap = kind.ap_range(state, figure)
            why_not = (
                forbidden(state, figure, flee=kind.is_flight)
                or cannot_afford(state, figure, ap)
                or kind.why_not(state, figure)
            )
            found.append(Option(kind.tag, kind.label, ap, why_not, most_ap))
    return found


def name_in_orders(state: State, figure_id: str | None) -> str:
    if not figure_id:
        return ""
    figure = state.find(Figure, figure_id)
    if figure is None or not in_sight(state, figure):
        return "someone who is gone"
    return figure.handle
