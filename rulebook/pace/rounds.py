"""Playing a round from its orders, and Control's hand on the pace."""

from collections.abc import Collection
from typing import ClassVar

from rulebook.board.compulsions import compulsion_of
from rulebook.board.encounter import Encounter, Pace, change_combatant, combatant_of, whole_turn_of
from rulebook.combat.compelled import finish_turn, give_in
from rulebook.combat.encounters import running
from rulebook.combat.turns import pass_turn
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Figure, an_operator_stands
from rulebook.limits import Id
from rulebook.markup.drafts import read_narration
from rulebook.pace.defaults import play_by_default
from rulebook.pace.fallbacks import carry_out
from rulebook.pace.intentions import Intention
from rulebook.pace.orders import Orders, all_orders, hand_back_the_post
from rulebook.pace.recap import recap_of
from rulebook.pace.rehearsal import ap_for
from rulebook.parts import Needs
from rulebook.prompts import run_chain
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CLOCK, CONTROL, control_and, overlap
from rulebook.secrecy import who_knows
from rulebook.state import Prompt
from rulebook.table import Command, Question, Table
from rulebook.tagged import added
from rulebook.talk import narrate


class Held(Fact, tag="held"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} holds.")


class OrdersReplaced(Fact, tag="orders_replaced"):
    who: Ref

    def line(self) -> Line:
        return Line(text="A compulsion replaces their orders.", tone=Tone.WARN)


def _follow(table: Table, figure: Figure, orders: Orders, were_up: Collection[str]) -> None:
    actions = orders.commands
    if not actions:
        table.tell(Held(who=figure.ref))
    for index, action in enumerate(actions):
        figure = table.figure(figure.id)
        if not figure.conscious or not combatant_of(table.state, figure.id).done:
            return  # They have fallen, or fled.
        if compulsion := compulsion_of(table.state, figure):
            to = who_knows(table.room, table.operator(figure.id), compulsion.cause)
            table.tell(OrdersReplaced(who=figure.ref), to=to)
            return
        if isinstance(action, Intention) and action.ap is None:
            spare = ap_for(table.state, action, actions[index + 1 :])
            action = action.model_copy(update={"ap": spare})
        carry_out(table, figure, action, orders.fallback, were_up)
        run_chain(table)


def _tell_the_post(table: Table, figure: Figure, orders: Orders) -> None:
    """A stored post can hold a roll that is refused today. It must not stop the whole round."""
    try:
        read_narration(orders.says)
    except Refusal:
        hand_back_the_post(table, orders)
        return
    with table.within(overlap(table.room_of(figure), frozenset(orders.readers))):
        narrate(table, orders.says)


def _play_turn(
    table: Table, figure: Figure, orders: Orders | None, were_up: Collection[str]
) -> None:
    if orders:
        table.remove(orders)
    if orders and orders.says:
        _tell_the_post(table, figure, orders)
    if not figure.conscious:
        return
    if orders and (orders.actions or orders.handed_in):
        _follow(table, figure, orders, were_up)
        if table.state.find(Encounter, orders.encounter):
            give_in(table, table.figure(figure.id))
    else:
        play_by_default(table, figure)


class FightStalled(Fact, tag="fight_stalled"):
    squad_is_down: bool = added(False)

    def line(self) -> Line:
        text = "Nobody has given orders. It goes on when someone does, or Control runs it."
        if self.squad_is_down:
            text = "No Operator is standing. Control can run the round, or end the fight."
        return Line(verdict="The fight pauses", text=text, tone=Tone.WARN)


