"""Using a Skill as an action. Control says which Skills are quick in this fight."""

from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.action_points import spend_ap
from rulebook.board.encounter import encounter_of
from rulebook.checks.skill_checks import SkillCheck
from rulebook.combat.encounters import running
from rulebook.limits import Id
from rulebook.seat import Seat
from rulebook.sheet.terms import Skill, skill_label
from rulebook.state import State
from rulebook.table import Command, Table

QUICK_AP = 1
SKILL_AP = 2
SkillCost = Annotated[int, Field(ge=QUICK_AP, le=SKILL_AP)]


def skill_cost(state: State, figure_id: str, skill: str) -> int:
    encounter = encounter_of(state, figure_id)
    return QUICK_AP if encounter and skill in encounter.quick_skills else SKILL_AP


class UseSkill(SkillCheck, tag="use_skill"):
    """A Skill check on one’s turn in a fight, paid for in AP."""

    for_control: ClassVar[tuple[str, ...]] = (*SkillCheck.for_control, "ap")

    ap: SkillCost | None = None
    turn: int | None = None

    def mark(self, state: State, seat: Seat) -> str:
        return ""

    def apply(self, table: Table) -> None:
        figure = table.figure(self.operator)
        cost = self.ap or skill_cost(table.state, figure.id, self.skill)
        with table.within(table.room_of(figure)):
            spend_ap(table, figure, cost, self.turn)
        super().apply(table)


class SetSkillCost(Command, tag="set_skill_cost"):
    """Sets whether a Skill costs 1 or 2 AP in this fight."""

    scene: Id | None = None
    skill: Skill
    ap: SkillCost

    def apply(self, table: Table) -> None:
        encounter = running(table, self.scene)
        quick = {*encounter.quick_skills} - {self.skill} | (
            {self.skill} if self.ap == QUICK_AP else set()
        )
        table.change(encounter, quick_skills=tuple(sorted(quick)))
        text = f"In this fight, using {skill_label(self.skill)} takes {self.ap} AP."
        table.announce("skill_cost_set", text)
