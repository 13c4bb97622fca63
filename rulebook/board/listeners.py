"""What the board adds to the check that a state hangs together."""

from collections.abc import Iterator

from rulebook import hooks
from rulebook.board.encounter import Encounter
from rulebook.board.scene_maps import SceneMap, Situation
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


@hooks.faults.listen
def _faults_of_maps(state: State) -> Iterator[str]:
    shown = sorted(scene_map.scene for scene_map in state.all(SceneMap))
    if len(set(shown)) < len(shown) or not all(state.find(Scene, scene) for scene in shown):
        yield "A map’s `scene` must be a live Scene that has no other."
    elif shown != sorted(situation.scene for situation in state.all(Situation)):
        yield "Each map needs one situation with the same `scene`."
    elif any(fight.grid and fight.scene in shown for fight in state.all(Encounter)):
        yield "An encounter has no `grid` of its own in a Scene that has a map."
