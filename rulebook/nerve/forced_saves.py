"""A Save that the rules call for. It is rolled at once, and something then hangs on it."""

from rulebook.events import Fact, Line
from rulebook.nerve.stats_and_saves import Check, Sequel
from rulebook.refs import Ref
from rulebook.sheet.terms import Score
from rulebook.table import Step, Table
from rulebook.tagged import Json


class SaveForced(Fact, tag="save_forced"):
    who: Ref
    score: Score
    cause: str

    def line(self) -> Line:
        return Line(verdict=f"{self.who}’s {self.score.label}", text=self.cause)


def roll_save(table: Table, operator_id: str, score: Score, cause: str, sequel: Sequel) -> None:
    operator = table.operator(operator_id)
    table.tell(SaveForced(who=operator.ref, score=score, cause=cause))
    Check(operator=operator.id, score=score).roll(table, "", (), sequel)


class ForceFearSave(Step, tag="fear_save"):
    operator: str
    cause: str
    sequel: Json

    @classmethod
    def of(cls, operator_id: str, cause: str, sequel: Sequel) -> "ForceFearSave":
        return cls(operator=operator_id, cause=cause, sequel=sequel.dump())

    def run(self, table: Table) -> None:
        sequel = Step.load(self.sequel)
        assert isinstance(sequel, Sequel)
        if table.operator(self.operator).conscious:
            roll_save(table, self.operator, Score.FEAR_SAVE, self.cause, sequel)
