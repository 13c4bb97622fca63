"""Paying, sending credits, and debts."""

from crispy_forms.layout import Layout
from django import forms

from campaigns.amount_fields import AmountField, settled
from campaigns.command_forms import CommandForm, hidden, name_field, remark_field, served
from campaigns.forms import side_by_side
from rulebook.economy.amounts import in_figures
from rulebook.economy.holders import SQUAD
from rulebook.refusal import Refusal
from rulebook.tagged import Json

SPENT = "spent"


class _MoneyForm(CommandForm):
    amount = AmountField()

    def purses(self, *, own: bool) -> list[tuple[str, str]]:
        operators = (operator for operator in self.table.operators if operator.yours or not own)
        return [
            *((one.id, f"{one.handle} ({in_figures(one.credits)})") for one in operators),
            (SQUAD.id, f"{SQUAD.name} ({in_figures(self.table.squad_credits)})"),
        ]

    def payload(self) -> Json:
        fields = super().payload() | {"amount": settled(self, "amount")}
        if fields.get("operator") == SQUAD.id:
            del fields["operator"]
        return fields


@served("pay")
class PayForm(_MoneyForm):
    title = "Pay or charge"
    submit = "Enter it"

    operator = forms.ChoiceField(label="Purse")
    amount = AmountField(may_be_negative=True, help_text="A minus charges them.")
    reason = remark_field("Reason", required=True)

    def prepare(self) -> None:
        self.offer("operator", self.purses(own=False))

    def layout(self) -> Layout:
        return Layout(side_by_side("operator", "amount"))


def shared_field() -> forms.ChoiceField:
    choices = [("each", "To each of the living"), ("total", "Split among them")]
    return forms.ChoiceField(label="Paid", choices=choices, required=False)


@served("pay_squad")
class PaySquadForm(_MoneyForm):
    title = "Pay the squad"
    submit = "Pay"
    intro = "What cannot be split evenly goes to the squad’s purse."

    shared = shared_field()
    reason = remark_field("Reason", required=True)

    def layout(self) -> Layout:
        return Layout(side_by_side("amount", "shared"))

    def payload(self) -> Json:
        fields = super().payload()
        return {fields.get("shared", "each"): fields["amount"], "reason": fields["reason"]}

    def refused(self, refusal: Refusal) -> None:
        refusal.field = "amount" if refusal.field in ("each", "total") else refusal.field
        super().refused(refusal)


@served("transfer")
class TransferForm(_MoneyForm):
    title = "Send or spend credits"
    submit = "Send"
    for_players = True

    operator = forms.ChoiceField(label="From")
    to = forms.ChoiceField()
    reason = remark_field("What for")

    def prepare(self) -> None:
        self.offer("operator", self.purses(own=True))
        self.offer("to", [(SPENT, "Someone outside the squad"), *self.purses(own=False)])

    def layout(self) -> Layout:
        return Layout("amount", side_by_side("operator", "to"))

    def payload(self) -> Json:
        fields = super().payload()
        return fields | {"to": None} if fields["to"] == SPENT else fields


@served("add_debt")
class DebtForm(_MoneyForm):
    title = "Note a debt"
    intro = "It is listed apart, and no credits move until it is settled."
    for_players = True

    operator = forms.ChoiceField(label="Who")
    owed_to_them = forms.TypedChoiceField(
        label="Which way",
        choices=[("", "owes"), ("yes", "is owed by")],
        coerce=bool,
        required=False,
    )
    party = name_field("Person or faction")
    reason = remark_field("What for")

    def prepare(self) -> None:
        self.offer("operator", self.purses(own=True))

    def layout(self) -> Layout:
        return Layout(side_by_side("operator", "owed_to_them"), side_by_side("party", "amount"))


@served("settle_debt")
class SettleForm(_MoneyForm):
    title = "Settle a debt"
    submit = "Settle"
    for_players = True

    debt = hidden()

    def prepare(self) -> None:
        debt = next(
            (debt for debt in self.table.debts if debt.id == self.initial.get("debt")), None
        )
        if debt:
            self.title = f"Settle with {debt.party}"
            self.initial["amount"] = in_figures(debt.amount)
        if self.visit.seat.is_control:
            self.fields["written_off"] = forms.BooleanField(
                label="Write it off: no credits move", required=False
            )
