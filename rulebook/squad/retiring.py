"""Taking an Operator out of the squad."""

from dataclasses import replace

from rulebook.combat.encounters import leave
from rulebook.events import Fact, Line
from rulebook.limits import Id
from rulebook.prompts import close, run_chain, take_defaults
from rulebook.refs import Ref
from rulebook.state import Prompt
from rulebook.table import Command, Question, Table


class OperatorRetired(Fact, tag="operator_retired"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} leaves the squad.")


class RetireOperator(Command, tag="retire_operator"):
    """Takes an Operator out of the squad. Their sheet and record can still be read."""

    operator: Id

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("", operator)
        take_defaults(table, operator.scene)
        leave(table, operator)
        run_chain(table, by_default=True)
        for prompt in table.state.all(Prompt):
            if Question.load(prompt.question).operator == operator.id:
                close(table, prompt)
        for project in operator.projects:
            table.cancel_timer(project.timer)
        if mission := table.state.mission:
            last_seen = replace(table.operator(operator.id), player=None)
            table.change(mission, retired=(*mission.retired, last_seen))
        table.remove(operator)
        table.tell(OperatorRetired(who=operator.ref))
