"""Making an Operator: by the rules, from rolled Stats, or by typing in one that exists."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from rulebook.economy.holders import add_goods, credits_of, move_credits
from rulebook.events import Fact, Line, Tone
from rulebook.figures import Look, Operator
from rulebook.folding import fold
from rulebook.limits import (
    MOST_GOODS,
    MOST_ITEMS,
    MOST_OPERATORS,
    Name,
    OptionalRemark,
    Price,
    Quantity,
    Seed,
)
from rulebook.meetings import arrive
from rulebook.parts import OF_SHEETS
from rulebook.refs import Ref
from rulebook.refusal import NotYours, Refusal
from rulebook.settings import Settings
from rulebook.sheet.gear import Item
from rulebook.sheet.numbers import DamageReduction, Numbers, label_of
from rulebook.sheet.terms import SAVES, STATS, Attribute, Score
from rulebook.sheet.wares import Good, Ware
from rulebook.squad.editing import with_numbers
from rulebook.squad.fields import FieldValues
from rulebook.squad.loadouts import LoadoutName, issue
from rulebook.squad.old_distortions import OldDistortions
from rulebook.squad.recruits import Creation, beyond_a_loadout, broken_rules, recruit_of
from rulebook.squad.retiring import RetireOperator
from rulebook.state import State
from rulebook.table import Command, Question, Table
from rulebook.tagged import Json, added
from rulebook.tolls import entrance_of

STARTING_SAVE = 30
PRIME_BONUS = 10
AVERAGE_STAT = 33
"""What a sheet holds for the Stats of a game that has none."""
MOST_OFFERS = 20
OPENING_BALANCE = "Opening balance"

_REQUIRED = (*STATS, *Attribute, "prime_save")
_CHOSEN_BY_A_RECRUIT = {
    *_REQUIRED,
    "skills",
    "background",
    "background_skills",
    "organization",
    "organization_name",
    "organization_skills",
    "weapons",
    "armor",
    "dr",
}


class BroughtGood(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    ware: Ware
    quantity: Quantity = 1
    dr_lost: DamageReduction = 0


@dataclass(frozen=True, kw_only=True)
class Offer:
    """A ready-made Operator of Control's own. The first player to take it has it."""

    id: str
    line: str
    command: Json


class OperatorOffered(Fact, tag="operator_offered"):
    handle: str

    def line(self) -> Line:
        return Line(text=f"{self.handle} is on offer as a ready-made Operator.")


class OperatorCreated(Fact, tag="operator_created"):
    who: Ref
    stats: tuple[tuple[Score, int], ...]
    rolled: bool
    ready_made: bool = added(False)

    def line(self) -> Line:
        text = ", ".join(f"{stat.label} {value}" for stat, value in self.stats)
        by_the_rules = "Rolled" if self.stats else "By the rules"
        how = "Ready-made" if self.ready_made else by_the_rules if self.rolled else "Typed in"
        return Line(verdict=how, text=text, tone=Tone.GOOD)