class RunRound(Command, tag="run_round"):
    """Fired when all orders are in, and at the deadline. Control can send it sooner."""

    timer_label: ClassVar[str] = "The round runs"
    ends_a_wait: ClassVar[bool] = True

    encounter: Id
    round: int | None = None

    def apply(self, table: Table) -> None:
        encounter = table.state.get(Encounter, self.encounter)
        if encounter.pace != "orders" or self.round not in (None, encounter.round):
            raise Refusal("That round is no longer waiting for orders.")
        orders = all_orders(table.state, encounter)
        table.set_in(encounter.scene)
        table.retitle("", speaker=f"Round {encounter.round}")
        if table.seat == CLOCK and not orders:
            table.change(encounter, stalled=True)
            squad_is_down = not an_operator_stands(encounter.figures(table.state))
            table.tell(FightStalled(squad_is_down=squad_is_down))
            return
        table.caption = "report"
        table.takes_defaults = True
        were_up = {figure.id for figure in encounter.figures(table.state) if figure.conscious}
        before = table.state
        pass_turn(table, table.change(encounter, stalled=False, held=False))
        while now := self._in_mid_round(table, encounter):
            run_chain(table)
            if (settled := self._in_mid_round(table, encounter)) and settled.turn == now.turn:
                figure = table.figure(settled.active)
                _play_turn(table, figure, orders.get(figure.id), were_up)
                run_chain(table)
                finish_turn(table, now)
        run_chain(table)
        table.takes_defaults = False
        _list_what_waits(table, before.all(Prompt))
        if encounter.id in table.state.entities:  # Otherwise the aftermath sums it up.
            recap = recap_of(encounter.id, before, table)
            with table.telling_at(0):
                table.tell(recap, to=table.state.readers(encounter.scene))

    def _in_mid_round(self, table: Table, started: Encounter) -> Encounter | None:
        now = table.state.find(Encounter, started.id)
        return now if now and now.round == started.round and now.active else None


class ToDecide(Fact, tag="to_decide"):
    what: ClassVar[str] = "waiting"

    question: str
    text: str

    def line(self) -> Line:
        return Line(verdict="To decide", text=self.text)


def _list_what_waits(table: Table, old_prompts: list[Prompt]) -> None:
    for prompt in table.state.all(Prompt):
        question = Question.load(prompt.question)
        if prompt not in old_prompts and not question.is_moot(table.state):
            to = CONTROL if question.for_control else control_and(question.operator or "")
            table.tell(ToDecide(question=question.tag, text=question.text(table.state)), to=to)


class RoundHeld(Fact, tag="round_held"):
    def line(self) -> Line:
        return Line(text="Control holds the round. Orders can still be revised.")


class RoundReleased(Fact, tag="round_released"):
    def line(self) -> Line:
        return Line(text="The round is free to run.")


class HoldRound(Command, tag="hold_round"):
    """A held round runs only when Control runs it, or lets it go."""

    in_stories: ClassVar[bool] = False

    scene: Id | None = None
    held: bool = True

    def apply(self, table: Table) -> None:
        encounter = running(table, self.scene)
        if encounter.pace != "orders":
            raise Refusal("Only a round of orders can be held.")
        table.change(encounter, held=self.held)
        table.tell(RoundHeld() if self.held else RoundReleased())


class PaceSet(Fact, tag="pace_set"):
    pace: Pace
    at_once: bool

    def line(self) -> Line:
        how = "by orders" if self.pace == "orders" else "turn by turn"
        if self.at_once:
            return Line(text=f"The fight now runs {how}.")
        return Line(text=f"From the next round the fight runs {how}.")


class SetPace(Command, tag="set_pace"):
    """Sets a fight's pace: at once if nobody has acted in this round, or else from the next."""

    needs: ClassVar[Needs] = ("attacks",)
    in_stories: ClassVar[bool] = False

    scene: Id | None = None
    pace: Pace

    def apply(self, table: Table) -> None:
        encounter = running(table, self.scene)
        if self.pace == (encounter.next_pace or encounter.pace):
            raise Refusal("The fight is already set to that pace.", field="pace")
        begun = [
            combatant
            for combatant in encounter.combatants
            if combatant.done and table.figure(combatant.id).conscious
        ]
        at_once = all(
            combatant.id == encounter.active
            and combatant.ap == whole_turn_of(table.state, combatant)
            for combatant in begun
        )
        if not at_once:
            table.change(encounter, next_pace=None if self.pace == encounter.pace else self.pace)
            table.tell(PaceSet(pace=self.pace, at_once=False))
            return
        table.tell(PaceSet(pace=self.pace, at_once=True))
        for combatant in begun:
            change_combatant(table, combatant.id, done=False, ap=0)
        encounter = table.change(
            encounter,
            pace=self.pace,
            active=None,
            reached=None,
            since=table.now,
            held=False,
            stalled=False,
            next_pace=None,
        )
        if self.pace == "live":
            pass_turn(table, encounter)
