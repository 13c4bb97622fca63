"""The whole game, as one viewer may see it."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from campaigns.engine.projection.clocks import ClockView, VoteView, project_clocks, project_votes
from campaigns.engine.projection.economy import GoodView, LootView, project_loot, project_stash
from campaigns.engine.projection.encounters import (
    EncounterView,
    project_encounter,
    project_prepared,
    project_templates,
)
from campaigns.engine.projection.figures import (
    FigureView,
    OperatorView,
    project_npc,
    project_operator,
)
from campaigns.engine.projection.maps import MapView, project_map
from campaigns.engine.projection.pace import WaitView, project_waits
from rulebook.board.encounter import Encounter
from rulebook.checks import core_dice
from rulebook.checks.tallies import Tally
from rulebook.combat.heat import heat_of
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import Template
from rulebook.dice.edges import ladder
from rulebook.economy.holders import SQUAD, credits_of
from rulebook.economy.payments import Debt
from rulebook.figures import Npc, Operator, Wound
from rulebook.maps.grid import Square
from rulebook.pace.pauses import pause_of, pause_of_the_story
from rulebook.parsing import commands_of
from rulebook.prompts import may_answer, secrecy_of
from rulebook.seat import Audience, Seat, reads
from rulebook.secrecy import witnesses
from rulebook.settings import Settings
from rulebook.squad.editing import ApproveEdit
from rulebook.squad.recruits import recruit_of
from rulebook.state import Phase, Prompt, Scene, State, Timer
from rulebook.table import Question


@dataclass(frozen=True, kw_only=True)
class MissionView:
    id: str
    number: int
    name: str


@dataclass(frozen=True, kw_only=True)
class SceneView:
    id: str
    number: int
    name: str
    title: str
    cast_only: bool
    paused: bool
    operators: tuple[str, ...]
    map: MapView | None = field(compare=False)
    """It changes with every move, so a panel that shows it says so with `TableView.maps`."""


@dataclass(frozen=True, kw_only=True)
class PromptView:
    id: str
    kind: str
    operator: str | None
    text: str
    topic: str
    """Prompts with the same topic and choices can be answered together."""
    choices: tuple[str, ...]
    labels: dict[str, str]
    takes_text: int
    about: dict[str, str]
    blocking: bool
    for_control: bool
    secrecy: str
    default: str | None
    due: datetime | None


@dataclass(frozen=True, kw_only=True)
class TallyView:
    id: str
    name: str
    increments: tuple[tuple[str, int], ...]
    level: int
    dice: str


@dataclass(frozen=True, kw_only=True)
class TimerView:
    id: str
    command: str
    due: datetime
    fault: str
    paused: bool
    seconds_left: int | None
    """While it is paused."""
    operator: str | None


@dataclass(frozen=True, kw_only=True)
class TableView:
    phase: Phase
    day: int
    mission: MissionView | None
    clearing: bool
    downtime_ends: datetime | None
    settings: Settings
    commands: tuple[str, ...]
    """Those that this campaign's game has."""
    scenes: tuple[SceneView, ...]
    operators: tuple[OperatorView, ...]
    npcs: tuple[FigureView, ...]
    encounters: tuple[EncounterView, ...]
    prompts: tuple[PromptView, ...]
    """Those that the viewer can answer."""
    requests: tuple[str, ...]
    """The changes to their own sheets that the viewer has asked of Control."""
    tallies: tuple[TallyView, ...]
    clocks: tuple[ClockView, ...]
    votes: tuple[VoteView, ...]
    squad_credits: int
    stash: tuple[GoodView, ...]
    debts: tuple[Debt, ...]
    loot: tuple[LootView, ...]
    timers: tuple[TimerView, ...]
    rolled_stats: tuple[int, ...]
    paused: bool
    story_paused: bool
    waits: tuple[WaitView, ...]
    heat: int | None
    templates: tuple[Template, ...]
    prepared: tuple[Prepared, ...]

    @cached_property
    def figures(self) -> dict[str, FigureView]:
        return {figure.id: figure for figure in (*self.operators, *self.npcs)}

    @property
    def squad(self) -> list[OperatorView]:
        """Those who are still at the table, alive or as a Death Presence."""
        return [
            operator
            for operator in self.operators
            if operator.wound is not Wound.DEAD or operator.presence
        ]

    @cached_property
    def fighting(self) -> frozenset[str]:
        """The ids of everyone who is in a fight."""
        return frozenset(place.id for fight in self.encounters for place in fight.combatants)

    @property
    def scenes_with_fights(self) -> frozenset[str]:
        return frozenset(fight.scene for fight in self.encounters)

    @property
    def scenes_with_maps(self) -> frozenset[str]:
        return frozenset(scene.id for scene in self.scenes if scene.map)

    # The next few change less often than the whole table, and are for `Panel.shows`.

    @property
    def own_operators(self) -> list[OperatorView]:
        return [operator for operator in self.operators if operator.mine]

    @property
    def call_to_you(self) -> str:
        """For the title of their tab. A safety pause calls nobody."""
        paused = {scene.id for scene in self.scenes if scene.paused}
        waits = [] if self.story_paused else self.waits
        kinds = {wait.kind for wait in waits if wait.yours and wait.scene not in paused}
        return "Your turn" if kinds & {"turn", "orders"} else "Waiting on you" if kinds else ""

    @cached_property
    def roll_call(self) -> list[object]:
        """Who is where and in a state to play, without their numbers."""
        everyone = [
            (
                figure.id,
                figure.handle,
                figure.face,
                figure.page,
                figure.scene,
                figure.conscious,
                figure.hidden or figure.out_of_sight,
            )
            for figure in self.figures.values()
        ]
        players = [(operator.player, operator.away) for operator in self.operators]
        return [everyone, players, [operator.id for operator in self.squad]]

    @property
    def maps(self) -> list[MapView]:
        return [scene.map for scene in self.scenes if scene.map]

    @cached_property
    def footing(self) -> list[object]:
        """The maps, less all that the controls under one do not depend on."""
        return [
            (
                shown.scene,
                shown.frozen,
                shown.doors,
                any(token.patrol for token in shown.tokens),
                [
                    token
                    for token in shown.tokens
                    if self.figures[token.id].yours and token.id not in self.fighting
                ],
            )
            for shown in self.maps
        ]

    @cached_property
    def turns(self) -> list[object]:
        """The fights, less the squares and AP of any in which the viewer has nobody to act for."""
        return [
            fight if fight.options or fight.pace == "orders" else fight.as_turns
            for fight in self.encounters
        ]

    def operator(self, operator_id: object) -> OperatorView | None:
        return next(
            (operator for operator in self.operators if operator.id == str(operator_id)), None
        )

    def fight_in(self, scene_id: str) -> EncounterView | None:
        return next(
            (encounter for encounter in self.encounters if encounter.scene == scene_id), None
        )

    def encounter_of(self, figure_id: str) -> EncounterView | None:
        fights = (
            encounter
            for encounter in self.encounters
            for one in encounter.combatants
            if one.id == figure_id
        )
        return next(fights, None)

    def map_in(self, scene_id: str | None) -> MapView | None:
        scene = self.scene(scene_id)
        return scene.map if scene else None

    def square_of(self, figure: FigureView) -> Square | None:
        shown = self.map_in(figure.scene)
        return shown.square_of(figure.id) if shown else None

    def scene(self, scene_id: str | None) -> SceneView | None:
        return next((scene for scene in self.scenes if scene.id == scene_id), None)


