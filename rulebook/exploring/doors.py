"""Opening and closing doors, and picking their locks."""

from dataclasses import replace
from typing import ClassVar

from rulebook.board.action_points import spend_ap_if_fighting
from rulebook.board.actions import FightAction
from rulebook.board.encounter import encounter_of
from rulebook.board.positions import occupants, square_of
from rulebook.board.scene_maps import SceneMap, known_map, map_in, situation_in
from rulebook.checks.late_core import judge_or_offer
from rulebook.checks.roll_command import RollCommand
from rulebook.checks.skill_checks import Conclude, JudgeSkill, SkillCheck, usual_check
from rulebook.checks.skill_dice import throw_skill
from rulebook.dice.edges import Pool
from rulebook.events import Fact, Line, Tone
from rulebook.exploring.sight import look_around
from rulebook.figures import Figure, Operator
from rulebook.limits import Id
from rulebook.maps.grid import Square
from rulebook.maps.layout import Door, Lock
from rulebook.maps.lines import Lines
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL, Audience
from rulebook.secrecy import in_sight
from rulebook.sheet.terms import skill_label
from rulebook.state import State
from rulebook.table import Table
from rulebook.trials import Trial

DOOR_AP = 1
LOCK_AP = 2
_NO_SUCH_DOOR = "There is no such door on the map."


def door_for(state: State, figure: Figure, door_id: str) -> Door:
    """The door as they know it. To an Operator, one that is secret or unexplored does not exist."""
    shown = map_in(state, figure.scene)
    known = known_map(state, shown) if shown and isinstance(figure, Operator) else shown
    door = known.fittings.door(door_id) if known else None
    if door is None:
        raise Refusal(_NO_SUCH_DOOR, field="door")
    return door


def find_door(state: State, door_id: str) -> tuple[SceneMap, Door]:
    for shown in state.all(SceneMap):
        if door := shown.fittings.door(door_id):
            return shown, door
    raise Refusal(_NO_SUCH_DOOR, field="door")


def door_in_orders(state: State, figure_id: str, door_id: str) -> str:
    try:
        return f"the door at {door_for(state, state.get(Figure, figure_id), door_id).square}"
    except Refusal:
        return "a door that is gone"


def require_thaw(table: Table, figure: Figure) -> None:
    situation = situation_in(table.state, figure.scene)
    is_free = table.seat.is_control or encounter_of(table.state, figure.id)
    if situation and situation.frozen and not is_free:
        raise Refusal("Control has frozen the map.")


def _reach_for(table: Table, figure: Figure, door: Door, ap: int, turn: int | None) -> None:
    require_thaw(table, figure)
    spend_ap_if_fighting(table, figure, ap, turn)
    square = square_of(table.state, figure.id)
    table.require(
        square and door.is_at_hand(square),
        f"{figure.handle} must be within one square of that door.",
        field="door",
    )


def who_sees(state: State, shown: SceneMap, door: Door) -> Audience:
    situation = situation_in(state, shown.scene)
    if situation and shown.fittings.fog:
        is_seen = door.id in {one.id for one in shown.doors_bounding(situation.chart.visible)}
    else:
        is_seen = not door.secret
    return state.readers(shown.scene) if is_seen else CONTROL


def refit(table: Table, shown: SceneMap, door: Door) -> SceneMap:
    """Put a changed door in place. A secret one is a wall to the cast, which remembers walls."""
    old = table.state.get(SceneMap, shown.id)
    new = table.put(old.refitted(old.fittings.with_door(door)))
    situation = situation_in(table.state, shown.scene)
    was = old.fittings.door(door.id)
    if situation and new.fittings.fog and was and was.secret != door.secret:
        table.change(situation, chart=situation.chart.unaware_of(old, new))
    return new


class DoorSwung(Fact, tag="door_swung"):
    numbers_are_public: ClassVar[bool] = True

    who: Ref | None
    door: str
    square: Square
    open: bool

    def line(self) -> Line:
        verb = "opens" if self.open else "closes"
        if self.who:
            return Line(text=f"{self.who} {verb} the door at {self.square}.")
        return Line(text=f"The door at {self.square} {verb}.")


def swing(table: Table, door_id: str, by: Figure | None, *, to_open: bool) -> None:
    """A secret door that is opened is a secret no more."""
    shown, door = find_door(table.state, door_id)
    door = replace(
        door, open=to_open, secret=door.secret and not to_open, lock=None if to_open else door.lock
    )
    shown = refit(table, shown, door)
    anyone = DoorSwung(who=None, door=door.id, square=door.square, open=to_open)
    with table.within(who_sees(table.state, shown, door)):
        table.tell(anyone.model_copy(update={"who": by.ref if by else None}), cover=anyone)
    look_around(table, shown.scene)


