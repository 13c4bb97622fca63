"""Control asks one Operator, or the whole squad, for a roll."""

from collections import defaultdict
from typing import Annotated

from pydantic import Field

from rulebook.checks.check_command import CheckCommand, Clocked, Request, Stakes
from rulebook.checks.degrees import CheckKind, Contest
from rulebook.checks.roll_command import Named
from rulebook.checks.skill_checks import HiddenDifficulty, SkillCheck
from rulebook.checks.sources import can_check
from rulebook.dice.sums import Sum
from rulebook.events import Fact, Line
from rulebook.figures import Operator
from rulebook.limits import MOST_OPERATORS, Id
from rulebook.nerve.scores import in_play
from rulebook.nerve.stats_and_saves import Check
from rulebook.parts import Parts
from rulebook.prompts import close, run_chain
from rulebook.refs import Ref, names
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, Audience, Visibility
from rulebook.sheet.terms import STATS, Score, Skill, skill_label
from rulebook.state import Prompt
from rulebook.table import Command, Question, Table

MOST_OPEN_REQUESTS = 200


class RolledFor(Fact, tag="rolled_for"):
    who: Ref
    summary: str

    def line(self) -> Line:
        return Line(verdict=self.who.name, text=self.summary)


class RollRequested(Fact, tag="requested"):
    operators: tuple[Ref, ...]
    summary: str

    def line(self) -> Line:
        return Line(verdict=names(self.operators), text=self.summary)


class HiddenStake(Fact, tag="hidden_stake"):
    stakes: Stakes

    def line(self) -> Line:
        return Line(text=f"Hidden stake: {self.stakes.at_stake}.")


