"""Laying out the board for one viewer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaigns.engine.projection.figures import FigureView, OperatorView
from campaigns.engine.projection.table import CombatantView, EncounterView, SceneView, TableView
from campaigns.engine.projection.viewer import Viewer
from rulebook.combat.actions import FLEE_AP, FULL_DEFENSE_AP, TAKE_COVER_AP
from rulebook.edge.helping import HELPING_HAND_AP
from rulebook.figures import Wound
from rulebook.nerve.recovery import GIVING_AP


def compelled_target(attacker: FigureView, figures: Mapping[str, FigureView]) -> list[FigureView]:
    """The one whom they must attack, if there is one."""
    compulsion = attacker.compulsion if isinstance(attacker, OperatorView) else None
    victim = figures.get(compulsion.target or "") if compulsion and not compulsion.flee else None
    return [victim] if victim else []


def targets_for(attacker: FigureView, figures: Iterable[FigureView]) -> list[FigureView]:
    """The other side first, and those still standing before the fallen."""
    others = (
        each
        for each in figures
        if each.id != attacker.id and each.scene == attacker.scene and each.wound is not Wound.DEAD
    )
    return sorted(others, key=lambda each: (type(each) is type(attacker), not each.conscious))


@dataclass(frozen=True)
class Piece:
    place: CombatantView
    figure: FigureView


@dataclass(frozen=True)
class Board:
    encounter: EncounterView
    scene: SceneView | None
    pieces: list[Piece]
    figures: Mapping[str, FigureView]

    @property
    def presences(self) -> list[OperatorView]:
        operators = (each for each in self.figures.values() if isinstance(each, OperatorView))
        return [each for each in operators if each.presence and each.scene == self.encounter.scene]

    @property
    def active(self) -> Piece | None:
        return next((each for each in self.pieces if each.place.id == self.encounter.active), None)

    @property
    def played_by_another(self) -> bool:
        figure = self.active.figure if self.active else None
        return isinstance(figure, OperatorView) and figure.player is not None and not figure.mine

    @property
    def targets(self) -> list[FigureView]:
        active = self.active
        if active is None:
            return []
        fighting = (each.figure for each in self.pieces)
        return compelled_target(active.figure, self.figures) or targets_for(active.figure, fighting)

    @property
    def one_side_is_gone(self) -> bool:
        sides = {each.place.npc for each in self.pieces}
        return sides != {each.place.npc for each in self.pieces if each.figure.conscious}


def boards(table: TableView) -> list[Board]:
    """A viewer's own fight comes first."""
    figures = table.figures
    mine = {each.scene for each in table.operators if each.mine}
    return [
        Board(
            each,
            table.scene(each.scene),
            [Piece(one, figures[one.id]) for one in each.combatants],
            figures,
        )
        for each in sorted(table.encounters, key=lambda each: each.scene not in mine)
    ]


def board_context(viewer: Viewer, argument: str) -> dict[str, object]:
    return {
        "boards": boards(viewer.table),
        "flee_ap": FLEE_AP,
        "giving_ap": GIVING_AP,
        "help_ap": HELPING_HAND_AP,
        "cover_ap": TAKE_COVER_AP,
        "full_defense_ap": FULL_DEFENSE_AP,
    }
