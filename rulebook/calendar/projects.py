"""Downtime projects. Each runs on a clock of its own, inside Downtime's."""

from dataclasses import replace
from datetime import timedelta
from typing import ClassVar

from rulebook.calendar.spans import Seconds, roughly, span
from rulebook.calendar.work import Work, price_of, quarters_left, share_in_words, time_until_done
from rulebook.economy.holders import add_goods, move_credits, require_credits
from rulebook.economy.readying import take_off_the_sheet
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Operator, Project, Wound
from rulebook.folding import fold
from rulebook.limits import MOST_ITEMS, Id, Name
from rulebook.prompts import close
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.sheet.gear import CyberTech
from rulebook.sheet.numbers import Numbers
from rulebook.sheet.terms import TOP_SKILL_RANK, Skill, skill_label
from rulebook.sheet.wares import Good, WareKind
from rulebook.squad.editing import Adjust, ApproveEdit, SheetEdit
from rulebook.squad.equipping import Equip
from rulebook.state import Prompt, State, Timer
from rulebook.table import Command, FigureCommand, Question, Table
from rulebook.tagged import added


class ProjectStarted(Fact, tag="project_started"):
    who: Ref
    project: str
    seconds: int
    quarters: int = added(0)

    def line(self) -> Line:
        if self.quarters:
            share = f"{share_in_words(self.quarters)} of the Downtime"
            done = f"It will be done in {span(self.seconds)}"
            return Line(text=f"{self.who} will {self.project}, which takes {share}. {done}.")
        return Line(text=f"To {self.project}, taking {span(self.seconds)}.")


