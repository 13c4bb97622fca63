"""Whether a state hangs together. Commands keep it so; putting old entities back might not."""

from collections.abc import Iterator

from rulebook.board.encounter import Encounter
from rulebook.combat.templates import Profile, Template
from rulebook.figures import Figure, Operator
from rulebook.state import Mission, Prompt, Scene, State
from rulebook.table import Question


def is_coherent(state: State) -> bool:
    return next(faults(state), None) is None


def faults(state: State) -> Iterator[str]:
    """Each names the field, for someone who has edited an archive by hand."""
    yield from _of_scenes(state)
    yield from _of_fights(state)
    yield from _of_figures(state)
    for template in state.all(Template):
        yield from _of_skills(state, f"The template {template.profile.name}", template.profile)
    for prompt in state.all(Prompt):
        question = Question.load(prompt.question)
        if question.operator and question.operator not in state.entities:
            yield f"Prompt {prompt.number}: its `operator` is not in play."
        elif question.is_moot(state):
            yield f"Prompt {prompt.number}: its `question` no longer arises."


def _of_scenes(state: State) -> Iterator[str]:
    scenes, missions = state.all(Scene), state.all(Mission)
    for scene in scenes:
        if state.find(Mission, scene.mission) is None:
            yield f"{scene.title}: its `mission` is not a live Mission."
    if len(missions) > 1:
        yield "Only one Mission’s `standing` can be live."
    if missions and not scenes:
        yield f"{missions[0].name} is live, and so needs a Scene whose `standing` is live."


def _of_fights(state: State) -> Iterator[str]:
    taken: set[str] = set()
    for encounter in state.all(Encounter):
        scene = state.find(Scene, encounter.scene)
        if scene is None or scene.id in taken:
            yield "An encounter’s `scene` must be a live Scene that has no other."
            continue
        taken.add(scene.id)
        for number, place in enumerate(encounter.combatants):
            figure, where = state.find(Figure, place.id), f"`combatants.{number}.id`"
            if figure is None or figure.scene != scene.id:
                yield f"The encounter in {scene.title}: {where} is nobody in that Scene."
            elif figure.id in taken:
                yield f"The encounter in {scene.title}: {where} repeats {figure.handle}."
            taken.add(place.id)


def _of_figures(state: State) -> Iterator[str]:
    between_missions = not state.all(Scene)
    for figure in state.all(Figure):
        needs_none = isinstance(figure, Operator) and (figure.dead or between_missions)
        if not (state.find(Scene, figure.scene) or (figure.scene is None and needs_none)):
            yield f"{figure.handle}: `scene` is not a live Scene."
        yield from _of_skills(state, figure.handle, figure)
    for operator in state.all(Operator):
        if operator.project and state.calendar.downtime is None:
            yield f"{operator.handle}: a `project` needs Downtime to be running."
        targets = (each.target for each in operator.compulsions if each.target and not each.lasting)
        if any(each not in state.entities for each in targets):
            yield f"{operator.handle}: `compulsions` has a target who is not in play."


def _of_skills(state: State, name: str, holder: Figure | Profile) -> Iterator[str]:
    for skill in sorted(holder.skills.keys() - state.settings.skills.keys()):
        yield f"{name}: `skills` has {skill[:40]}, which is no Skill of this campaign."
