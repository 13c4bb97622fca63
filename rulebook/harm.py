"""Losing and regaining HP, armor wear, and death."""

from typing import ClassVar

from rulebook import hooks
from rulebook.events import Changed, Event, Fact, Line, Tellable, Tone
from rulebook.figures import Figure, Operator, Wound
from rulebook.limits import Amount, Id, OptionalRemark
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.secrecy import Readers
from rulebook.table import Command, GroupCommand, Table
from rulebook.tagged import added

STANDARD_DAMAGE = 2
DEADLY_DAMAGE = 6


class Hurt(Event, tag="hurt"):
    subject: str
    name: str
    amount: int
    absorbed: int = 0
    before: int
    hp: int
    wound: Wound
    cause: str = ""
    was: Wound | None = added(None)
    bleeding: bool = added(False)
    """They lost it by bleeding, as a round ended."""
    called: tuple[str, str] = added(("HP", "DR"))

    def redacted(self, readers: Readers) -> Tellable | None:
        if readers.know_numbers_of(self.subject):
            return self
        if self.wound is Wound.DEAD:  # The death is told next.
            return None
        who = Ref(self.subject, self.name)
        return NpcHurt(who=who, wound=self.wound, was=self.was, bleeding=self.bleeding)

    def line(self) -> Line:
        hp, dr = self.called
        armor = f"after {self.absorbed} {dr}" if self.absorbed else ""
        return Line(
            verdict=f"{self.amount} damage",
            text=f"{self.name}: {hp} {self.before} → {self.hp}, {self.wound.label}",
            note=" · ".join(filter(None, (armor, self.cause))),
            tone=Tone.HARM,
        )


class NpcHurt(Fact, tag="npc_hurt"):
    what: ClassVar[str] = "npc_changed"

    who: Ref
    wound: Wound
    was: Wound | None
    bleeding: bool

    def line(self) -> Line:
        if self.wound is Wound.DOWN and self.was not in (None, Wound.DOWN):
            return Line(verdict=f"{self.who} is Down", tone=Tone.HARM)
        how = "bleeds, and is" if self.bleeding else "is hit, and"
        still = "still " if self.wound is self.was else ""
        return Line(text=f"{self.who} {how} {still}{self.wound.label}.")


def hurt(
    table: Table,
    figure_id: str,
    amount: int,
    cause: str = "",
    *,
    absorbed: int = 0,
    bleeding: bool = False,
) -> None:
    """Take HP, armor already allowed for."""
    before = table.figure(figure_id)
    if before.dead or amount <= 0:
        return
    figure = table.change(before, hp=max(before.hp - amount, -before.max_hp), stable=False)
    causes = [cause] if cause else []
    dies = figure.hp <= -figure.max_hp
    if isinstance(figure, Operator) and figure.has("half_life"):
        causes.append("any damage kills in Half-Life")
        dies = True
    table.tell(
        Hurt(
            subject=figure.id,
            name=figure.handle,
            amount=amount,
            before=before.hp,
            absorbed=absorbed,
            hp=figure.hp,
            was=before.wound,
            wound=Wound.DEAD if dies else figure.wound,
            cause=", ".join(causes),
            bleeding=bleeding,
            called=(table.settings.words.hp, table.settings.words.dr),
        )
    )
    if dies:
        die(table, figure.id)
    else:
        hooks.survived_harm(table, before, amount)


class Stabilized(Fact, tag="stable"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} is stable.", tone=Tone.GOOD)


def stabilize(table: Table, figure: Figure) -> None:
    table.change(figure, stable=True)
    table.tell(Stabilized(who=figure.ref))


class NpcHealed(Fact, tag="npc_healed"):
    what: ClassVar[str] = "npc_changed"

    who: Ref
    wound: Wound

    def line(self) -> Line:
        return Line(text=f"{self.who} recovers: {self.wound.label}.")


def heal(table: Table, figure_id: str, amount: int, cause: str = "") -> None:
    before = table.figure(figure_id)
    hp = min(before.hp + amount, before.max_hp)
    if hp == before.hp:
        return
    figure = table.change(before, hp=hp, stable=before.stable and hp <= 0)
    event = Changed.of(figure, "hp", table.settings.words.hp, before.hp, hp, cause)
    table.tell(event, cover=NpcHealed(who=figure.ref, wound=figure.wound))


def wear_armor(table: Table, figure_id: str, points: int, cause: str) -> None:
    figure = table.figure(figure_id)
    if figure.dr:
        _set_armor(table, figure, max(0, figure.dr - points), cause)


def _set_armor(table: Table, figure: Figure, dr: int, cause: str) -> None:
    table.change(figure, dr=dr)
    table.tell(Changed.of(figure, "dr", table.settings.words.dr, figure.dr, dr, cause))


class Died(Fact, tag="died"):
    who: Ref
    lingers: bool
    npc: bool = added(False)

    def line(self) -> Line:
        text = "A Death Presence stays until the Mission ends." if self.lingers else ""
        return Line(verdict=f"{self.who} is dead", text=text, tone=Tone.HARM)


def die(table: Table, figure_id: str, *, how: str = "Died", lingers: bool = True) -> None:
    figure = table.change(table.figure(figure_id), dead=True, stable=False, next_roll=())
    lingers = lingers and isinstance(figure, Operator) and table.has.nerve
    table.tell(Died(who=figure.ref, lingers=lingers, npc=not isinstance(figure, Operator)))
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
    """Damages Operators or NPCs. It ignores armor."""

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
            raise Refusal(f"{figure.handle} has no {table.settings.words.hp} to regain.")
        heal(table, figure.id, self.amount, self.cause)


class RepairArmor(Command, tag="repair_armor"):
    """Repairs armor at once, by Control's say. Otherwise it is a Downtime project."""

    operator: Id
    """An Operator or an NPC."""

    def apply(self, table: Table) -> None:
        figure = table.figure(self.operator)
        if figure.dr >= figure.max_dr:
            raise Refusal(f"{figure.handle}’s armor needs no repair.")
        table.head("", figure)
        _set_armor(table, figure, figure.max_dr, "repaired")
