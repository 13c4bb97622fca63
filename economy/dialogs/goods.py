"""Using, handing over, taking and granting goods."""

from collections.abc import Iterable

from crispy_forms.layout import Layout
from django import forms
from django.utils.text import Truncator

from campaigns.amount_fields import AmountField, settled
from campaigns.command_forms import CommandForm, hidden, name_field, served
from campaigns.engine.projection.economy import GoodView
from campaigns.engine.projection.figures import FigureView
from campaigns.forms import side_by_side
from rulebook.economy.holders import SQUAD, counted
from rulebook.figures import Wound
from rulebook.limits import MOST_OF_A_KIND
from rulebook.sheet.wares import WareKind
from rulebook.tagged import Json

STASH = (SQUAD.id, "The squad’s stash")


def quantity_field() -> forms.IntegerField:
    return forms.IntegerField(label="How many", min_value=1, max_value=MOST_OF_A_KIND, initial=1)


def _choices(goods: Iterable[GoodView]) -> list[tuple[str, str]]:
    return [
        (good.name, f"{counted(good.name, good.quantity)} · {good.summary}".rstrip(" ·"))
        for good in goods
    ]


class _HandlingForm(CommandForm):
    for_players = True

    combatant = hidden()
    turn = hidden()

    @property
    def handler(self) -> FigureView | None:
        return self.table.figures.get(
            self.data.get("combatant") or self.initial.get("combatant", "")
        )

    def company(self) -> list[FigureView]:
        """The others in their Scene whom they can see, allies first."""
        if (handler := self.handler) is None:
            return []
        others = [
            figure
            for figure in self.table.figures.values()
            if figure.scene == handler.scene
            and figure.id != handler.id
            and figure.wound is not Wound.DEAD
            and not (figure.hidden or figure.out_of_sight)
        ]
        return sorted(others, key=lambda figure: figure.with_squad != handler.with_squad)


@served("use_item")
class UseItemForm(_HandlingForm):
    title = "Use an item"
    submit = "Use it"
    rolls_dice = True

    item = forms.ChoiceField()
    target = forms.ChoiceField(label="On", required=False)

    def prepare(self) -> None:
        super().prepare()
        goods = self.handler.goods if self.handler else ()
        self.offer("item", _choices(good for good in goods if good.kind is WareKind.DRUG))
        others = ((figure.id, f"{figure.handle} · {figure.condition}") for figure in self.company())
        self.offer("target", [("", "Themselves"), *others])


@served("hand_over")
class HandOverForm(_HandlingForm):
    title = "Hand over"
    submit = "Hand it over"

    item = forms.ChoiceField()
    quantity = quantity_field()
    to = forms.ChoiceField()

    def prepare(self) -> None:
        super().prepare()
        self.offer("item", _choices(self.handler.goods if self.handler else ()))
        self.offer("to", [*((figure.id, figure.handle) for figure in self.company()), STASH])

    def layout(self) -> Layout:
        return Layout("item", side_by_side("to", "quantity"))


@served("take_loot")
class TakeLootForm(_HandlingForm):
    title = "Take loot"
    submit = "Take it all"

    source = forms.ChoiceField(label="From")

    def prepare(self) -> None:
        super().prepare()
        scene = self.handler.scene if self.handler else None
        self.offer(
            "source",
            ((pile.holder, pile.in_words) for pile in self.table.loot if pile.scene == scene),
        )


@served("grant_item")
class GrantForm(CommandForm):
    title = "Give gear"
    submit = "Give it"
    intro = (
        "It costs nothing. On an NPC or a pin it is loot, which players see once they can take it."
    )

    to = forms.ChoiceField()
    item = forms.ChoiceField(required=False)
    quantity = quantity_field()
    other = name_field("Or something with no rules", required=False)
    credits = AmountField(label="And credits", required=False)

    def prepare(self) -> None:
        figures = [(figure.id, figure.handle) for figure in self.table.figures.values()]
        maps = [("", scene.map.pins) for scene in self.table.scenes if scene.map]
        maps += [(f"{prepared.name}: ", prepared.fittings.pins) for prepared in self.table.prepared]
        pins = {
            pin.id: f"{where}pin on {pin.square}, {Truncator(pin.text).chars(30)}"
            for where, on_it in reversed(maps)
            for pin in on_it
        }
        self.offer("to", [*figures, STASH, *pins.items()])
        wares = self.visit.viewer.catalogue()
        by_kind = [
            (kind.label, [(ware.name, ware.name) for ware in wares if ware.kind is kind])
            for kind in WareKind
        ]
        self.offer("item", [("", "Nothing from the catalogue"), *by_kind])

    def layout(self) -> Layout:
        return Layout("to", side_by_side("item", "quantity"), side_by_side("other", "credits"))

    def clean(self) -> None:
        if self.cleaned_data.get("item") and self.cleaned_data.get("other"):
            self.add_error("other", "Give one thing at a time.")

    def payload(self) -> Json:
        fields = super().payload() | {"credits": settled(self, "credits") or 0}
        other = fields.pop("other", "")
        return fields | {"item": other, "plain": True} if other else fields
