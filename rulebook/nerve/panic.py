"""The Panic Check, its triggers, and landing a row. The rows are in `panic_table`."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.board.encounter import encounter_of
from rulebook.checks.core_dice import end_briefing
from rulebook.checks.sources import PRACTICE, roll_mark
from rulebook.dice.rolls import Roll, plain
from rulebook.events import Event, Fact, Line, Tellable, Tone
from rulebook.figures import Effect, Operator
from rulebook.limits import Id, OptionalRemark
from rulebook.nerve.distortion import Distort
from rulebook.nerve.effects import end_effect
from rulebook.nerve.panic_notes import note_panic, note_shown
from rulebook.nerve.traits import PANIC_ROWS, PanicRow
from rulebook.parts import Needs
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, Audience
from rulebook.secrecy import Readers
from rulebook.state import Scene, State
from rulebook.table import Command, FigureCommand, Question, Step, Table
from rulebook.tagged import added

PANIC_DIE = 20


def row_for(face: int) -> PanicRow:
    return next(row for row in PANIC_ROWS.values() if face in row.faces)


def panic_risk(operator: Operator) -> int:
    """The percent chance that a Panic Check now would Panic."""
    faces = sum(face >= operator.conviction for face in range(1, PANIC_DIE + 1))
    return 100 * faces // PANIC_DIE


class PanicChecked(Event, tag="panic_checked"):
    subject: str
    name: str
    roll: Roll | None
    """There is no roll when Control applied the row directly."""
    conviction: int
    row: str | None
    cause: str = ""
    mark: str = ""
    private: bool = added(False)
    """Only their player and Control are told the row."""

    def redacted(self, readers: Readers) -> Tellable | None:
        if self.private and not readers.play(self.subject):
            return Panicked(who=Ref(self.subject, self.name))
        return self

    def line(self) -> Line:
        rolls = (self.roll,) if self.roll else ()
        against = f"against Conviction {self.conviction}" if self.roll else ""
        facts = " · ".join(filter(None, (against, self.cause)))
        verdict = f"{self.name} holds"
        note = ""
        tone = Tone.GOOD
        if self.row:
            row = PANIC_ROWS[self.row]
            verdict = f"{self.name} Panics: {row.name}"
            tone = Tone.VOID
            note = f"{row.summary} ({row.lasts})" if row.lasts else row.summary
        return Line(verdict=verdict, text=facts, note=note, tone=tone, rolls=rolls, mark=self.mark)


class Panicked(Fact, tag="panicked"):
    who: Ref

    def line(self) -> Line:
        text = "Only they and Control know how."
        return Line(verdict=f"{self.who} Panics", text=text, tone=Tone.VOID)


class PanicForced(Fact, tag="panic_forced"):
    who: Ref
    cause: str

    def line(self) -> Line:
        return Line(text=f"{self.cause} forces a Panic Check.")


def check_panic(
    table: Table,
    operator: Operator,
    cause: str,
    *,
    cause_known_to: Audience | None = None,
    mark: str = "",
) -> None:
    roll = plain(1, PANIC_DIE, table.dice)
    if mark != PRACTICE:
        end_briefing(table, operator)
    row = row_for(roll.total) if roll.total >= operator.conviction else None
    if cause_known_to is not None:
        table.tell(PanicForced(who=operator.ref, cause=cause), to=cause_known_to)
        cause = ""
    _tell(table, operator, row, roll, cause, mark)
    if row and mark != PRACTICE:
        _land(table, operator, row)


def _tell(
    table: Table,
    operator: Operator,
    row: PanicRow | None,
    roll: Roll | None,
    cause: str,
    mark: str = "",
) -> None:
    event = PanicChecked(
        subject=operator.id,
        name=operator.handle,
        roll=roll,
        conviction=operator.conviction,
        row=row.key if row else None,
        cause=cause,
        mark=mark,
        private=bool(row and row.private and table.settings.private_panic),
    )
    table.tell(event)


def _land(table: Table, operator: Operator, row: PanicRow) -> None:
    if row.ends and not operator.has(row.key):
        effect = Effect(key=row.key, private=row.private and table.settings.private_panic)
        operator = table.change(operator, effects=(*operator.effects, effect))
    in_the_open = table.room == table.state.readers(operator.scene)
    note_panic(table, operator, row.name, private=row.private and table.settings.private_panic)
    row.land(table, operator)
    if row.distorts:
        table.then(Distort(operator=operator.id, cause=row.name))
    if in_the_open:
        _count_among_those_seen(table, operator)


def _count_among_those_seen(table: Table, operator: Operator) -> None:
    """The second Operator who is seen to Panic in a Scene is a trigger for the rest."""
    scene = table.state.find(Scene, operator.scene)
    if scene and operator.id not in scene.panicked and len(scene.panicked) < 2:
        scene = table.change(scene, panicked=(*scene.panicked, operator.id))
        if len(scene.panicked) == 2:
            for witness in table.state.cast(scene.id):
                if witness.id not in scene.panicked:
                    trigger_panic(table, witness.id, "seeing several squadmates Panic")


def trigger_panic(
    table: Table, operator_id: str, cause: str, *, cause_known_to: Audience | None = None
) -> None:
    """One of the usual triggers: offered to Control, rolled or ignored, as the campaign has it."""
    operator = table.operator(operator_id)
    if operator.id in table.triggered or not (operator.conscious and table.has.nerve):
        return
    table.triggered.add(operator.id)
    if encounter := encounter_of(table.state, operator.id):
        if operator.id in encounter.triggered:
            return
        table.change(encounter, triggered=(*encounter.triggered, operator.id))
    if table.settings.panic_triggers == "auto":
        table.then(check_from(operator.id, cause, cause_known_to))
    elif table.settings.panic_triggers == "ask":
        table.ask(
            OfferPanicCheck(
                operator=operator.id,
                cause=cause,
                cause_known_to=cause_known_to,
                scene=operator.scene,
            )
        )


class ForcePanicCheck(Step, tag="panic_check"):
    operator: str
    cause: str
    cause_known_to: Audience | None = None
    """Set when the cause is a private effect or Save, which the check must not give away."""

    def run(self, table: Table) -> None:
        operator = table.operator(self.operator)
        if operator.conscious:
            check_panic(table, operator, self.cause, cause_known_to=self.cause_known_to)


def check_from(operator_id: str, trigger: str, known_to: Audience | None) -> ForcePanicCheck:
    """A cause that is kept from the room is told in a sentence of its own, which it begins."""
    cause = f"from {trigger}" if known_to is None else trigger[0].upper() + trigger[1:]
    return ForcePanicCheck(operator=operator_id, cause=cause, cause_known_to=known_to)


class PanicDismissed(Fact, tag="panic_dismissed"):
    who: Ref
    cause: str

    def line(self) -> Line:
        return Line(text=f"None, despite {self.cause}.")


class OfferPanicCheck(Question, tag="panic_trigger"):
    heading: ClassVar[str] = "Panic Check"
    for_control: ClassVar[bool] = True

    cause: str
    cause_known_to: Audience | None = None
    scene: str | None

    def text(self, state: State) -> str:
        return f"Panic Check for {state.get(Operator, self.operator).handle}, from {self.cause}?"

    @property
    def topic(self) -> str:
        return f"Panic Checks from {self.cause}"

    def choices(self, state: State) -> dict[str, str]:
        return {"roll": "Roll it", "dismiss": "Let it pass"}

    def answer(self, table: Table, choice: str) -> None:
        operator = table.operator(self.operator)
        if choice == "roll":
            check_from(operator.id, self.cause, self.cause_known_to).run(table)
        else:
            table.tell(PanicDismissed(who=operator.ref, cause=self.cause), to=CONTROL)

    def is_moot(self, state: State) -> bool:
        operator = state.get(Operator, self.operator)
        return not operator.conscious or operator.scene != self.scene


def _require_able_to_panic(table: Table, operator: Operator) -> None:
    if operator.dead:
        raise Refusal(f"{operator.handle} is dead, and past Panic.")
    table.require(
        operator.conscious, f"{operator.handle} is {operator.plight}, and makes no Panic Checks."
    )


class PanicCheck(FigureCommand, tag="panic_check"):
    """A d20 against Conviction. At or above it, the same die picks the Panic row."""

    needs: ClassVar[Needs] = ("nerve",)
    takes_the_post: ClassVar[bool] = True

    operator: Id
    cause: OptionalRemark = ""

    @property
    def actor(self) -> str:
        return self.operator

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("Panic Check", operator)
        _require_able_to_panic(table, operator)
        mark = roll_mark(table.settings, table.seat)
        check_panic(table, operator, self.cause and f"from {self.cause}", mark=mark)


class ApplyPanic(Command, tag="apply_panic"):
    """Applies a row of the Panic table, with no check."""

    needs: ClassVar[Needs] = ("nerve",)

    operator: Id
    row: Annotated[int, Field(ge=1, le=PANIC_DIE)]

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("Panics", operator)
        _require_able_to_panic(table, operator)
        _tell(table, operator, row_for(self.row), None, "chosen by Control")
        _land(table, operator, row_for(self.row))


def _active_row(operator: Operator, key: str) -> PanicRow:
    if key not in {effect.key for effect in operator.effects}:
        raise Refusal(f"{operator.handle} has no such effect.", field="effect")
    return PANIC_ROWS[key]


class EffectShown(Fact, tag="effect_shown"):
    who: Ref
    effect: str

    def line(self) -> Line:
        row = PANIC_ROWS[self.effect]
        return Line(verdict=row.name, text=row.summary, tone=Tone.VOID)


class ShowEffect(FigureCommand, tag="show_effect"):
    """Shows a private Panic effect to the other players."""

    needs: ClassVar[Needs] = ("nerve",)

    operator: Id
    effect: Id

    @property
    def actor(self) -> str:
        return self.operator

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        row = _active_row(operator, self.effect)
        table.head("shows the squad", operator)
        effects = tuple(
            replace(effect, private=False) if effect.key == row.key else effect
            for effect in operator.effects
        )
        table.change(operator, effects=effects)
        note_shown(table, operator, row.name)
        table.tell(EffectShown(who=operator.ref, effect=row.key))


class EndEffect(Command, tag="end_effect"):
    """Ends a Panic effect before its time."""

    needs: ClassVar[Needs] = ("nerve",)

    operator: Id
    effect: Id

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        table.head("", operator)
        end_effect(table, operator.id, _active_row(operator, self.effect))
