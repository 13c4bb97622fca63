"""Putting goods to use on a sheet, and taking them off it again."""

from typing import ClassVar

from rulebook.board.action_points import spend_ap_if_fighting
from rulebook.board.encounter import encounter_of
from rulebook.economy.catalogue import find_ware
from rulebook.economy.holders import add_goods, take_goods
from rulebook.events import Fact, Line
from rulebook.figures import Operator
from rulebook.folding import fold
from rulebook.limits import MOST_ITEMS, Id, Name
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.sheet.gear import CustomWeapon, CyberTech, Program
from rulebook.sheet.wares import EFFECTS, Good, Ware, WareKind
from rulebook.sheet.weapons import UNARMED, WEAPONS
from rulebook.state import State
from rulebook.table import FigureCommand, Table

READYING_AP = 1


class GearChanged(Fact, tag="gear_changed"):
    who: Ref
    item: str
    in_use: bool
    summary: str = ""

    def line(self) -> Line:
        if self.in_use:
            return Line(text=f"{self.who} equips {self.item} ({self.summary}).")
        return Line(text=f"{self.who} puts {self.item} away.")


def _priced(state: State, ware: Ware) -> Ware:
    """Something on a sheet has the price of its namesake in the catalogue, or none."""
    listed = find_ware(state, ware.name, hidden_too=True)
    if listed is None or listed.kind is not ware.kind:
        return ware
    return ware.model_copy(update={"price": listed.price, "flavor": ware.flavor or listed.flavor})


def ware_of(state: State, item: CustomWeapon | CyberTech | Program) -> Ware:
    kind = WareKind(item.kind)
    effect = item.model_dump(include=set(EFFECTS[kind]))
    return _priced(state, Ware(name=item.name, kind=kind, flavor=item.note, **effect))


def _armor_of(state: State, operator: Operator) -> Good | None:
    if not (operator.armor or operator.max_dr):
        return None
    name = operator.armor or "Armor"
    ware = Ware(name=name, kind=WareKind.ARMOR, dr=operator.max_dr, bulky=operator.is_encumbered)
    return Good(_priced(state, ware), dr_lost=operator.max_dr - operator.dr)


def _take_off_armor(table: Table, operator: Operator) -> None:
    if armor := _armor_of(table.state, operator):
        table.change(operator, armor="", bulky_armor="", dr=0, max_dr=0)
        add_goods(table, operator.ref, armor)
        table.tell(GearChanged(who=operator.ref, item=armor.name, in_use=False))


def is_in_use(operator: Operator, ware: Ware) -> bool:
    names = [operator.armor, *(item.name for item in operator.items)]
    names += (WEAPONS[key].name for key in operator.weapons)
    return fold(ware.name) in map(fold, names)


def put_to_use(table: Table, operator_id: str, good: Good) -> None:
    """One of the good, which nobody holds any more."""
    operator = table.operator(operator_id)
    ware = good.ware
    weapon = ware.weapon
    item = ware.as_item()
    if ware.kind is WareKind.ARMOR:
        _take_off_armor(table, operator)
        bulky = ware.name if ware.bulky else ""
        dr = ware.dr - good.dr_lost
        table.change(operator, armor=ware.name, bulky_armor=bulky, dr=dr, max_dr=ware.dr)
    elif is_in_use(operator, ware):
        raise Refusal(f"{operator.handle} already has {ware.name} in use.", field="item")
    elif weapon and WEAPONS.get(weapon.key) == weapon:
        table.change(operator, weapons=(*operator.weapons, weapon.key))
    elif item and len(operator.items) < MOST_ITEMS:
        table.change(
            operator, items=(*operator.items, item.model_copy(update={"id": table.new_id()}))
        )
    else:
        raise Refusal(f"A sheet holds {MOST_ITEMS} items at most. Remove one first.")
    table.tell(
        GearChanged(
            who=operator.ref, item=ware.name, in_use=True, summary=table.settings.summary_of(ware)
        )
    )


def take_off_the_sheet(
    table: Table, operator: Operator, item: CustomWeapon | CyberTech | Program
) -> None:
    table.change(operator, items=tuple(other for other in operator.items if other.id != item.id))
    add_goods(table, operator.ref, Good(ware_of(table.state, item)))
    table.tell(GearChanged(who=operator.ref, item=item.name, in_use=False))


def _loose_items(operator: Operator) -> list[CustomWeapon | Program]:
    weapons = (item for item in operator.items if isinstance(item, CustomWeapon))
    return [*(weapon for weapon in weapons if not weapon.cybertech), *operator.programs]


def _sheathe(table: Table, operator: Operator, key: str) -> None:
    table.change(operator, weapons=tuple(other for other in operator.weapons if other != key))
    add_goods(table, operator.ref, Good(_priced(table.state, Ware.of_weapon(WEAPONS[key]))))
    table.tell(GearChanged(who=operator.ref, item=WEAPONS[key].name, in_use=False))


class _ChangeOfGear(FigureCommand):
    is_routine: ClassVar[bool] = True

    operator: Id
    item: Name

    @property
    def actor(self) -> str:
        return self.operator

    def _begin(self, table: Table, verb: str, *, is_armor: bool) -> None:
        operator = table.operator(self.operator)
        table.head(f"{verb} {self.item}", operator)
        is_fighting = encounter_of(table.state, operator.id)
        table.require(
            not (is_armor and is_fighting), "There is no time to change armor in a fight."
        )
        spend_ap_if_fighting(table, operator, READYING_AP, None)


class EquipItem(_ChangeOfGear, tag="equip_item"):
    """Wears armor, wields a weapon or loads a program that an Operator carries, by its name."""

    def apply(self, table: Table) -> None:
        [good] = take_goods(table, table.operator(self.operator).ref, self.item)
        if good.ware.kind is WareKind.CYBERTECH:
            raise Refusal("CyberTech is installed by a project, in Downtime.", field="item")
        if not good.ware.can_be_readied:
            raise Refusal(f"{good.name} works from where it is carried.", field="item")
        self._begin(table, "equips", is_armor=good.ware.kind is WareKind.ARMOR)
        put_to_use(table, self.operator, good)


class StowItem(_ChangeOfGear, tag="stow_item"):
    """Puts armor, a weapon or a program away by its name, so that it can be handed over or sold."""

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        name = fold(self.item)
        armor = _armor_of(table.state, operator)
        is_armor = bool(armor and fold(armor.name) == name)
        self._begin(table, "puts away", is_armor=is_armor)
        item = next((item for item in _loose_items(operator) if fold(item.name) == name), None)
        key = next((key for key in operator.weapons if fold(WEAPONS[key].name) == name), None)
        if is_armor:
            _take_off_armor(table, operator)
        elif item:
            take_off_the_sheet(table, operator, item)
        elif key and key != UNARMED.key:
            _sheathe(table, operator, key)
        else:
            raise Refusal(
                f"{operator.handle} has no {self.item} that can be put away.", field="item"
            )
