"""Laying out the board for one viewer."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.engine.projection.figures import FigureView, OperatorView
from campaigns.engine.projection.table import CombatantView, EncounterView, SceneView, TableView
from campaigns.engine.projection.viewer import Viewer
from rulebook.combat.actions import FULL_DEFENSE_AP, TAKE_COVER_AP
from rulebook.edge.helping import HELPING_HAND_AP
from rulebook.figures import Wound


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
        return targets_for(active.figure, (each.figure for each in self.pieces))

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
            each, table.scene(each.scene), [Piece(one, figures[one.id]) for one in each.combatants]
        )
        for each in sorted(table.encounters, key=lambda each: each.scene not in mine)
    ]


def board_context(viewer: Viewer, argument: str) -> dict[str, object]:
    return {
        "boards": boards(viewer.table),
        "help_ap": HELPING_HAND_AP,
        "cover_ap": TAKE_COVER_AP,
        "full_defense_ap": FULL_DEFENSE_AP,
    }
