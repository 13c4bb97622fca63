"""Paying, passing credits on, and debts."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rulebook.economy.amounts import in_figures
from rulebook.economy.holders import SQUAD, mid_sentence, move_credits
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Operator
from rulebook.folding import fold
from rulebook.limits import MOST_CREDITS, Credits, Id, Name, OptionalRemark, Remark
from rulebook.refs import Ref
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.table import Command, Table

MOST_DEBTS = 200
Signed = Annotated[int, Field(ge=-MOST_CREDITS, le=MOST_CREDITS)]


def open_purse(table: Table, operator_id: str | None, caption: str) -> Ref:
    """An Operator's, or with none the squad's. The card is set where they are."""
    if operator_id in (None, SQUAD.id):
        table.head(caption)
        table.open_to_all()
        return SQUAD
    operator = table.operator(operator_id)
    table.head(caption, operator)
    return operator.ref


def may_use(state: State, seat: Seat, holder_id: str | None) -> bool:
    """What is the squad's is for anyone with a living Operator."""
    own = [operator for operator in state.all(Operator) if operator.is_played_by(seat)]
    if holder_id in (None, SQUAD.id):
        return seat.is_control or any(not operator.dead for operator in own)
    return seat.is_control or any(operator.id == holder_id for operator in own)


class OfOwnPurse(Command):
    operator: Id | None = None
    """Left out, the squad's purse."""

    def authorize(self, state: State, seat: Seat) -> None:
        if not may_use(state, seat, self.operator):
            raise NotYours("You can only use what is your own Operators’, or the squad’s.")


class Pay(Command, tag="pay"):
    """Pays an `operator`, or with none the squad’s purse. A negative `amount` charges them."""

    operator: Id | None = None
    amount: Signed
    reason: Remark

    def apply(self, table: Table) -> None:
        if not self.amount:
            raise Refusal("Give an amount other than 0.", field="amount")
        purse = open_purse(table, self.operator, "is paid" if self.amount > 0 else "is charged")
        if purse == SQUAD:
            table.head("pays the squad’s purse" if self.amount > 0 else "charges the squad’s purse")
        move_credits(table, purse, self.amount, self.reason)


class SquadPaid(Fact, tag="squad_paid"):
    each: int

    def line(self) -> Line:
        return Line(verdict=f"Pays {in_figures(self.each)} each", tone=Tone.GOOD)


def pay_out(table: Table, each: int | None, total: int | None, reason: str) -> None:
    """So much each, or a sum that is split evenly with the remainder to the squad's purse."""
    if each and total:
        raise Refusal("Give `each` or `total`, but not both.", field="total")
    living = [operator for operator in table.state.all(Operator) if not operator.dead]
    if each and not living:
        raise Refusal("Nobody is alive to be paid.", field="each")
    share = each or (total or 0) // max(1, len(living))
    if share and living:
        table.tell(SquadPaid(each=share))
    for operator in living:
        move_credits(table, operator.ref, share, reason)
    if total:
        move_credits(table, SQUAD, total - share * len(living), reason)


class PaySquad(Command, tag="pay_squad"):
    """Pays the living so much `each`, or splits a `total`, with the remainder to the squad."""

    each: Credits | None = None
    total: Credits | None = None
    reason: Remark

    def apply(self, table: Table) -> None:
        if not (self.each or self.total):
            raise Refusal("Give `each` or `total`.", field="each")
        table.head("pays the squad")
        table.open_to_all()
        pay_out(table, self.each, self.total, self.reason)


class Transfer(OfOwnPurse, tag="transfer"):
    """Passes credits `to` another Operator or to `squad`. With no `to`, they are spent."""

    to: Id | None = None
    amount: Credits
    reason: OptionalRemark = ""

    def apply(self, table: Table) -> None:
        source = open_purse(table, self.operator, "sends credits" if self.to else "spends credits")
        if self.to is None:
            if not self.reason:
                raise Refusal("Say what they are spent on.", field="reason")
            move_credits(table, source, -self.amount, self.reason)
            return
        to = SQUAD if self.to == SQUAD.id else table.operator(self.to).ref
        if to == source:
            raise Refusal("Choose another purse.", field="to")
        if to != SQUAD and not table.hears(table.operator(to.id)):
            table.room |= {to.id}
        why = f", {self.reason}" if self.reason else ""
        move_credits(table, source, -self.amount, f"To {mid_sentence(to)}{why}")
        move_credits(table, to, self.amount, f"From {mid_sentence(source)}{why}")


