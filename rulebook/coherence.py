"""Whether a state hangs together. Commands keep it so; putting old entities back might not."""

from collections.abc import Iterator, Mapping

from rulebook import hooks
from rulebook.figures import Figure, Operator
from rulebook.state import Mission, Prompt, Scene, State
from rulebook.table import Question


def is_coherent(state: State) -> bool:
    return next(faults(state), None) is None


def faults(state: State) -> Iterator[str]:
    """Each fault names its field, for someone who has edited an archive by hand."""
    yield from _of_scenes(state)
    yield from hooks.faults(state)
    yield from _of_figures(state)
    for prompt in state.all(Prompt):
        question = Question.load(prompt.question)
        if question.operator and question.operator not in state.entities:
            yield f"Prompt {prompt.number}: its `operator` is not in play."
        elif question.is_moot(state):
            yield f"Prompt {prompt.number}: its `question` no longer arises."


def _of_scenes(state: State) -> Iterator[str]:
    scenes = state.all(Scene)
    missions = state.all(Mission)
    for scene in scenes:
        if state.find(Mission, scene.mission) is None:
            yield f"{scene.title}: its `mission` is not a live Mission."
    if len(missions) > 1:
        yield "Only one Mission’s `standing` can be live."
    if missions and not scenes:
        yield f"{missions[0].name} is live, and so needs a Scene whose `standing` is live."


def _of_figures(state: State) -> Iterator[str]:
    between_missions = not state.all(Scene)
    for figure in state.all(Figure):
        needs_none = isinstance(figure, Operator) and (figure.dead or between_missions)
        if not (state.find(Scene, figure.scene) or (figure.scene is None and needs_none)):
            yield f"{figure.handle}: `scene` is not a live Scene."
        yield from unknown_skills(state, figure.handle, figure.skills)
    for operator in state.all(Operator):
        if operator.project and state.calendar.downtime is None:
            yield f"{operator.handle}: a `project` needs Downtime to be running."
        targets = (
            compulsion.target
            for compulsion in operator.compulsions
            if compulsion.target and not compulsion.lasting
        )
        if any(figure_id not in state.entities for figure_id in targets):
            yield f"{operator.handle}: `compulsions` has a target who is not in play."


def unknown_skills(state: State, name: str, skills: Mapping[str, int]) -> Iterator[str]:
    for skill in sorted(skills.keys() - state.settings.skills.keys()):
        yield f"{name}: `skills` has {skill[:40]}, which is no Skill of this campaign."