class RequestRoll(Command, Named, Stakes, Contest, Clocked, tag="request_roll"):
    """Asks Operators for a check. Each gets a prompt, unless it is rolled for them now.

    It takes a `score`, a `skill` or both. With no `operators` it asks the whole squad. With
    `stake_hidden`, players are told the stake only as the roll is made. A `clock` ticks on each
    `failure` or `success`, as `ticks_on` says.
    """

    operators: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] | None = None
    """Left out, the whole squad."""
    score: Score | None = None
    skill: Skill | None = None
    visibility: Visibility = Visibility.PUBLIC
    roll_now: bool = False
    """Control rolls for them instead of waiting."""
    stake_hidden: bool = False
    """Players are told the stake only as the roll is made."""

    def apply(self, table: Table) -> None:
        kind = self.kind if self.score else self.kind_in(table.settings)
        self.model_copy(update={"kind": kind})._ask(table)

    def _leaves_the_stat_open(self, has: Parts) -> bool:
        return has.stat_skills and bool(self.skill) and not self.score

    def _ask(self, table: Table) -> None:
        operators = self._asked(table)
        any_stat = self._leaves_the_stat_open(table.has)
        imposed = tuple(self.named_edges(table.state, "Control"))
        rolls = [self._roll_for(table.has, operator) for operator in operators]
        rolls[0].objections(table.state)
        rolling = self.roll_now or self.visibility is Visibility.SECRET
        hides_stake = self.stake_hidden and not rolling
        summary = self._summary(rolls[0], [str(edge) for edge in imposed], hides_stake=hides_stake)
        if any_stat:
            own_choice = f"{skill_label(self.skill or '')}, on a Stat of their choice"
            summary = summary.replace(rolls[0].title, own_choice, 1)
        rooms: dict[Audience, list[Ref]] = defaultdict(list)
        for operator, roll in zip(operators, rolls, strict=True):
            table.head("", operator)
            table.narrow(self.visibility, operator)
            if rolling:
                table.tell(RolledFor(who=operator.ref, summary=summary))
                roll.make(table, "", imposed, asked=True)
            else:
                rooms[table.room].append(operator.ref)
                table.ask(
                    Request(
                        operator=operator.id,
                        command=roll.dump(),
                        imposed=imposed,
                        summary=summary,
                        scene=operator.scene,
                        stake_hidden=hides_stake,
                        any_stat=any_stat,
                    )
                )
            run_chain(table)
        for room, asked in rooms.items():
            table.tell(RollRequested(operators=tuple(asked), summary=summary), to=room)
        if self.hidden and self.difficulty and not rolling:
            table.tell(HiddenDifficulty(kind=self.kind, goal=Sum(self.difficulty)), to=CONTROL)
        if hides_stake and self.at_stake:
            table.tell(HiddenStake(stakes=self.stakes), to=CONTROL)
        if len(table.state.all(Prompt)) > MOST_OPEN_REQUESTS:
            raise Refusal(f"Over {MOST_OPEN_REQUESTS} prompts would be open. Answer some first.")
        table.retitle("rolls for them" if rolling else "calls for a roll")
        if len({operator.scene for operator in operators}) > 1:
            table.set_in(None)
            table.narrow(self.visibility, None)
        if self.visibility is Visibility.CONTROL:
            table.room |= {operator.id for operator in operators}

    def _asked(self, table: Table) -> list[Operator]:
        if self.operators is None:
            operators = [operator for operator in table.state.all(Operator) if operator.conscious]
        else:
            operators = [
                table.operator(operator_id) for operator_id in dict.fromkeys(self.operators)
            ]
        if not operators:
            raise Refusal("Choose who is to roll.", field="operators")
        for operator in operators:
            if not can_check(operator):
                raise Refusal(
                    f"{operator.handle} is {operator.plight}, and cannot roll.", field="operators"
                )
        return operators

    def _roll_for(self, has: Parts, operator: Operator) -> CheckCommand:
        names = {"skill", "visibility", *Stakes.model_fields, *Clocked.model_fields}
        score = self.score
        if self._leaves_the_stat_open(has):
            score = max(STATS, key=lambda stat: in_play(operator, stat).value)
        if score and not has.nerve:
            raise Refusal("This campaign’s game has no Stats or Saves.", field="score")
        if score:
            if self.difficulty or self.inflicts or self.kind is not CheckKind.CORE:
                harder = "Banes or Bothers" if has.edge_dice else "Disadvantage"
                raise Refusal(
                    f"A Stat Check or Save is rolled against its own score. Use {harder} "
                    "to make it harder.",
                    field="difficulty",
                )
            return Check(operator=operator.id, score=score, **self.model_dump(include=names))
        if not self.skill:
            raise Refusal("Name a score or a Skill to roll.", field="score")
        return SkillCheck(
            operator=operator.id, **self.model_dump(include={*names, *Contest.model_fields})
        )

    def _summary(self, roll: CheckCommand, imposed: list[str], *, hides_stake: bool) -> str:
        parts = [roll.title]
        if self.difficulty and self.hidden:
            parts[0] += f" against a hidden {self.kind.target}"
        elif self.difficulty:
            parts[0] += f" against {self.kind.target} {self.difficulty}"
        parts += imposed
        if self.inflicts:
            parts.append(f"Success applies {self.inflicts}")
        if self.at_stake and not hides_stake:
            parts.append(f"At stake: {self.at_stake}")
        return ". ".join(parts) + "."


class RequestWithdrawn(Fact, tag="request_withdrawn"):
    who: Ref
    roll: str

    def line(self) -> Line:
        return Line(text=f"Control withdraws the {self.roll}.")


class WithdrawRequest(Command, tag="withdraw_request"):
    """Takes back a request for a roll."""

    prompt: Id

    def apply(self, table: Table) -> None:
        prompt = table.state.get(Prompt, self.prompt)
        request = Question.load(prompt.question)
        if not isinstance(request, Request):
            raise Refusal("That prompt is not a requested roll.")
        operator = table.operator(request.operator)
        close(table, prompt)
        table.head("need not roll", operator)
        table.narrow(request.roll.visibility, operator)
        table.tell(RequestWithdrawn(who=operator.ref, roll=request.roll.title))
