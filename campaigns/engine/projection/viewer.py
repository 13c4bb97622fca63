from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar, TypeVarTuple, cast
from uuid import UUID

from campaigns.engine import games
from campaigns.engine.models import Game
from campaigns.engine.page_source import finder_for, pages
from campaigns.engine.projection.encounters import EncounterView, project_encounter
from campaigns.engine.projection.faces import Face, face_named, face_of, faces_of_the_departed
from campaigns.engine.projection.figures import OperatorView, project_operator
from campaigns.engine.projection.maps import MapView, project_map
from campaigns.engine.projection.table import TableView, project
from rulebook.board.encounter import encounter_of
from rulebook.board.scene_maps import known_map, map_in
from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.calendar.debrief import Outlook, outlook
from rulebook.combat import plans
from rulebook.combat.attack import Attack
from rulebook.combat.movement import Move
from rulebook.combat.people import Wounds, wounds_of
from rulebook.economy import catalogue, shop
from rulebook.figures import Figure, Operator
from rulebook.forecast.matchups import enemies_of, matchup_of
from rulebook.maps.grid import Square
from rulebook.maps.layout import Door
from rulebook.odds.forecasts import Forecast, forecast
from rulebook.pace.orders import all_orders, as_planned, warning_for
from rulebook.refusal import NotYours
from rulebook.seat import CONTROL, EVERYONE, Audience, Seat, reads
from rulebook.sheet.wares import Ware
from rulebook.squad.editing import Adjust
from rulebook.squad.ready_mades import ReadyMade, ready_mades
from rulebook.state import Prompt, State
from rulebook.table import Command, FigureCommand, Question
from rulebook.tagged import Json

T = TypeVar("T")
Args = TypeVarTuple("Args")
Answers = dict[object, object]

_tables: BoundedCache[TableView] = BoundedCache(
    16 * MEGABYTE, lambda table: 4_000 * (1 + len(table.figures))
)
"""A reply, the streams and the next request all look at the same revision."""