class StartProject(SheetEdit, tag="start_project"):
    """Starts a project on its own clock inside Downtime. It takes `seconds` unless it is priced.

    Training takes a `skill`. Installing takes an `item`: the name of CyberTech that they carry,
    or if projects are free, any that is described. With `replacing`, what has its slot comes out.
    """

    work: Work
    seconds: Seconds | None = None
    skill: Skill | None = None
    item: CyberTech | Name | None = None
    replacing: bool = added(False)

    def _held(self, operator: Operator) -> Good | None:
        name = self.item.name if isinstance(self.item, CyberTech) else self.item or ""
        goods = (good for good in operator.goods if good.ware.kind is WareKind.CYBERTECH)
        held = next((good for good in goods if fold(good.name) == fold(name)), None)
        return replace(held, quantity=1) if held and self.work is Work.INSTALL else None

    def _cybertech(self, operator: Operator) -> CyberTech:
        held = self._held(operator)
        item = held.ware.as_item() if held else self.item
        if isinstance(item, str):
            raise Refusal(f"{operator.handle} carries no CyberTech called {item}.", field="item")
        if not isinstance(item, CyberTech) or item.id:
            raise Refusal("Describe the new CyberTech to install.", field="item")
        return item

    def _summary(self, operator: Operator) -> str:
        if self.work is Work.LEGWORK:
            return "do legwork"
        if self.work is Work.LIE_LOW:
            return "lie low"
        if self.work is Work.REPAIR:
            if operator.dr >= operator.max_dr:
                raise Refusal(f"{operator.handle}’s armor needs no repair.", field="work")
            return "repair armor"
        if self.work is Work.INSTALL:
            item = self._cybertech(operator)
            if len(operator.items) >= MOST_ITEMS:
                raise Refusal(f"A sheet holds {MOST_ITEMS} items at most. Remove one first.")
            return f"install {item.name}"
        if self.skill is None:
            raise Refusal("Say which Skill to train.", field="skill")
        if operator.skills.get(self.skill, 0) >= TOP_SKILL_RANK:
            raise Refusal(f"{skill_label(self.skill)} is at the top rank.", field="skill")
        return f"train {skill_label(self.skill)}"

    @property
    def _seconds(self) -> int:
        if self.seconds is None:
            raise Refusal("Say how long it takes, in `seconds`.", field="seconds")
        return self.seconds

    def wish(self, operator: Operator) -> str:
        _require_alive(operator)
        if operator.project:
            raise Refusal(f"{operator.handle} is busy: {operator.project.summary}.")
        return f"{self._summary(operator)}, taking {span(self._seconds)}"

    def _require_time(self, table: Table) -> None:
        left = _downtime(table).remaining(table.now)
        if timedelta(seconds=self._seconds) > left:
            raise Refusal(
                f"Downtime has {span(max(1, int(left.total_seconds())))} left. Take less, or ask "
                "Control to extend it.",
                field="length",
            )

    def _require_not_down(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.require(
            operator.wound is not Wound.DOWN, f"{operator.handle} is Down, and cannot work."
        )

    def has_lapsed(self, state: State) -> bool:
        return state.calendar.downtime is None or state.get(Operator, self.operator).dead

    def apply(self, table: Table) -> None:
        if table.settings.priced_projects:
            self._start_priced(table, table.operator(self.operator))
            return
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
        self._start(table, operator, timedelta(seconds=self._seconds))

    def _start_priced(self, table: Table, operator: Operator) -> None:
        """It is paid for, so it needs nobody's approval."""
        _downtime(table)
        _require_alive(operator)
        summary = self._summary(operator)
        table.head(f"plans to {summary}", operator)
        self._require_not_down(table)
        quarters = self.work.quarters
        left = quarters_left(table.state, operator)
        table.require(
            quarters <= left,
            f"That takes {share_in_words(quarters)} of the Downtime, and {operator.handle} has "
            f"{share_in_words(left)} of it left.",
            field="work",
        )
        if self.work is Work.REPAIR and any(one.summary == summary for one in operator.projects):
            raise Refusal(f"{operator.handle} is repairing it already.", field="work")
        if self.work is Work.INSTALL:
            self._require_a_slot(table, operator)
        cost = price_of(operator, self.work, self.skill)
        require_credits(table.state, operator.ref, cost, "work")
        self._start(table, operator, time_until_done(table, operator, quarters), quarters, cost)
        move_credits(table, operator.ref, -cost, f"To {summary}")

    def _require_a_slot(self, table: Table, operator: Operator) -> None:
        item = self._cybertech(operator)
        table.require(
            self._held(operator), f"{operator.handle} does not carry {item.name}.", field="item"
        )
        planned = (project.good.ware for project in operator.projects if project.good)
        rivals = [ware.name for ware in planned if ware.slot is item.slot]
        if not self.replacing:
            rivals += (other.name for other in operator.cybertech if other.slot is item.slot)
        table.require(
            not rivals, f"{item.slot.label} is taken by {', '.join(rivals)}.", field="item"
        )

    def _start(
        self, table: Table, operator: Operator, takes: timedelta, quarters: int = 0, cost: int = 0
    ) -> None:
        summary = self._summary(operator)
        table.tell(
            ProjectStarted(
                who=operator.ref,
                project=summary,
                seconds=roughly(takes) if quarters else self._seconds,
                quarters=quarters,
            )
        )
        finish = FinishProject(
            operator=operator.id,
            work=self.work,
            skill=self.skill,
            item=self._cybertech(operator) if self.work is Work.INSTALL else None,
            replacing=self.replacing,
            armor=operator.armor if cost and self.work is Work.REPAIR else None,
        )
        timer = table.set_timer(takes, finish)
        table.change(timer, command=finish.model_copy(update={"timer": timer.id}).dump())
        good = self._held(operator)
        if good:
            add_goods(table, operator.ref, replace(good, quantity=-1))
        project = Project(summary=summary, timer=timer.id, quarters=quarters, cost=cost, good=good)
        _set_projects(table, operator, (*operator.projects, project))


def _downtime(table: Table) -> Timer:
    downtime = table.state.find(Timer, table.state.calendar.downtime)
    if downtime is None:
        raise Refusal("Projects run in Downtime. Control starts it between Missions.")
    return downtime


def _require_alive(operator: Operator) -> None:
    if operator.dead or operator.presence:
        raise Refusal(f"{operator.handle} is {operator.plight}, and cannot work.")


def _set_projects(table: Table, operator: Operator, projects: tuple[Project, ...]) -> None:
    table.change(operator, project=next(iter(projects), None), later_projects=projects[1:])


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


def _project_of(operator: Operator, timer_id: str | None) -> Project:
    """With no timer named, it is the one that they are working on."""
    for project in operator.projects:
        if timer_id in (None, project.timer):
            return project
    raise Refusal(f"{operator.handle} has no {'such ' if operator.project else ''}project.")


def _stop(table: Table, operator_id: str, project: Project) -> Operator:
    operator = table.operator(operator_id)
    table.cancel_timer(project.timer)
    _set_projects(table, operator, tuple(one for one in operator.projects if one != project))
    return table.operator(operator_id)


def drop_project(table: Table, operator_id: str, project: Project) -> None:
    """The work is lost, but not what was paid or set aside for it."""
    operator = _stop(table, operator_id, project)
    table.tell(ProjectDropped(who=operator.ref, project=project.summary))
    move_credits(table, operator.ref, project.cost, f"Did not {project.summary}")
    if project.good:
        add_goods(table, operator.ref, project.good)


class FinishProject(Command, tag="finish_project"):
    """Fired by the project's timer."""

    timer_label: ClassVar[str] = "{}’s project finishes"

    operator: Id
    work: Work
    skill: Skill | None = None
    item: CyberTech | None = None
    timer: Id | None = added(None)
    replacing: bool = added(False)
    armor: str | None = added(None)
    """The armor whose repair was paid for."""

    def _has_come_to_nothing(self, operator: Operator) -> bool:
        is_full = self.item and len(operator.items) >= MOST_ITEMS
        return bool(operator.dead or is_full or self.armor not in (None, operator.armor))

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        project = _project_of(operator, self.timer)
        table.open_to_all()
        if self._has_come_to_nothing(operator):
            drop_project(table, operator.id, project)
            return
        operator = _stop(table, operator.id, project)
        table.tell(ProjectFinished(who=operator.ref, project=project.summary))
        if project.quarters and (downtime := table.state.calendar.downtime):
            worked = {downtime: operator.worked.get(downtime, 0) + project.quarters}
            operator = table.change(operator, worked=worked)
        self._bear_fruit(table, operator)

    def _bear_fruit(self, table: Table, operator: Operator) -> None:
        calendar = table.state.calendar
        if self.work is Work.INSTALL and self.item:
            for old in operator.cybertech if self.replacing else ():
                if old.slot is self.item.slot:
                    take_off_the_sheet(table, table.operator(operator.id), old)
            Equip(operator=operator.id, item=self.item).edit(table, table.operator(operator.id))
        elif self.work is Work.TRAIN and self.skill:
            operator = table.change(operator, trained_in=calendar.downtime)
            rank = min(operator.skills.get(self.skill, 0) + 1, TOP_SKILL_RANK)
            Adjust(operator=operator.id, set=Numbers(skills={self.skill: rank})).edit(
                table, operator
            )
        elif self.work is Work.LEGWORK:
            table.change(operator, legwork=operator.legwork + 1)
        elif self.work is Work.LIE_LOW:
            table.change(calendar, heat=max(0, calendar.heat - 1))
        else:
            Adjust(operator=operator.id, set=Numbers(dr=operator.max_dr)).edit(table, operator)


class DropProject(FigureCommand, tag="drop_project"):
    """Gives up the running project, or the `project` with that id. What it cost is given back."""

    operator: Id
    project: Id | None = added(None)

    @property
    def actor(self) -> str:
        return self.operator

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("", operator)
        drop_project(table, operator.id, _project_of(operator, self.project))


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
        for project in operator.projects:
            if finished:
                Command.load(table.state.get(Timer, project.timer).command).apply(table)
            else:
                drop_project(table, operator.id, project)
