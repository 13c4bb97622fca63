from typing import ClassVar

from rulebook.board.action_points import spend_ap
from rulebook.board.actions import FightAction, name_in_orders
from rulebook.board.encounter import encounter_of
from rulebook.board.positions import not_in_one_fight
from rulebook.dice.edges import Edge, Kind
from rulebook.events import Fact, Line
from rulebook.figures import Figure, Operator
from rulebook.limits import Id
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.state import State
from rulebook.table import Table

HELPING_HAND_AP = 1


class Helped(Fact, tag="helped"):
    who: Ref
    helper: Ref

    def line(self) -> Line:
        return Line(text=f"A Boost on {self.who}’s next attack or check.")


class HelpingHand(FightAction, tag="helping_hand"):
    """One Boost from each squadmate, used up by the ally's next attack or check."""

    needs: ClassVar[Needs] = ("edge_dice",)
    label: ClassVar[str] = "Helping Hand"
    least_ap: ClassVar[int] = HELPING_HAND_AP
    actor_field: ClassVar[str] = "helper"
    target_field: ClassVar[str] = "operator"
    button_order: ClassVar[int | None] = 70

    helper: Id
    operator: Id

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return isinstance(figure, Operator)

    @classmethod
    def why_not(cls, state: State, figure: Figure) -> str:
        allies = state.allies(state.get(Operator, figure.id))
        if any(ally.conscious or ally.presence for ally in allies):
            return ""
        return "No squadmate is awake and near."

    def describe(self, state: State) -> str:
        return f"Helping Hand for {name_in_orders(state, self.operator)}"

    def apply(self, table: Table) -> None:
        helper = table.operator(self.helper)
        ally = table.operator(self.operator)
        table.head(f"gives {ally.handle} a Helping Hand", helper)
        if ally.id == helper.id:
            raise Refusal("A Helping Hand is for someone else.", field="operator")
        if any(edge.giver == helper.id for edge in ally.next_roll):
            raise Refusal(f"{helper.handle} is already helping {ally.handle}.", field="operator")
        table.require(
            ally.scene == helper.scene, f"{ally.handle} is in another Scene.", field="operator"
        )
        table.require(
            ally.conscious or ally.presence, f"{ally.handle} is {ally.plight}.", field="operator"
        )
        if not ally.presence:
            table.forbid(not_in_one_fight(table.state, helper, ally), field="operator")
        if encounter_of(table.state, helper.id):
            spend_ap(table, helper, self.cost(table.state), self.turn)
        else:
            table.require(helper.conscious, f"{helper.handle} is {helper.plight}, and cannot help.")
        boost = Edge(Kind.BOOST, f"{helper.handle}’s help", giver=helper.id)
        table.change(ally, next_roll=(*ally.next_roll, boost))
        table.tell(Helped(who=ally.ref, helper=helper.ref))
