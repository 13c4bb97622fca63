"""Using a Skill as an action. Control says which Skills are quick in this fight."""

from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.action_points import spend_ap
from rulebook.board.actions import FightAction
from rulebook.board.encounter import encounter_of
from rulebook.checks.skill_checks import SkillCheck
from rulebook.combat.encounters import running
from rulebook.events import Fact, Line
from rulebook.figures import Figure
from rulebook.limits import Id
from rulebook.parts import Needs
from rulebook.seat import Seat
from rulebook.sheet.terms import Skill, skill_label
from rulebook.state import State
from rulebook.table import Command, Table

QUICK_AP = 1
SKILL_AP = 2
SkillCost = Annotated[int, Field(ge=QUICK_AP, le=SKILL_AP)]


class UseSkill(SkillCheck, FightAction, tag="use_skill"):
    """A Skill check on one’s turn in a fight, paid for in AP.

    Only Control can set `ap`.
    """

    needs: ClassVar[Needs] = ("skill_checks", "attacks")
    label: ClassVar[str] = "Skill"
    actor_field: ClassVar[str] = "operator"
    button_order: ClassVar[int | None] = 40
    for_control: ClassVar[tuple[str, ...]] = (*SkillCheck.for_control, "ap")

    ap: SkillCost | None = None

    @classmethod
    def ap_range(cls, state: State, figure: Figure) -> tuple[int, int]:
        encounter = encounter_of(state, figure.id)
        price = state.settings.system.price
        if encounter and encounter.quick_skills:
            return price(QUICK_AP), price(SKILL_AP)
        return price(SKILL_AP), price(SKILL_AP)

    def cost(self, state: State) -> int:
        encounter = encounter_of(state, self.operator)
        is_quick = encounter is not None and self.skill in encounter.quick_skills
        return state.settings.system.price(self.ap or (QUICK_AP if is_quick else SKILL_AP))

    def describe(self, state: State) -> str:
        return f"Use {skill_label(self.skill)}"

    def mark(self, state: State, seat: Seat) -> str:
        return ""

    def apply(self, table: Table) -> None:
        figure = table.figure(self.operator)
        with table.within(table.room_of(figure)):
            spend_ap(table, figure, self.cost(table.state), self.turn)
        super().apply(table)


class SkillCostSet(Fact, tag="skill_cost_set"):
    skill: str
    ap: int

    def line(self) -> Line:
        return Line(text=f"In this fight, using {skill_label(self.skill)} takes {self.ap} AP.")


class SetSkillCost(Command, tag="set_skill_cost"):
    """Sets whether a Skill costs 1 or 2 AP in this fight."""

    needs: ClassVar[Needs] = ("exchanges",)
    in_stories: ClassVar[bool] = False

    scene: Id | None = None
    skill: Skill
    ap: SkillCost

    def apply(self, table: Table) -> None:
        encounter = running(table, self.scene)
        quick = {*encounter.quick_skills} - {self.skill} | (
            {self.skill} if self.ap == QUICK_AP else set()
        )
        table.change(encounter, quick_skills=tuple(sorted(quick)))
        table.tell(SkillCostSet(skill=self.skill, ap=self.ap))
