"""What the three kinds of check share: who sees them, their stakes, and being asked for."""

from abc import abstractmethod
from typing import ClassVar, Literal, Self

from pydantic import BaseModel

from rulebook import hooks
from rulebook.board.encounter import encounter_in
from rulebook.checks import stacks
from rulebook.checks.roll_command import Named, RollCommand
from rulebook.checks.sources import PRACTICE, can_check, roll_mark
from rulebook.dice.edges import Edge
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure, Operator
from rulebook.harm import hurt
from rulebook.limits import Condition, Count, Id, OptionalRemark
from rulebook.prompts import close
from rulebook.refusal import Refusal
from rulebook.seat import Audience, Seat, Visibility, control_and, overlap
from rulebook.sheet.terms import STATS, Score
from rulebook.state import Prompt, State
from rulebook.table import Command, Question, Table
from rulebook.tagged import Json, added


class Stakes(BaseModel):
    """What failing costs."""

    stake: OptionalRemark = ""
    stake_stress: Count = 0
    stake_damage: Count = 0

    @property
    def stakes(self) -> "Stakes":
        """These fields alone, of a command that has others."""
        return Stakes(**self.model_dump(include=set(Stakes.model_fields)))

    @property
    def at_stake(self) -> str:
        costs = [self.stake.rstrip(".")]
        if self.stake_stress:
            costs.append(f"{self.stake_stress} Stress")
        if self.stake_damage:
            costs.append(f"{self.stake_damage} damage")
        return ", ".join(filter(None, costs))


class Clocked(BaseModel):
    """A clock that the roll is attached to."""

    clock: Id | None = added(None)
    ticks_on: Literal["failure", "success"] = added("failure")


class StakeShown(Fact, tag="stake_shown"):
    stakes: Stakes

    def line(self) -> Line:
        return Line(verdict="At stake", text=f"{self.stakes.at_stake}.", tone=Tone.WARN)


class StakeLost(Fact, tag="stake_lost"):
    stake: str

    def line(self) -> Line:
        return Line(verdict="The stake", text=self.stake, tone=Tone.HARM)


