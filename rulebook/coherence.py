"""Whether a state hangs together. Commands keep it so; putting old entities back might not."""

from collections import Counter

from rulebook.combat.board import Encounter
from rulebook.combat.templates import Profile, Template
from rulebook.figures import Figure, Operator
from rulebook.state import Mission, Prompt, Scene, State
from rulebook.table import Question


def is_coherent(state: State) -> bool:
    scenes = {scene.id for scene in state.all(Scene)}
    encounters = state.all(Encounter)
    places = Counter(each.id for encounter in encounters for each in encounter.combatants)
    places.update(encounter.scene for encounter in encounters)
    skilled: list[Figure | Profile] = [*state.all(Figure)]
    skilled += [each.profile for each in state.all(Template)]
    return (
        len(state.all(Mission)) == (1 if scenes else 0)
        and all(scene.mission in state.entities for scene in state.all(Scene))
        and all(_is_placed(figure, scenes) for figure in state.all(Figure))
        and all(each.skills.keys() <= state.settings.skills.keys() for each in skilled)
        and all(count == 1 for count in places.values())
        and all(_has_its_combatants(state, encounter) for encounter in encounters)
        and all(_has_what_it_names(state, operator) for operator in state.all(Operator))
        and all(_still_stands(state, prompt) for prompt in state.all(Prompt))
    )


def _is_placed(figure: Figure, scenes: set[str]) -> bool:
    if figure.scene is None:
        return isinstance(figure, Operator) and (figure.dead or not scenes)
    return figure.scene in scenes


def _has_what_it_names(state: State, operator: Operator) -> bool:
    targets = [each.target for each in operator.compulsions if each.target and not each.lasting]
    in_downtime = operator.project is None or state.calendar.downtime is not None
    return in_downtime and all(each in state.entities for each in targets)


def _has_its_combatants(state: State, encounter: Encounter) -> bool:
    figures = (state.find(Figure, each.id) for each in encounter.combatants)
    return all(figure and figure.scene == encounter.scene for figure in figures)


def _still_stands(state: State, prompt: Prompt) -> bool:
    question = Question.load(prompt.question)
    if question.operator and question.operator not in state.entities:
        return False
    return not question.is_moot(state)
