"""Which Scene's map or fight a page shows, and whom its viewer walks there."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.engine.projection.figures import FigureView, OperatorView
from campaigns.engine.projection.table import SceneView
from campaigns.engine.projection.viewer import Viewer
from combat.board import Board, boards
from combat.maps.doorways import Doorways
from combat.maps.stage import Stage
from combat.prep import names_of_templates


@dataclass(frozen=True)
class Spotlight:
    viewer: Viewer
    scene: SceneView
    board: Board | None
    chosen: str

    @cached_property
    def walker(self) -> FigureView | None:
        """Whom the viewer walks outside a fight. Control has to ask for anyone not their own."""
        table = self.viewer.table
        free = [
            figure
            for figure in table.figures.values()
            if figure.scene == self.scene.id and figure.id not in table.fighting
            if figure.yours and figure.conscious and table.square_of(figure)
        ]
        own = [figure for figure in free if figure in table.own_operators]
        if self.board and self.board.aim:
            return None
        return next(iter([figure for figure in free if figure.id == self.chosen] or own), None)

    @property
    def other_walkers(self) -> list[OperatorView]:
        table = self.viewer.table
        here = (operator for operator in table.own_operators if operator.scene == self.scene.id)
        return [one for one in here if one != self.walker and one.id not in table.fighting]

    @property
    def doorways(self) -> Doorways | None:
        if self.walker is None:
            return None
        return Doorways.around(
            self.viewer, self.walker.id, self.viewer.table.square_of(self.walker)
        )

    @property
    def templates(self) -> tuple[tuple[str, str], ...]:
        return tuple(names_of_templates(self.viewer.table).items())

    @property
    def has_patrols(self) -> bool:
        return bool(self.scene.map and any(token.patrol for token in self.scene.map.tokens))

    @cached_property
    def stage(self) -> Stage | None:
        if self.scene.map is None:
            return None
        acting = self.walker.id if self.walker else self.board.turn.active if self.board else None
        return Stage(self.viewer.table, self.scene.map, self.viewer.is_control, acting)


def _spotlights(viewer: Viewer, chosen: str) -> list[Spotlight]:
    table = viewer.table
    fights = {board.encounter.scene: board for board in boards(viewer, chosen)}
    mine = {operator.scene for operator in table.own_operators}
    figure = table.figures.get(chosen)

    def precedence(scene: SceneView) -> tuple[bool, bool, bool]:
        fight = table.fight_in(scene.id)
        is_chosen = chosen in (scene.id, fight and fight.id) or (
            figure and figure.scene == scene.id
        )
        return not is_chosen, scene.id not in mine, fight is None

    scenes = sorted((one for one in table.scenes if one.map or one.id in fights), key=precedence)
    return [Spotlight(viewer, scene, fights.get(scene.id), chosen) for scene in scenes]


def board_context(viewer: Viewer, argument: str) -> dict[str, object]:
    found = viewer.once(_spotlights, argument)
    shown = found[0] if found else None
    return {"spotlight": shown, "board": shown.board if shown else None, "elsewhere": found[1:]}