class CheckCommand(RollCommand, Stakes, Clocked):
    takes_the_post: ClassVar[bool] = True
    for_control: ClassVar[tuple[str, ...]] = ("tallies", "clock", *Stakes.model_fields)

    operator: Id
    visibility: Visibility = Visibility.PUBLIC
    shakes_off: Condition | None = None
    request: Id | None = None
    """The prompt that asked for this roll. A player's roll finds a matching one by itself."""

    @property
    def actor(self) -> str:
        return self.operator

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def answers(self, asked: "CheckCommand") -> bool:
        """Whether this is the roll that was asked for."""

    @abstractmethod
    def roll(self, table: Table, mark: str, imposed: tuple[Edge, ...]) -> None: ...

    def authorize(self, state: State, seat: Seat) -> None:
        super().authorize(state, seat)
        self.visibility.authorize(seat)

    def objections(self, state: State) -> dict[str, str]:
        figure = state.get(Figure, self.operator)
        if self.shakes_off and not stacks.stack_of(figure, self.shakes_off):
            raise Refusal(f"{figure.handle} has no {self.shakes_off}.", field="shakes_off")
        objections = super().objections(state)
        fight = encounter_in(state, figure.scene)
        if not can_check(figure):
            objections[""] = f"{figure.handle} is {figure.plight}, and cannot roll."
        elif fight and figure.id in fight.haunted:
            objections[""] = "A Death Presence gets one check a round."
        return objections

    def in_context(self, state: State, seat: Seat) -> tuple[Self, "Request | None", Prompt | None]:
        """This roll on the terms of the request that it answers, if it answers one."""
        for prompt in state.all(Prompt):
            request = Question.load(prompt.question)
            meant = prompt.id == self.request or not (self.request or seat.is_control)
            if meant and isinstance(request, Request) and self.answers(asked := request.roll):
                return self._on_the_terms_of(asked), request, prompt
        if self.request:
            raise Refusal("That request is no longer open, or it was for another roll.")
        return self, None, None

    def _on_the_terms_of(self, asked: "CheckCommand") -> Self:
        own = {
            *Named.model_fields,
            "core",
            "cybertech",
            "burn",
            "faces",
            "override",
            "request",
            "says",
        }
        optional = {"skill": None, "shakes_off": None, "visibility": Visibility.PUBLIC}
        terms = {
            name: value
            for name, value in asked
            if name not in own and not (name in optional and value == optional[name])
        }
        return self.model_copy(update=terms)

    def apply(self, table: Table) -> None:
        command, request, prompt = self.in_context(table.state, table.seat)
        if request and prompt:
            close(table, prompt)
            request.have_rolled(table, command)
        else:
            command.make(table, self.mark(table.state, table.seat), ())

    def mark(self, state: State, seat: Seat) -> str:
        return roll_mark(state.settings, seat)

    def make(
        self,
        table: Table,
        mark: str,
        imposed: tuple[Edge, ...],
        *,
        asked: bool = False,
        tell_stake: bool = False,
    ) -> None:
        figure = table.figure(self.operator)
        table.head(self.title, figure)
        table.narrow(self.visibility, figure)
        for field, objection in self.objections(table.state).items():
            # Control's own request is leave enough for a Presence's second check.
            table.require(asked and not field and can_check(figure), objection, field=field)
        fight = encounter_in(table.state, figure.scene)
        if fight and isinstance(figure, Operator) and figure.presence and mark != PRACTICE:
            table.change(fight, haunted=(*fight.haunted, figure.id))
        if tell_stake and self.at_stake:
            table.tell(StakeShown(stakes=self.stakes), to=self._told_of_the_stake(table))
        self.roll(table, mark, imposed)

    def _told_of_the_stake(self, table: Table) -> Audience:
        """While someone else has yet to roll for the same hidden stake, only this roller is."""
        for prompt in table.state.all(Prompt):
            request = Question.load(prompt.question)
            if isinstance(request, Request) and request.hides(self.at_stake):
                return overlap(table.room, control_and(self.operator))
        return table.room

    def follow_through(self, table: Table, *, passed: bool, critical: bool) -> None:
        """Shake a stack off on a success, or pay the stake on a failure. Or tick a clock."""
        if self.clock and passed == (self.ticks_on == "success"):
            hooks.clock_struck(table, self.clock, 2 if critical else 1)
        if passed:
            if self.shakes_off:
                stacks.shake_off(table, self.operator, self.shakes_off)
            return
        if self.stake:
            to = self._told_of_the_stake(table)
            table.tell(StakeLost(stake=self.stake), to=to)
        if self.stake_stress and (operator := table.state.find(Operator, self.operator)):
            hooks.stressed(table, operator, self.stake_stress, "the stake")
        hurt(table, self.operator, self.stake_damage, "the stake")


class Request(Question, tag="requested_roll"):
    """A roll that Control has asked for. Its player can roll it as it is, or build on it."""

    blocking: ClassVar[bool] = True
    lapses: ClassVar[bool] = True

    command: Json
    imposed: tuple[Edge, ...]
    summary: str
    scene: str | None
    stake_hidden: bool = False
    """The summary leaves the stake out, and it is told with the roll."""
    any_stat: bool = added(False)
    """The roller picks the Stat. The command has their best."""

    @property
    def roll(self) -> CheckCommand:
        command = Command.load(self.command)
        assert isinstance(command, CheckCommand)
        return command

    def text(self, state: State) -> str:
        return f"{state.get(Figure, self.operator).handle}: {self.summary}"

    @property
    def topic(self) -> str:
        return self.summary

    def public_text(self, state: State) -> str:
        return ""

    def about(self) -> dict[str, str]:
        names = ("type", "score", "skill", "kind")
        return {name: self.command[name] for name in names if self.command.get(name)}

    def choices(self, state: State) -> dict[str, str]:
        if not self.any_stat:
            return {"roll": "Roll it"}
        best = Score(self.command["score"])
        others = {stat.value: f"Roll {stat.label}" for stat in STATS if stat is not best}
        return {"roll": f"Roll {best.label}", **others}

    def answer(self, table: Table, choice: str) -> None:
        picked = {} if choice == "roll" else {"score": Score(choice)}
        self.have_rolled(table, self.roll.model_copy(update=picked))

    def hides(self, at_stake: str) -> bool:
        return self.stake_hidden and self.roll.at_stake == at_stake

    def have_rolled(self, table: Table, roll: CheckCommand) -> None:
        """`roll` is the one that was asked for, or what its player has built on that."""
        roll.make(table, "", self.imposed, asked=True, tell_stake=self.stake_hidden)

    def is_moot(self, state: State) -> bool:
        figure = state.get(Figure, self.operator)
        return figure.scene != self.scene or not can_check(figure)
