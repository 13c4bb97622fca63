"""Losing and regaining HP, armor wear, and death."""

from rulebook import hooks
from rulebook.events import Changed, Event, Line, Tone
from rulebook.figures import Figure, Operator, Wound
from rulebook.limits import Amount, Id, OptionalRemark
from rulebook.refusal import Refusal
from rulebook.secrecy import tell_numbers
from rulebook.table import Command, GroupCommand, Table

STANDARD_DAMAGE = 2
DEADLY_DAMAGE = 6


BLEEDING = "bleeding out"


class Hurt(Event, tag="hurt"):
    subject: str
    name: str
    amount: int
    absorbed: int = 0
    before: int
    hp: int
    wound: Wound
    cause: str = ""

    def line(self) -> Line:
        armor = f"after {self.absorbed} DR" if self.absorbed else ""
        return Line(
            verdict=f"{self.amount} damage",
            text=f"{self.name}: HP {self.before} → {self.hp}, {self.wound.label}",
            note=" · ".join(filter(None, (armor, self.cause))),
            tone=Tone.HARM,
        )


def hurt(table: Table, figure_id: str, amount: int, cause: str = "", *, absorbed: int = 0) -> None:
    """Take HP, armor already allowed for."""
    before = table.figure(figure_id)
    if before.dead or amount <= 0:
        return
    figure = table.change(before, hp=max(before.hp - amount, -before.max_hp), stable=False)
    half_life = isinstance(figure, Operator) and figure.has("half_life")
    dies = half_life or figure.hp <= -figure.max_hp
    wound = Wound.DEAD if dies else figure.wound
    event = Hurt(
        subject=figure.id,
        name=figure.handle,
        amount=amount,
        before=before.hp,
        absorbed=absorbed,
        hp=figure.hp,
        wound=wound,
        cause=", ".join(filter(None, (cause, "any damage kills in Half-Life" * half_life))),
    )
    still = "still " * (wound is before.wound)
    what = "bleeds, and is" if cause == BLEEDING else "is hit, and"
    tell_numbers(table, figure, event, f"{figure.handle} {what} {still}{wound.label}." * (not dies))
    if dies:
        die(table, figure.id)
    else:
        hooks.survived_harm(table, before, amount)


def stabilize(table: Table, figure: Figure) -> None:
    table.change(figure, stable=True)
    table.announce("stable", f"{figure.handle} is stable.", about=figure, tone=Tone.GOOD)


def heal(table: Table, figure_id: str, amount: int, cause: str = "") -> None:
    before = table.figure(figure_id)
    hp = min(before.hp + amount, before.max_hp)
    if hp == before.hp:
        return
    figure = table.change(before, hp=hp, stable=before.stable and hp <= 0)
    event = Changed.of(figure, "hp", "HP", before.hp, hp, cause)
    tell_numbers(table, figure, event, f"{figure.handle} recovers: {figure.wound.label}.")


def wear_armor(table: Table, figure_id: str, points: int, cause: str) -> None:
    figure = table.figure(figure_id)
    if figure.dr:
        _set_armor(table, figure, max(0, figure.dr - points), cause)


def _set_armor(table: Table, figure: Figure, dr: int, cause: str) -> None:
    table.change(figure, dr=dr)
    event = Changed.of(figure, "dr", "DR", figure.dr, dr, cause)
    tell_numbers(table, figure, event)


def die(table: Table, figure_id: str, *, how: str = "Died", lingers: bool = True) -> None:
    figure = table.change(table.figure(figure_id), dead=True, stable=False, next_roll=())
    lingers = lingers and isinstance(figure, Operator)
    table.announce(
        "died",
        "A Death Presence stays until the Mission ends." if lingers else "",
        about=figure,
        verdict=f"{figure.handle} is dead",
        tone=Tone.HARM,
    )
    if isinstance(figure, Operator):
        table.change(
            figure, effects=(), lingers=lingers, fate=how + table.state.whereabouts(figure)
        )
    hooks.died(table, figure)


def revive(table: Table, figure: Figure) -> None:
    """Only Control's override brings back the dead, and nothing brings back the annihilated."""
    if isinstance(figure, Operator) and figure.has("annihilation"):
        raise Refusal(f"{figure.handle} was annihilated. Nothing revives them.")
    table.require(False, f"{figure.handle} is dead.")
    table.change(figure, dead=False)
    if isinstance(figure, Operator):
        table.change(figure, lingers=False, fate="", scene=figure.scene or table.state.first_scene)


class Damage(GroupCommand, tag="damage"):
    """To Operators or NPCs. It ignores armor."""

    amount: Amount
    cause: OptionalRemark = ""

    def apply(self, table: Table) -> None:
        for figure in self.each(table, "takes damage", "deals damage"):
            if figure.dead:
                raise Refusal(f"{figure.handle} is already dead.")
            hurt(table, figure.id, self.amount, self.cause)


class Heal(Command, tag="heal"):
    """Gives HP back to an Operator or an NPC, up to their maximum."""

    operator: Id
    """An Operator or an NPC."""
    amount: Amount
    cause: OptionalRemark = ""

    def apply(self, table: Table) -> None:
        figure = table.figure(self.operator)
        table.head("is healed", figure)
        if figure.dead:
            revive(table, figure)
        elif figure.hp == figure.max_hp:
            raise Refusal(f"{figure.handle} has no HP to regain.")
        heal(table, figure.id, self.amount, self.cause)


class RepairArmor(Command, tag="repair_armor"):
    """At once, by Control's say. Otherwise it is a Downtime project."""

    operator: Id
    """An Operator or an NPC."""

    def apply(self, table: Table) -> None:
        figure = table.figure(self.operator)
        if figure.dr >= figure.max_dr:
            raise Refusal(f"{figure.handle}’s armor needs no repair.")
        table.head("", figure)
        _set_armor(table, figure, figure.max_dr, "repaired")