class CreateOperator(Creation, tag="create_operator"):
    """Adds an Operator to the squad, played by whoever sends this.

    `sheet` is as `set` in `adjust`. With a `fate` or Annihilation, the Operator arrives dead.
    With `offered_as`, a line about them, Control offers them as a ready-made one instead.
    """

    handle: Name
    sheet: Numbers
    items: Annotated[tuple[Item, ...], Field(max_length=MOST_ITEMS)] = ()
    distortions: OldDistortions = ()
    fate: OptionalRemark = added("")
    """How they died, for one who comes only to be remembered."""
    face: Seed | None = added(None)
    """The number of a drawn face. Left out, it is drawn from their handle."""
    rolled: bool = False
    """Made by the rules from `roll_stats`. Otherwise the numbers are taken as typed."""

    loadout: LoadoutName | None = added(None)
    credits: Price = added(0)
    goods: Annotated[tuple[BroughtGood, ...], Field(max_length=MOST_GOODS)] = added(())
    bulky_armor: bool = added(False)
    offered_as: OptionalRemark = added("")
    fields: FieldValues = added({})

    def apply(self, table: Table) -> None:
        for name in _REQUIRED:
            if getattr(self.sheet, name) is None and table.has.include(OF_SHEETS[name]):
                raise Refusal(f"Give the Operator’s {label_of(name)} ({name}).", field=name)
        if self.rolled:
            self._use_rolled_stats(table)
        if self.offered_as:
            self._offer(table)
            return
        self.join(table)

    def _offer(self, table: Table) -> None:
        if not table.seat.is_control:
            raise NotYours("Only Control offers ready-made Operators.", field="offered_as")
        if len(table.state.all(Offer)) >= MOST_OFFERS:
            raise Refusal(f"{MOST_OFFERS} Operators are on offer already. Withdraw one first.")
        self._with_history(table, with_numbers(self._blank(table), self.sheet))
        fields = self.model_dump(
            mode="json", exclude={*Command.model_fields, "offered_as", "rolled"}
        )
        table.put(
            Offer(id=table.new_id(), line=self.offered_as, command={"type": self.tag, **fields})
        )
        table.open_to_all()
        table.tell(OperatorOffered(handle=self.handle))

    def join(self, table: Table, *, ready_made: bool = False) -> Operator:
        if len(table.state.all(Operator)) >= MOST_OPERATORS:
            raise Refusal(f"A campaign holds {MOST_OPERATORS} Operators at most.")
        operator = with_numbers(self._blank(table), self.sheet)
        if self.sheet.dr is None:
            operator = replace(operator, dr=operator.max_dr)
        operator = self._with_history(table, operator)
        if fate := self._fate_of(operator):
            operator = replace(operator, dead=True, fate=fate, scene=None)
        elif operator.scene:
            operator = replace(operator, briefed=entrance_of(operator))
        table.put(operator)
        table.head("joins the Memorial" if operator.dead else "joins the squad", operator)
        stats = tuple((stat, operator.base(stat)) for stat in STATS if table.has.nerve)
        created = OperatorCreated(
            who=operator.ref, stats=stats, rolled=self.rolled, ready_made=ready_made
        )
        table.tell(created)
        self._fit_out(table, operator)
        operator = table.operator(operator.id)
        if operator.briefed:
            table.change(operator, briefed=entrance_of(operator))
        if not operator.dead:
            arrive(table, [operator], operator.scene)
        if table.settings.loadouts and not (table.seat.is_control or operator.dead):
            theirs = [one for one in table.state.all(Operator) if one.is_played_by(table.seat)]
            is_another = sum(not one.dead for one in theirs) > 1
            if is_another or not (self.rolled or ready_made):
                table.ask(ApproveOperator(operator=operator.id, is_another=is_another))
        return operator

    def _fit_out(self, table: Table, operator: Operator) -> None:
        if self.bulky_armor:
            table.change(operator, bulky_armor=operator.armor)
        for good in self.goods:
            add_goods(
                table, operator.ref, Good(good.ware, good.quantity, min(good.dr_lost, good.ware.dr))
            )
        move_credits(table, operator.ref, self.credits, OPENING_BALANCE)
        if self.loadout:
            issue(table, operator, self.loadout)

    def _with_history(self, table: Table, operator: Operator) -> Operator:
        if self.rolled and (self.items or self.distortions or self.goods or self.credits):
            raise Refusal(
                "A rolled Operator starts with no items and no Distortions: nothing but a Loadout."
            )
        held = [distortion.key for distortion in self.distortions if not distortion.annulled]
        if len(set(held)) < len(held):
            raise Refusal("Each Distortion is held only once.", field="distortions")
        record = tuple(distortion.held_as(table.new_id()) for distortion in self.distortions)
        items = tuple(item.model_copy(update={"id": table.new_id()}) for item in self.items)
        return replace(
            operator,
            items=items,
            record=record,
            look=Look(self.face),
            fields={fold(name): value for name, value in self.fields.items()},
        )

    def _fate_of(self, operator: Operator) -> str:
        """The living have an empty fate."""
        if self.fate:
            return self.fate
        if operator.has("annihilation"):
            return "Annihilated in earlier play."
        return "Died in earlier play." if operator.hp <= -operator.max_hp else ""

    def _blank(self, table: Table) -> Operator:
        """A sheet with the starting values for whatever the command leaves out."""
        sheet = self.sheet
        max_hp = sheet.max_hp or table.settings.system.starting_hp(sheet.body or Operator.body)
        saves = dict.fromkeys(SAVES, STARTING_SAVE)
        if sheet.prime_save:
            saves[sheet.prime_save] += PRIME_BONUS
        return Operator(
            id=table.new_id(),
            number=table.state.next_number(Operator),
            handle=self.handle,
            player=table.seat.person,
            scene=table.state.first_scene,
            strength=AVERAGE_STAT,
            speed=AVERAGE_STAT,
            intellect=AVERAGE_STAT,
            combat=AVERAGE_STAT,
            sanity_save=saves[Score.SANITY_SAVE],
            fear_save=saves[Score.FEAR_SAVE],
            body_save=saves[Score.BODY_SAVE],
            prime_save=Score.FEAR_SAVE,
            hp=max_hp,
            max_hp=max_hp,
        )

    def _use_rolled_stats(self, table: Table) -> None:
        recruit = recruit_of(table.state, table.seat)
        sheet = self.sheet
        totals: tuple[int, ...] = ()
        if table.has.nerve:
            if recruit is None:
                raise Refusal("Roll Stats first.")
            totals = recruit.totals
            table.remove(recruit)
        for name, value in sheet:
            is_off = not table.has.include(OF_SHEETS.get(name, ()))
            if value is not None and (is_off or name not in _CHOSEN_BY_A_RECRUIT):
                raise Refusal(f"The rules set a new Operator’s {label_of(name)}.", field=name)
        if not table.has_a_room:
            table.open_to_all()
        for field, rule in self.rules_broken(totals, table.settings).items():
            table.forbid(rule, field=field)

    def rules_broken(self, totals: tuple[int, ...], settings: Settings) -> dict[str, str]:
        broken = broken_rules(self.sheet, totals, settings.has)
        if settings.loadouts:
            broken |= beyond_a_loadout(self.sheet, self.loadout, settings.has)
        return broken


class ApproveOperator(Question, tag="approve_operator"):
    for_control: ClassVar[bool] = True

    is_another: bool = False

    def text(self, state: State) -> str:
        operator = state.get(Operator, self.operator)
        arms = ", ".join(weapon.name for weapon in operator.arms)
        words = state.settings.words
        why = "is not their player’s only Operator" if self.is_another else "was typed in"
        return (
            f"{operator.handle} {why}, and has {operator.max_hp} {words.hp}, "
            f"{words.dr} {operator.max_dr}, {credits_of(state, operator.id):,} credits and {arms}."
        )

    def choices(self, state: State) -> dict[str, str]:
        return {"approve": "Approve", "retire": "Turn them away"}

    def answer(self, table: Table, choice: str) -> None:
        if choice == "retire":
            RetireOperator(operator=self.operator or "").apply(table)
