"""Laying out the board for one viewer."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from campaigns.command_forms import FORMS
from campaigns.engine.projection.encounters import CombatantView, EncounterView
from campaigns.engine.projection.faces import Face
from campaigns.engine.projection.figures import CompulsionView, FigureView, OperatorView
from campaigns.engine.projection.pace import WaitView
from campaigns.engine.projection.table import SceneView
from campaigns.engine.projection.viewer import Viewer
from combat.aiming import Aim
from combat.maps.doorways import Doorways
from rulebook.board.actions import Option, fight_actions

MOST_IN_THE_STRIP = 14
_USUAL = {"take_cover": ("Cover", "brick-wall"), "full_defense": ("Defense", "shield")}
"""The actions that have a button of their own beside End turn: its word and its icon."""
_RULE_OF_A_CONDITION = {"In cover": "take-cover", "Full Defense": "full-defense"}


@dataclass(frozen=True)
class Button:
    option: Option
    cost: str
    confirm: str
    dialog: dict[str, object] | None
    """What its dialog starts from, or None if it is one tap."""
    short_name: str
    icon: str


@dataclass(frozen=True)
class Piece:
    place: CombatantView
    figure: FigureView
    active: bool
    acting: bool
    """The viewer's controls are for them: on their turn, or while their orders are open."""

    @property
    def conditions(self) -> list[tuple[str, str]]:
        """Each with the key of its rule. The rest come from the Doubles table."""
        return [(name, _RULE_OF_A_CONDITION.get(name, "doubles")) for name in self.place.conditions]


