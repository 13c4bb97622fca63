"""Getting Conviction and HP back during a Mission: resting, and an ally's gift."""

from typing import ClassVar

from rulebook.board.action_points import spend_ap_if_fighting
from rulebook.board.actions import FightAction, name_in_orders
from rulebook.board.encounter import encounter_in, encounter_of
from rulebook.board.positions import NEARBY, nearby
from rulebook.checks.sources import attribute_bonus
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import throw
from rulebook.events import Fact, Line, RolledFact
from rulebook.figures import Figure, Operator
from rulebook.harm import STANDARD_DAMAGE, heal, hurt
from rulebook.limits import Amount, Id
from rulebook.nerve.conviction import gain_conviction, lose_conviction, stress
from rulebook.nerve.forced_saves import roll_save
from rulebook.nerve.stats_and_saves import Sequel
from rulebook.nerve.traits import Outcome
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.sheet.terms import Score
from rulebook.state import Prompt, State
from rulebook.table import Command, Question, Table
from rulebook.tagged import added

POINTS_PER_REGAINED = 5
RESTLESS_STRESS = 2
RESTING_DIE = 6
GIVING_AP = 2
RESTS = {"conviction": "For Conviction (Fear Save)", "hp": "For HP (Body Save)"}


def _rests(state: State) -> dict[str, str]:
    settings = state.settings
    rests = RESTS if settings.nerve else {"hp": f"For HP (1d{RESTING_DIE} + Body)"}
    return {kind: settings.words.say(label) for kind, label in rests.items()}


def _rests_left(state: State, operator: Operator) -> list[str]:
    """The Down can rest once they are stable. Half-Life is no sleep."""
    if operator.dead or operator.bleeding or operator.presence:
        return []
    return [kind for kind in _rests(state) if operator.rested.get(kind) != state.calendar.day]


class RestOpened(Fact, tag="rest_opened"):
    def line(self) -> Line:
        return Line(verdict="Rest", text="Six hours pass.")


class OpenRest(Command, tag="open_rest"):
    """Offers the Operators a Rest, for Conviction or for HP.

    Each gets a `rest` prompt.
    """

    scene: Id | None = None

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene).id if table.state.mission else None
        if encounter_in(table.state, scene):
            raise Refusal("Nobody rests in an encounter. End it first.")
        questions = [Question.load(prompt.question) for prompt in table.state.all(Prompt)]
        asked = {question.operator for question in questions if isinstance(question, HowToRest)}
        able = [
            operator for operator in table.state.cast(scene) if _rests_left(table.state, operator)
        ]
        if not any(operator.id not in asked for operator in able):
            raise Refusal("Everyone here is resting, has had both rests today, or cannot rest.")
        table.set_in(scene)
        table.tell(RestOpened())
        for operator in able:
            if operator.id not in asked:
                table.ask(
                    HowToRest(operator=operator.id, scene=scene, day=table.state.calendar.day)
                )


class KeptWatch(Fact, tag="kept_watch"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} keeps watch.")


class Slept(RolledFact, tag="slept"):
    def line(self) -> Line:
        return Line(verdict=f"{self.who} rests", rolls=(self.roll,))


