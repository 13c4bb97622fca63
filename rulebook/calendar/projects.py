"""Downtime projects. Each runs on a clock of its own, inside Downtime's."""

from datetime import timedelta
from enum import StrEnum
from typing import ClassVar

from rulebook.calendar.spans import Seconds, span
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Operator, Project, Wound
from rulebook.limits import MOST_ITEMS, Id
from rulebook.prompts import close
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.sheet.gear import CyberTech
from rulebook.sheet.numbers import Numbers
from rulebook.sheet.terms import TOP_SKILL_RANK, Skill, skill_label
from rulebook.squad.editing import Adjust, ApproveEdit, SheetEdit
from rulebook.squad.equipping import Equip
from rulebook.state import Prompt, State, Timer
from rulebook.table import Command, FigureCommand, Question, Table


class Work(StrEnum):
    REPAIR = "repair"
    INSTALL = "install"
    TRAIN = "train"


class ProjectStarted(Fact, tag="project_started"):
    who: Ref
    project: str
    seconds: int

    def line(self) -> Line:
        return Line(text=f"To {self.project}, taking {span(self.seconds)}.")


class StartProject(SheetEdit, tag="start_project"):
    """Starts a repair, an installation or training, on its own clock inside Downtime.

    Training takes a `skill`, and an installation takes an `item`.
    """

    work: Work
    seconds: Seconds
    skill: Skill | None = None
    item: CyberTech | None = None

    def _summary(self, operator: Operator) -> str:
        if self.work is Work.REPAIR:
            if operator.dr >= operator.max_dr:
                raise Refusal(f"{operator.handle}’s armor needs no repair.", field="work")
            return "repair armor"
        if self.work is Work.INSTALL:
            if self.item is None or self.item.id:
                raise Refusal("Describe the new CyberTech to install.", field="item")
            if len(operator.items) >= MOST_ITEMS:
                raise Refusal(f"A sheet holds {MOST_ITEMS} items at most. Remove one first.")
            return f"install {self.item.name}"
        if self.skill is None:
            raise Refusal("Say which Skill to train.", field="skill")
        if operator.skills.get(self.skill, 0) >= TOP_SKILL_RANK:
            raise Refusal(f"{skill_label(self.skill)} is at the top rank.", field="skill")
        return f"train {skill_label(self.skill)}"

    def wish(self, operator: Operator) -> str:
        if operator.dead or operator.presence:
            raise Refusal(f"{operator.handle} is {operator.plight}, and cannot work.")
        if operator.project:
            raise Refusal(f"{operator.handle} is busy: {operator.project.summary}.")
        return f"{self._summary(operator)}, taking {span(self.seconds)}"

    def _require_time(self, table: Table) -> None:
        downtime = table.state.find(Timer, table.state.calendar.downtime)
        if downtime is None:
            raise Refusal("Projects run in Downtime. Control starts it between Missions.")
        if timedelta(seconds=self.seconds) > downtime.remaining(table.now):
            left = span(max(1, int(downtime.remaining(table.now).total_seconds())))
            raise Refusal(
                f"Downtime has {left} left. Take less, or ask Control to extend it.", field="length"
            )

    def _require_not_down(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.require(
            operator.wound is not Wound.DOWN, f"{operator.handle} is Down, and cannot work."
        )

    def has_lapsed(self, state: State) -> bool:
        return state.calendar.downtime is None or state.get(Operator, self.operator).dead

    def apply(self, table: Table) -> None:
        self._require_time(table)
        if not table.seat.is_control:  # A player may only be asking, which does not reach `edit`.
            self._require_not_down(table)
        super().apply(table)

    def edit(self, table: Table, operator: Operator) -> None:
        self._require_time(table)
        self._require_not_down(table)
        trained = self.work is Work.TRAIN and operator.trained_in == table.state.calendar.downtime
        table.require(not trained, f"{operator.handle} has already trained in this Downtime.")
        table.head("starts a project", operator)
        table.tell(
            ProjectStarted(who=operator.ref, project=self._summary(operator), seconds=self.seconds)
        )
        finish = FinishProject(
            operator=operator.id, work=self.work, skill=self.skill, item=self.item
        )
        timer = table.set_timer(timedelta(seconds=self.seconds), finish)
        table.change(operator, project=Project(summary=self._summary(operator), timer=timer.id))


class ProjectFinished(Fact, tag="project_finished"):
    who: Ref
    project: str

    def line(self) -> Line:
        return Line(verdict="Project finished", text=f"{self.who}: {self.project}.", tone=Tone.GOOD)


class ProjectDropped(Fact, tag="project_dropped"):
    who: Ref
    project: str

    def line(self) -> Line:
        return Line(verdict="Project dropped", text=f"{self.who}: {self.project}.", tone=Tone.WARN)


def _stop(table: Table, operator: Operator, how: type[ProjectFinished | ProjectDropped]) -> None:
    if operator.project is None:
        raise Refusal(f"{operator.handle} has no project.")
    table.cancel_timer(operator.project.timer)
    table.change(operator, project=None)
    table.tell(how(who=operator.ref, project=operator.project.summary))


def drop_project(table: Table, operator: Operator) -> None:
    _stop(table, operator, ProjectDropped)


class FinishProject(Command, tag="finish_project"):
    """Fired by the project's timer."""

    timer_label: ClassVar[str] = "{}’s project finishes"

    operator: Id
    work: Work
    skill: Skill | None = None
    item: CyberTech | None = None

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.open_to_all()
        if operator.dead or (self.item and len(operator.items) >= MOST_ITEMS):
            drop_project(table, operator)
            return
        _stop(table, operator, ProjectFinished)
        operator = table.operator(self.operator)
        if self.work is Work.INSTALL and self.item:
            Equip(operator=operator.id, item=self.item).edit(table, operator)
        elif self.work is Work.TRAIN and self.skill:
            operator = table.change(operator, trained_in=table.state.calendar.downtime)
            rank = min(operator.skills.get(self.skill, 0) + 1, TOP_SKILL_RANK)
            Adjust(operator=operator.id, set=Numbers(skills={self.skill: rank})).edit(
                table, operator
            )
        else:
            Adjust(operator=operator.id, set=Numbers(dr=operator.max_dr)).edit(table, operator)


class DropProject(FigureCommand, tag="drop_project"):
    """Gives up a project. The time spent on it is lost."""

    operator: Id

    @property
    def actor(self) -> str:
        return self.operator

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("", operator)
        drop_project(table, operator)


class ProjectRequestDropped(Fact, tag="project_request_dropped"):
    who: Ref
    wish: str

    def line(self) -> Line:
        text = f"{self.who}: {self.wish}. Downtime ended before it was approved."
        return Line(verdict="Request dropped", text=text, tone=Tone.WARN)


def _drop_requests(table: Table) -> None:
    for prompt in table.state.all(Prompt):
        request = Question.load(prompt.question)
        if isinstance(request, ApproveEdit) and request.edit["type"] == StartProject.tag:
            operator = table.operator(request.operator)
            close(table, prompt)
            table.tell(ProjectRequestDropped(who=operator.ref, wish=request.wish))


def wind_up_projects(table: Table, *, finished: bool) -> None:
    """Downtime that completes early finishes its projects. Cut short, it loses them."""
    _drop_requests(table)
    for operator in table.state.all(Operator):
        if operator.project and finished:
            Command.load(table.state.get(Timer, operator.project.timer).command).apply(table)
        elif operator.project:
            drop_project(table, operator)