@dataclass(frozen=True)
class Board:
    viewer: Viewer
    encounter: EncounterView
    chosen: str = ""
    """Whom the viewer has asked to write orders for, or to act for."""

    @property
    def scene(self) -> SceneView | None:
        return self.viewer.table.scene(self.encounter.scene)

    @property
    def by_orders(self) -> bool:
        return self.encounter.pace == "orders"

    @cached_property
    def _figures(self) -> dict[str, FigureView]:
        return self.viewer.table.figures

    def _piece(self, place: CombatantView) -> Piece:
        active = place.id == self.encounter.active
        acting = place.id == self.turn.active
        return Piece(place, self._figures[place.id], active, acting)

    @cached_property
    def pieces(self) -> list[Piece]:
        return [self._piece(place) for place in self.encounter.combatants]

    @cached_property
    def _able(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.figure.conscious]

    @property
    def strip(self) -> tuple[tuple[Face, str, str], ...]:
        """The face, initiative and CSS class of those whose turns are nearest."""
        now = next((at for at, piece in enumerate(self._able) if piece.active), 0)
        first = max(0, now - 1)
        shown = []
        for piece in (self._able[first:] + self._able[:first])[:MOST_IN_THE_STRIP]:
            mark = "now" if piece.active else ""
            if piece.place.done or piece.place.handed_in:
                mark = "done"
            shown.append((piece.figure.face, piece.place.rank, mark))
        return tuple(shown)

    @property
    def up_next(self) -> list[str]:
        waiting = (piece for piece in self._able if not (piece.place.done or piece.active))
        return [piece.place.handle for piece in waiting][:3]

    @property
    def presences(self) -> list[OperatorView]:
        operators = self.viewer.table.operators
        return [
            operator
            for operator in operators
            if operator.presence and operator.scene == self.encounter.scene
        ]

    @cached_property
    def turn(self) -> EncounterView:
        """The fight as it is, or by orders as it would be for the one whose orders are open."""
        if self.by_orders:
            places = sorted(self.encounter.combatants, key=lambda place: place.handed_in)
            figures = (self._figures[place.id] for place in places)
            able = [figure for figure in figures if figure.yours and figure.conscious]
            own = [
                operator
                for operator in able
                if isinstance(operator, OperatorView) and operator.mine
            ]
            for figure in [operator for operator in able if operator.id == self.chosen] or own:
                return self.viewer.rehearsal(figure.id)
        return self.encounter

    @cached_property
    def active(self) -> Piece | None:
        places = (place for place in self.turn.combatants if place.id == self.turn.active)
        return next(map(self._piece, places), None)

    @cached_property
    def waits(self) -> list[WaitView]:
        return [wait for wait in self.viewer.table.waits if wait.scene == self.encounter.scene]

    @property
    def my_waits(self) -> list[WaitView]:
        """The wait of the combatant whose controls are shown comes first."""
        mine = (wait for wait in self.waits if wait.yours and wait.kind in ("turn", "orders"))
        return sorted(mine, key=lambda wait: wait.operator != self.turn.active)

    @property
    def with_orders(self) -> list[str]:
        return [place.handle for place in self.encounter.combatants if place.orders]

    @property
    def awaited(self) -> list[str]:
        return [wait.who for wait in self.waits if wait.kind == "orders"]

    @property
    def due(self) -> datetime | None:
        kinds = ("orders", "undone", "ready")
        return next((wait.due for wait in self.waits if wait.kind in kinds), None)

    @property
    def stalled(self) -> bool:
        return any(wait.kind == "stalled" for wait in self.waits) and bool(self._able)

    @property
    def played_by_another(self) -> bool:
        figure = self.active.figure if self.active else None
        return isinstance(figure, OperatorView) and figure.player is not None and not figure.mine

    @property
    def another_npc_follows(self) -> bool:
        waiting = [piece for piece in self._able if not piece.place.done]
        return next((wait.place.npc for wait in waiting if wait is not self.active), False)

    @property
    def rerolls(self) -> list[OperatorView]:
        figures = (piece.figure for piece in self.pieces if piece.place.can_reroll)
        return [figure for figure in figures if isinstance(figure, OperatorView) and figure.mine]

    @property
    def squad_is_down(self) -> bool:
        return all(piece.place.npc for piece in self._able)

    @property
    def one_side_is_gone(self) -> bool:
        sides = {piece.figure.with_squad for piece in self._able}
        return len(sides) < 2

    @cached_property
    def doorways(self) -> Doorways | None:
        place = self.active.place if self.active else None
        return Doorways.around(self.viewer, place.id, place.square) if place else None

    @cached_property
    def aim(self) -> Aim | None:
        """Control is given the controls of a player's Operator only on asking."""
        figure = self.active.figure if self.active else None
        if figure is None or not figure.yours:
            return None
        if self.played_by_another and figure.id != self.chosen:
            return None
        return Aim(self.viewer, figure, self.encounter.turn)

    @property
    def compulsion(self) -> CompulsionView | None:
        figure = self.active.figure if self.active else None
        return figure.compulsion if isinstance(figure, OperatorView) else None

    @property
    def can_only_flee(self) -> bool:
        free = any(option.command == "flee" and not option.why_not for option in self.turn.options)
        return free and bool(self.compulsion)

    @cached_property
    def buttons(self) -> list[Button]:
        return [
            self._button(option)
            for option in self.turn.options
            if self.viewer.is_control or not (self.compulsion and option.why_not)
        ]

    def _button(self, option: Option) -> Button:
        action = fight_actions()[option.command]
        form = FORMS.get(option.command)
        dialog: dict[str, object] | None = None
        if form and not form.is_optional:
            dialog = {action.actor_field: self.turn.active, "turn": self.turn.turn}
        most = self.viewer.settings.words.ap(option.most_ap)
        cost = f"{option.ap}–{most}" if option.most_ap > option.ap else most
        return Button(option, cost, action.confirm, dialog, *_USUAL.get(option.command, ("", "")))


def _boards(viewer: Viewer, chosen: str) -> list[Board]:
    mine = {operator.scene for operator in viewer.table.own_operators}

    def precedence(fight: EncounterView) -> tuple[bool, bool]:
        is_chosen = chosen == fight.id or any(place.id == chosen for place in fight.combatants)
        return not is_chosen, fight.scene not in mine

    fights = sorted(viewer.table.encounters, key=precedence)
    return [Board(viewer, fight, chosen) for fight in fights]


def boards(viewer: Viewer, chosen: str = "") -> list[Board]:
    """The fight that was asked for, by its id or a combatant's, comes first; then one's own."""
    return viewer.once(_boards, chosen)