def project(state: State, seat: Seat) -> TableView:
    keys = state.keys_of(seat)
    scenes = {scene.id: scene for scene in state.all(Scene) if reads(keys, state.readers(scene.id))}
    mission = state.mission
    recruit = recruit_of(state, seat)
    downtime = state.find(Timer, state.calendar.downtime)
    return TableView(
        phase=state.phase,
        day=state.calendar.day,
        mission=MissionView(id=mission.id, number=mission.number, name=mission.name)
        if mission
        else None,
        clearing=state.calendar.clearing is not None,
        downtime_ends=downtime.due if downtime else None,
        settings=state.settings,
        commands=commands_of(state.settings.has),
        scenes=tuple(_scene(state, scene, seat) for scene in scenes.values()),
        operators=tuple(
            project_operator(state, operator, seat) for operator in state.all(Operator)
        ),
        npcs=tuple(
            project_npc(state, npc, seat)
            for npc in state.all(Npc)
            if reads(keys, witnesses(state, npc))
        ),
        encounters=tuple(
            project_encounter(state, encounter, seat)
            for encounter in state.all(Encounter)
            if encounter.scene in scenes
        ),
        prompts=tuple(filter(None, (_prompt(state, prompt, seat) for prompt in state.all(Prompt)))),
        requests=_requests(state, keys) if not seat.is_control else (),
        tallies=tuple(
            TallyView(
                id=tally.id,
                name=tally.name,
                increments=tally.increments,
                level=tally.level,
                dice=core_dice.worded(ladder(tally.level)),
            )
            for tally in sorted(state.all(Tally), key=lambda tally: tally.name)
        ),
        clocks=project_clocks(state, seat),
        votes=project_votes(state, seat),
        squad_credits=credits_of(state, SQUAD.id),
        stash=project_stash(state),
        debts=tuple(sorted(state.all(Debt), key=lambda debt: debt.party)),
        loot=project_loot(state, seat),
        timers=tuple(
            TimerView(
                id=timer.id,
                command=timer.command["type"],
                due=timer.due,
                fault=timer.fault,
                paused=timer.left is not None,
                seconds_left=None if timer.left is None else int(timer.left.total_seconds()),
                operator=timer.command.get("operator"),
            )
            for timer in sorted(state.all(Timer), key=lambda timer: timer.due)
            if seat.is_control
        ),
        rolled_stats=recruit.totals if recruit else (),
        paused=pause_of(state, None) is not None,
        story_paused=pause_of_the_story(state) is not None,
        waits=project_waits(state, seat),
        heat=heat_of(state) + state.calendar.heat if seat.is_control else None,
        templates=project_templates(state, seat),
        prepared=project_prepared(state, seat),
    )