@dataclass(frozen=True, kw_only=True)
class Debt:
    id: str
    holder: str
    party: str
    """The person or faction at its other end."""
    amount: int
    owed_to_them: bool
    """The party owes the holder, and not the other way round."""
    reason: str


class DebtChanged(Fact, tag="debt_changed"):
    holder: Ref
    party: str
    amount: int
    owed_to_them: bool
    reason: str

    def line(self) -> Line:
        who = f"{self.holder} owes {self.party}"
        if self.owed_to_them:
            who = f"{self.party} owes {mid_sentence(self.holder)}"
        what = in_figures(self.amount) if self.amount else "nothing more"
        why = f": {self.reason.rstrip('.')}" if self.reason else ""
        return Line(verdict="Debt", text=f"{who} {what}{why}.", tone=Tone.WARN)


def _tell(table: Table, holder: Ref, debt: Debt, left: int) -> None:
    table.tell(
        DebtChanged(
            holder=holder,
            party=debt.party,
            amount=left,
            owed_to_them=debt.owed_to_them,
            reason=debt.reason,
        )
    )


class AddDebt(OfOwnPurse, tag="add_debt"):
    """Lists a debt to a `party`, or from one if it is `owed_to_them`. No credits move."""

    party: Name
    amount: Credits
    owed_to_them: bool = False
    reason: OptionalRemark = ""

    def apply(self, table: Table) -> None:
        if len(table.state.all(Debt)) >= MOST_DEBTS:
            raise Refusal(f"A campaign holds {MOST_DEBTS} debts at most. Settle one first.")
        holder = open_purse(table, self.operator, "notes a debt")
        table.open_to_all()
        fields = self.model_dump(include={"party", "amount", "owed_to_them", "reason"})
        debt = table.put(Debt(id=table.new_id(), holder=holder.id, **fields))
        _tell(table, holder, debt, debt.amount)


def _purse_called(state: State, party: str) -> Ref | None:
    """A debt's other end is only a name, and may be that of someone in the squad."""
    purses = {"squad": SQUAD, fold(SQUAD.name): SQUAD}
    purses |= {fold(operator.handle): operator.ref for operator in state.all(Operator)}
    return purses.get(fold(party))


class SettleDebt(Command, tag="settle_debt"):
    """Pays a debt, or an `amount` of it. Control alone collects one, or has it `written_off`."""

    debt: Id
    amount: Credits | None = None
    written_off: bool = False

    def authorize(self, state: State, seat: Seat) -> None:
        debt = state.find(Debt, self.debt)
        if not may_use(state, seat, debt.holder if debt else None):
            raise NotYours("You can only pay your own Operators’ debts, or the squad’s.")
        if not seat.is_control and (self.written_off or (debt and debt.owed_to_them)):
            raise NotYours("Only Control says that a debt is collected or written off.")

    def apply(self, table: Table) -> None:
        debt = table.state.get(Debt, self.debt)
        amount = self.amount or debt.amount
        if amount > debt.amount:
            raise Refusal(f"The debt is only {in_figures(debt.amount)}.", field="amount")
        holder = open_purse(table, debt.holder, "settles a debt")
        table.open_to_all()
        if not self.written_off:
            way, back = ("from", "to") if debt.owed_to_them else ("to", "from")
            gain = amount if debt.owed_to_them else -amount
            move_credits(table, holder, gain, f"Debt {way} {debt.party}")
            if other := _purse_called(table.state, debt.party):
                move_credits(table, other, -gain, f"Debt {back} {mid_sentence(holder)}")
        if amount == debt.amount:
            table.remove(debt)
        else:
            table.change(debt, amount=debt.amount - amount)
        _tell(table, holder, debt, debt.amount - amount)
