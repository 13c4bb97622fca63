"""What the board adds to the check that a state hangs together."""

from collections.abc import Iterator

from rulebook import hooks
from rulebook.board.encounter import Encounter
from rulebook.figures import Figure
from rulebook.state import Scene, State


@hooks.faults.listen
def _faults_of_fights(state: State) -> Iterator[str]:
    taken: set[str] = set()
    for encounter in state.all(Encounter):
        scene = state.find(Scene, encounter.scene)
        if scene is None or scene.id in taken:
            yield "An encounter’s `scene` must be a live Scene that has no other."
            continue
        taken.add(scene.id)
        for number, place in enumerate(encounter.combatants):
            figure = state.find(Figure, place.id)
            where = f"`combatants.{number}.id`"
            if figure is None or figure.scene != scene.id:
                yield f"The encounter in {scene.title}: {where} is nobody in that Scene."
            elif figure.id in taken:
                yield f"The encounter in {scene.title}: {where} repeats {figure.handle}."
            taken.add(place.id)