def _requests(state: State, keys: Audience) -> tuple[str, ...]:
    asked = (prompt.question for prompt in state.all(Prompt))
    edits = (question for question in asked if question["type"] == ApproveEdit.tag)
    return tuple(edit["wish"] for edit in edits if edit["operator"] in keys)


def _scene(state: State, scene: Scene, seat: Seat) -> SceneView:
    return SceneView(
        id=scene.id,
        number=scene.number,
        name=scene.name,
        title=scene.title,
        cast_only=scene.cast_only,
        paused=pause_of(state, scene.id) is not None,
        operators=tuple(operator.id for operator in state.cast(scene.id)),
        map=project_map(state, scene.id, for_control=seat.is_control),
    )


def _prompt(state: State, prompt: Prompt, seat: Seat) -> PromptView | None:
    question = Question.load(prompt.question)
    if not may_answer(question, state, seat):
        return None
    choices = question.choices(state)
    timer = next(
        (timer for timer in state.all(Timer) if timer.command.get("prompt") == prompt.id), None
    )
    return PromptView(
        id=prompt.id,
        kind=question.tag,
        operator=question.operator,
        text=question.text(state),
        topic=question.topic,
        choices=tuple(choices),
        labels=choices,
        takes_text=question.takes_text,
        about=question.about(),
        blocking=question.blocking,
        for_control=question.for_control,
        secrecy=secrecy_of(prompt, state),
        default=choices[question.default(state)] if question.blocking else None,
        due=timer.due if timer and timer.runs else None,
    )