class Viewer:
    """One person's sight of a game at one revision."""

    def __init__(
        self, game: Game, seat: Seat, *, by_proxy: bool = False, answers: Answers | None = None
    ) -> None:
        """`by_proxy` is Control looking through a player's eyes, which do not open a seal."""
        self._answers = answers
        self.by_proxy = by_proxy
        self._state = games.state_of(game)
        self.settings = self._state.settings
        self.game_id = game.id
        self.revision = game.revision
        self._stamp = game.stamp
        self.seat = seat
        self.keys: Audience = self._state.keys_of(seat)
        self._worked_out: Answers = {}
        self._company: list[Viewer] = []
        if answers is not None:
            self._company = cast(list[Viewer], answers.setdefault(Viewer, []))
        self._company.append(self)

    @property
    def is_control(self) -> bool:
        return self.seat.is_control

    def ask(self, query: Callable[[UUID, *Args], T], *args: *Args) -> T:
        """Viewers with the same `answers` run a query once, and each picks out what is theirs."""
        if self._answers is None:
            return query(self.game_id, *args)
        if (key := (query, *args)) not in self._answers:
            self._answers[key] = query(self.game_id, *args)
        return cast(T, self._answers[key])

    def ask_together(self, query: Callable[[Sequence["Viewer"]], Sequence[T]]) -> T:
        """Viewers with the same `answers` run a query once, and it has an answer for each."""
        answers = {} if self._answers is None else self._answers
        if (query, self) not in answers:
            for viewer, answer in zip(self._company, query(self._company), strict=True):
                answers[query, viewer] = answer
        return cast(T, answers[query, self])

    def once(self, work: Callable[["Viewer", *Args], T], *args: *Args) -> T:
        """What several of this viewer's panels need is worked out for the first of them."""
        if (key := (work, *args)) not in self._worked_out:
            self._worked_out[key] = work(self, *args)
        return cast(T, self._worked_out[key])

    def forecast(self, command: Command) -> Forecast:
        state = self._state_for(command) if isinstance(command, FigureCommand) else self._state
        return forecast(state, command, self.seat)

    def _state_for(self, command: FigureCommand) -> State:
        command.authorize(self._state, self.seat)
        return as_planned(self._state, command.actor)

    def rehearsal(self, figure_id: str) -> EncounterView:
        """Their fight as it would be on their turn, after the orders that they have so far."""
        state = self._state_for(Move(combatant=figure_id))
        encounter = encounter_of(state, figure_id)
        assert encounter is not None
        return project_encounter(state, encounter, self.seat, rehearsed_from=self._state)

    def map_as_players(self, scene_id: str) -> MapView | None:
        if self.table.scene(scene_id) is None:
            return None
        return project_map(self._state, scene_id, for_control=False)

    def doors_as_planned(self, figure_id: str) -> tuple[Door, ...]:
        """The doors that they know of, as their orders so far would leave them."""
        state = self._state_for(Move(combatant=figure_id))
        figure = state.get(Figure, figure_id)
        shown = map_in(state, figure.scene)
        if shown is None:
            return ()
        return (known_map(state, shown) if isinstance(figure, Operator) else shown).fittings.doors

    def would_kill(self, command: Adjust) -> bool:
        command.authorize(self._state, self.seat)
        return command.kills(self._state.get(Operator, command.operator))

    def plan(self, command: Move | Attack) -> plans.Plan:
        return plans.plan(self._state_for(command), command)

    def warning_with(self, command: Move | Attack) -> str:
        """What their orders would fall short of, with this added."""
        command.authorize(self._state, self.seat)
        return warning_for(self._state, command.actor, command)

    def blasts_ordered(self, figure_id: str) -> set[Square]:
        """The squares that their orders so far would throw a blast over."""
        Move(combatant=figure_id).authorize(self._state, self.seat)
        encounter = encounter_of(self._state, figure_id)
        orders = all_orders(self._state, encounter).get(figure_id) if encounter else None
        squares: set[Square] = set()
        for action in orders.commands if orders else ():
            if isinstance(action, Attack) and action.square:
                squares.update(plans.plan(self._state, action).blast)
        return squares

    def reach(self, figure_id: str) -> plans.Reach:
        state = self._state_for(Move(combatant=figure_id))
        return plans.reach(state, state.get(Figure, figure_id))

    @cached_property
    def table(self) -> TableView:
        table = _tables.get((self._stamp, self.seat), lambda: project(self._state, self.seat))
        if not self.by_proxy:
            return table
        sealed = {
            prompt.id
            for prompt in self._state.all(Prompt)
            if Question.load(prompt.question).sealed_for
        }
        return replace(
            table, prompts=tuple(prompt for prompt in table.prompts if prompt.id not in sealed)
        )

    def retired(self, operator: Operator) -> OperatorView:
        """A retired Operator, without the passing effects that ended when they left the squad."""
        at_rest = replace(
            operator,
            scene=None,
            project=None,
            later_projects=(),
            effects=(),
            compulsions=(),
            stacks=(),
            next_roll=(),
            trail=(),
            lingers=False,
        )
        return project_operator(self._state, at_rest, self.seat)

    def faces(self, ids: Collection[str]) -> dict[str, Face]:
        """The faces of those whom the caller has found named in what this viewer reads."""
        in_play = (self._state.find(Figure, figure_id) for figure_id in ids)
        faces = {figure.id: face_of(figure) for figure in in_play if figure}
        if departed := frozenset(ids).difference(faces):
            faces |= self.ask(pages().faces, departed)
        if departed := frozenset(ids).difference(faces):
            faces |= self.ask(faces_of_the_departed, departed)
        return faces

    def face_called(self, name: str) -> Face:
        """For a speaker who has no id: a person, or anyone in an entry of format 1."""
        namesakes = (operator for operator in self.table.operators if operator.handle == name)
        return next((operator.face for operator in namesakes), None) or face_named(name)

    def writes_for(self, figure_id: str | None) -> bool:
        """A player writes for their Operators, and Control for everyone who has no player."""
        operator = self._state.find(Operator, figure_id)
        if operator and operator.player:
            return operator.is_played_by(self.seat)
        return self.is_control

    def may_read(self, told: Json) -> bool:
        if self.by_proxy and not reads(EVERYONE | CONTROL, told["to"]):
            return False
        return reads(self.keys, told["to"], told.get("unless", ()))

    def enemies_to_forecast(
        self, subject: str, *, more: str = "", fewer: str = ""
    ) -> dict[str, str]:
        """Their names by id. It raises the reason, if there can be no such forecast."""
        if not self.is_control:
            raise NotYours("Only Control sees a forecast.")
        find_page = finder_for(self.game_id)
        matchup_of(self._state, subject, more=more, fewer=fewer, find_page=find_page)
        return enemies_of(self._state, subject, find_page)

    def catalogue(self) -> list[Ware]:
        return catalogue.wares_of(self._state, hidden_too=self.is_control)

    def customer(self, operator_id: str) -> shop.Customer:
        """All that it says is on their sheet, which everyone reads."""
        return shop.Customer(self._state, self._state.get(Operator, operator_id))

    def ready_mades(self) -> list[ReadyMade]:
        return ready_mades(self._state)

    def wounds_of(self, page_id: str) -> Wounds | None:
        return wounds_of(self._state, page_id) if self.is_control else None

    def outlook(self) -> list[Outlook]:
        return outlook(self._state) if self.is_control else []