class HowToRest(Question, tag="rest"):
    heading: ClassVar[str] = "rests"
    scene: str | None
    day: int

    def text(self, state: State) -> str:
        return f"{state.get(Operator, self.operator).handle} can rest."

    @property
    def topic(self) -> str:
        return "A Rest"

    def choices(self, state: State) -> dict[str, str]:
        left = _rests_left(state, state.get(Operator, self.operator))
        return {kind: _rests(state)[kind] for kind in left} | {"none": "Keep watch"}

    def answer(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        if choice == "none":
            table.tell(KeptWatch(who=operator.ref))
            return
        table.change(operator, rested={**operator.rested, choice: self.day})
        if not table.has.nerve:
            body = Edge(Kind.FLAT, "Body", attribute_bonus(operator.body, table.settings))
            roll = throw(Pool.of(1, RESTING_DIE, [body]), table.dice)
            table.tell(Slept(who=operator.ref, roll=roll))
            heal(table, operator.id, max(0, roll.total), "Rest")
            return
        score = Score.BODY_SAVE if choice == "hp" else Score.FEAR_SAVE
        roll_save(
            table,
            operator.id,
            score,
            "to rest",
            Rested(operator=operator.id, for_hp=choice == "hp"),
        )

    def is_moot(self, state: State) -> bool:
        operator = state.get(Operator, self.operator)
        passed = (operator.scene, state.calendar.day) != (self.scene, self.day)
        return passed or bool(encounter_in(state, self.scene)) or not _rests_left(state, operator)


class NothingRegained(Fact, tag="nothing_regained"):
    who: Ref
    for_hp: bool
    is_full: bool
    hp: str = added("HP")

    def line(self) -> Line:
        gauge = self.hp if self.for_hp else "Conviction"
        if self.is_full:
            return Line(text=f"{self.who} has no {gauge} to regain.")
        return Line(
            text=f"{self.who} regains no {gauge}: a point takes a margin of {POINTS_PER_REGAINED}."
        )


class Rested(Sequel, tag="rested"):
    for_hp: bool

    def run(self, table: Table) -> None:
        operator = table.operator(self.operator)
        points = self.margin // POINTS_PER_REGAINED
        if self.outcome is Outcome.CRITICAL_SUCCESS:
            points = operator.max_hp - operator.hp if self.for_hp else operator.max_conviction
        if operator.dead:
            return
        is_full = operator.conviction == operator.max_conviction
        if self.for_hp:
            is_full = operator.hp == operator.max_hp
        if self.outcome.passed and (is_full or not points):
            table.tell(
                NothingRegained(
                    who=operator.ref,
                    for_hp=self.for_hp,
                    is_full=is_full,
                    hp=table.settings.words.hp,
                )
            )
        elif self.outcome.passed:
            (heal if self.for_hp else gain_conviction)(table, operator.id, points, "Rest")
        elif not self.for_hp:
            stress(table, operator.id, RESTLESS_STRESS, "a restless sleep")
        elif self.outcome is Outcome.CRITICAL_FAILURE:
            hurt(table, operator.id, STANDARD_DAMAGE, "a bad rest")


class GiveConviction(FightAction, tag="give_conviction"):
    """Passes Conviction to a nearby ally. In a fight it costs AP, and they make a Save."""

    needs: ClassVar[Needs] = ("nerve",)
    label: ClassVar[str] = "Give Conviction"
    least_ap: ClassVar[int] = GIVING_AP
    actor_field: ClassVar[str] = "giver"
    target_field: ClassVar[str] = "operator"
    button_order: ClassVar[int | None] = 80

    giver: Id
    operator: Id
    amount: Amount

    @classmethod
    def is_offered_to(cls, state: State, figure: Figure) -> bool:
        return isinstance(figure, Operator)

    @classmethod
    def why_not(cls, state: State, figure: Figure) -> str:
        if nearby(state, state.get(Operator, figure.id)):
            return ""
        return "No squadmate is awake and near."

    def describe(self, state: State) -> str:
        return f"Give Conviction to {name_in_orders(state, self.operator)}"

    def apply(self, table: Table) -> None:
        giver = table.operator(self.giver)
        ally = table.operator(self.operator)
        table.head(f"gives {ally.handle} Conviction", giver)
        if ally.id == giver.id:
            raise Refusal("Conviction is given to someone else.", field="operator")
        if giver.dead or giver.presence:
            raise Refusal("The dead, and a Death Presence, cannot spend Conviction.")
        if self.amount > giver.conviction:
            raise Refusal(
                f"{giver.handle} has {giver.conviction} Conviction to give.", field="amount"
            )
        table.require(
            ally in nearby(table.state, giver),
            f"{ally.handle} must be conscious, in the same Scene and within {NEARBY} squares.",
            field="operator",
        )
        room = ally.max_conviction - ally.conviction
        table.require(
            self.amount <= room, f"{ally.handle} has room for {room} Conviction.", field="amount"
        )
        fighting = encounter_of(table.state, giver.id)
        spend_ap_if_fighting(table, giver, GIVING_AP, self.turn)
        lose_conviction(table, giver.id, self.amount, f"given to {ally.handle}")
        gift = Gift(
            operator=ally.id, giver=giver.handle, amount=self.amount, outcome=Outcome.SUCCESS
        )
        if fighting or encounter_of(table.state, ally.id):
            roll_save(table, ally.id, ally.prime_save, "to take heart in a fight", gift)
        else:
            gift.run(table)


class GiftLost(Fact, tag="gift_lost"):
    who: Ref
    giver: str
    amount: int

    def line(self) -> Line:
        return Line(text=f"The {self.amount} from {self.giver} is lost.")


class Gift(Sequel, tag="gift"):
    giver: str
    amount: int

    def run(self, table: Table) -> None:
        if not self.outcome.passed:
            table.tell(
                GiftLost(
                    who=table.operator(self.operator).ref, giver=self.giver, amount=self.amount
                )
            )
        elif self.outcome is Outcome.CRITICAL_SUCCESS:
            gain_conviction(table, self.operator, 2 * self.amount, f"from {self.giver}, doubled")
        else:
            gain_conviction(table, self.operator, self.amount, f"from {self.giver}")
