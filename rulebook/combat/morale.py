from typing import ClassVar

from rulebook.board.encounter import encounter_of
from rulebook.events import Fact, Line
from rulebook.figures import Npc, Stance, Wound
from rulebook.refs import Ref
from rulebook.seat import CONTROL
from rulebook.state import State
from rulebook.table import Question, Table


def shaken(table: Table, before: Npc) -> None:
    """Remind Control as an NPC stops being Healthy, unless its stance has the answer already."""
    npc = table.state.get(Npc, before.id)
    question = Reconsider(operator=npc.id)
    first_blood = before.wound is Wound.HEALTHY and npc.wound is not Wound.HEALTHY
    if first_blood and table.has.attacks and not question.is_moot(table.state):
        table.ask(question)


CHOICES: dict[str, str] = {"fight": "Fights on", Stance.HOLD: "Holds cover", Stance.WARY: "Flees"}


class Reconsidered(Fact, tag="reconsidered"):
    who: Ref
    choice: str

    def line(self) -> Line:
        return Line(text=f"{self.who}: {CHOICES[self.choice].lower()}.")


class Reconsider(Question, tag="reconsider"):
    for_control: ClassVar[bool] = True

    def text(self, state: State) -> str:
        npc = state.get(Npc, self.operator)
        return f"{npc.handle} is {npc.wound.label}, and may reconsider."

    @property
    def topic(self) -> str:
        return "Hurt, and may reconsider"

    def choices(self, state: State) -> dict[str, str]:
        return CHOICES

    def answer(self, table: Table, choice: str) -> None:
        npc = table.state.get(Npc, self.operator)
        if choice != "fight":
            table.change(npc, stance=Stance(choice))
        table.tell(Reconsidered(who=npc.ref, choice=choice), to=CONTROL)

    def is_moot(self, state: State) -> bool:
        npc = state.find(Npc, self.operator)
        if npc is None or npc.stance in (Stance.WARY, Stance.RAMPAGE):
            return True
        return not (npc.conscious and encounter_of(state, npc.id))