class SetDoor(FightAction, tag="set_door"):
    """Opens or closes a door within one square: 1 AP in a fight, and free outside one.

    Control can leave out `combatant`, and then opens any door, locked or not.
    """

    label: ClassVar[str] = "Door"
    least_ap: ClassVar[int] = DOOR_AP
    button_order: ClassVar[int | None] = None
    speaks_for_itself: ClassVar[bool] = True

    door: Id
    open: bool = True
    combatant: Id | None = None

    def describe(self, state: State) -> str:
        return f"{'Open' if self.open else 'Close'} {door_in_orders(state, self.actor, self.door)}"

    def refuse_as_an_order(self, state: State) -> None:
        door_for(state, state.get(Figure, self.actor), self.door)

    def rehearse(self, state: State) -> State:
        return as_if_swung(state, self.actor, self.door, to_open=self.open)

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant) if self.combatant else None
        caption = "opens a door" if self.open else "closes a door"
        if figure:
            table.head(caption, figure)
            known = door_for(table.state, figure, self.door)
            _reach_for(table, figure, known, DOOR_AP, self.turn)
        shown, door = find_door(table.state, self.door)
        if figure is None:
            table.head(caption)
            table.set_in(shown.scene)
        if door.open == self.open:
            raise Refusal(f"That door is already {'open' if door.open else 'closed'}.")
        if figure and self.open and door.lock:
            table.require(False, f"That door is locked: {worded(door.lock)}.", field="door")
        doorway = Lines([door.segment])
        for square, other in occupants(table.state, shown.scene).items():
            if not self.open and doorway.blocks(square, square):
                name = other.handle if in_sight(table.state, other) else "Something"
                raise Refusal(f"{name} is in the doorway.")
        swing(table, door.id, figure, to_open=self.open)


def as_if_swung(state: State, figure_id: str, door_id: str, *, to_open: bool) -> State:
    """Nobody looks through it, so a plan finds out nothing of what is behind."""
    figure = state.get(Figure, figure_id)
    shown, situation = map_in(state, figure.scene), situation_in(state, figure.scene)
    if shown is None or situation is None:
        return state

    def swung(doors: tuple[Door, ...]) -> tuple[Door, ...]:
        return tuple(replace(one, open=to_open) if one.id == door_id else one for one in doors)

    fittings = replace(shown.fittings, doors=swung(shown.fittings.doors))
    chart = replace(situation.chart, doors=swung(situation.chart.doors))
    return state.including(shown.refitted(fittings)).including(replace(situation, chart=chart))


def worded(lock: Lock) -> str:
    return f"{skill_label(lock.skill)}, TN {lock.tn}"


class Unlocked(Fact, tag="unlocked"):
    square: Square

    def line(self) -> Line:
        return Line(text=f"The door at {self.square} is unlocked.", tone=Tone.GOOD)


class JudgeLock(JudgeSkill, tag="judge_lock"):
    door: str

    def run(self, table: Table) -> None:
        super().run(table)
        for shown in table.state.all(SceneMap):
            if self.passed and (door := shown.fittings.door(self.door)):
                refit(table, shown, replace(door, lock=None))
                table.tell(Unlocked(square=door.square))


class PickLock(RollCommand, FightAction, tag="pick_lock"):
    """A Core check of a locked door’s Skill against its TN. It costs 2 AP in a fight."""

    label: ClassVar[str] = "Unlock"
    least_ap: ClassVar[int] = LOCK_AP
    actor_field: ClassVar[str] = "combatant"
    button_order: ClassVar[int | None] = None

    combatant: Id
    door: Id

    def describe(self, state: State) -> str:
        return f"Unlock {door_in_orders(state, self.actor, self.door)}"

    def refuse_as_an_order(self, state: State) -> None:
        self._check(state)

    def _check(self, state: State) -> SkillCheck:
        lock = door_for(state, state.get(Figure, self.combatant), self.door).lock
        if lock is None:
            raise Refusal("That door is not locked.", field="door")
        return usual_check(state, self.combatant, lock.skill, lock.tn)

    def trial(self, state: State) -> Trial:
        return Trial(skill=self._check(state).skill, cybertech=self.cybertech)

    def pool(self, state: State) -> Pool:
        return self._check(state).dice(state).pool(self.edges(state))

    def tn(self, state: State) -> int | None:
        goal = self._check(state).goal(state)
        return goal.value if goal else None

    def apply(self, table: Table) -> None:
        figure = table.figure(self.combatant)
        check = self._check(table.state)
        table.head(f"tries a lock · {skill_label(check.skill)}", figure)
        _reach_for(table, figure, door_for(table.state, figure, self.door), LOCK_AP, self.turn)
        for field, objection in self.objections(table.state).items():
            table.forbid(objection, field=field)
        judge = JudgeLock(
            roll=throw_skill(table, self.pool(table.state), check.kind),
            goal=check.goal(table.state),
            mark="",
            concluding=Conclude(check=check, counts=True),
            door=self.door,
        )
        self.pay(table)
        judge_or_offer(table, judge, figure, check.skill, len(self.core))
