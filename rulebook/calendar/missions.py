"""Missions, Scenes and days. A Mission always has an open Scene, with each Operator in one."""

from datetime import timedelta
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook import hooks
from rulebook.board.encounter import encounter_in
from rulebook.board.scene_maps import take_down
from rulebook.calendar.debrief import CLEARED, Payout, tell_debrief
from rulebook.combat.encounters import end_encounter, leave
from rulebook.combat.heat import heat_of
from rulebook.economy.payments import pay_out
from rulebook.events import Changed, Fact, Line, Tone
from rulebook.figures import Npc, Operator
from rulebook.limits import MOST_OPERATORS, Credits, Id, Name, OptionalName, OptionalRemark, Upload
from rulebook.meetings import arrive
from rulebook.nerve.effects import end_effects
from rulebook.nerve.traits import Ends, traits_of
from rulebook.prompts import take_defaults
from rulebook.refs import Ref, names
from rulebook.refusal import Refusal
from rulebook.sheet.numbers import TOP_RANK
from rulebook.state import Mission, Scene
from rulebook.table import Command, Table
from rulebook.tagged import added
from rulebook.talk import narrate
from rulebook.tolls import entrance_of

MOST_OPEN_SCENES = 10


def _running(table: Table) -> Mission:
    if table.state.mission is None:
        raise Refusal("No Mission is running. Start one first.")
    return table.state.mission


def _open_scene(table: Table, name: str, *, cast_only: bool = False) -> Scene:
    mission = _running(table)
    number = table.change(mission, scenes=mission.scenes + 1).scenes
    return table.put(
        Scene(id=table.new_id(), mission=mission.id, number=number, name=name, cast_only=cast_only)
    )


class SceneStarted(Fact, tag="scene_started"):
    scene: Ref
    cast: tuple[Ref, ...]
    picture: Upload = added("")

    def line(self) -> Line:
        return Line(verdict=self.scene.name, text=f"with {names(self.cast)}" if self.cast else "")


def _announce_scene(table: Table, scene: Scene, picture: str) -> None:
    cast = tuple(operator.ref for operator in table.state.cast(scene.id))
    started = SceneStarted(scene=scene.ref, cast=cast, picture=picture)
    table.tell(started, to=table.state.readers(scene.id))


class ScenePictured(Fact, tag="scene_pictured"):
    scene: Ref
    picture: Upload

    def line(self) -> Line:
        return Line(verdict=self.scene.name)


class PictureScene(Command, tag="picture_scene"):
    """Shows a running Scene’s title card again, with a picture: the name of an upload."""

    in_stories: ClassVar[bool] = False

    scene: Id | None = None
    picture: Upload

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        table.set_in(scene.id)
        table.tell(ScenePictured(scene=scene.ref, picture=self.picture))


class SceneEnded(Fact, tag="scene_ended"):
    scene: Ref

    def line(self) -> Line:
        return Line(text=f"{self.scene} ends.")


def _close_scene(table: Table, scene: Scene) -> None:
    table.room = table.state.readers(scene.id)
    take_defaults(table, scene.id)
    if encounter := encounter_in(table.state, scene.id):
        end_encounter(table, encounter)
    table.tell(SceneEnded(scene=scene.ref))
    for npc in table.state.all(Npc):
        if npc.scene == scene.id:
            table.remove(npc)
    take_down(table, scene.id)
    table.remove(scene)


def _move(table: Table, operator_id: str, scene: Scene) -> None:
    operator = table.operator(operator_id)
    if operator.scene != scene.id:
        table.room = table.state.readers(operator.scene)
        leave(table, operator)
        end_effects(table, operator.id, {Ends.SCENE})
        table.change(operator, scene=scene.id)


def require_cleared(table: Table) -> None:
    """Normally the timer has fired before any command gets here. One that was set aside has not."""
    if table.state.calendar.clearing:
        raise Refusal("The last Mission’s effects are still clearing. See the dashboard’s timers.")


class MissionStarted(Fact, tag="mission_started"):
    mission: Ref
    luck: bool = added(True)

    def line(self) -> Line:
        text = "Luck is refilled." if self.luck else "begins."
        return Line(verdict=self.mission.name, text=text, tone=Tone.GOOD)


class StartMission(Command, tag="start_mission"):
    """Starts a Mission and its first Scene, and refills Luck."""

    name: Name
    scene_name: OptionalName = ""
    picture: Upload = added("")
    """For the new Scene's title card: the name of an upload."""
    tells_its_own_post: ClassVar[bool] = True

    def apply(self, table: Table) -> None:
        calendar = table.state.calendar
        if running := table.state.mission:
            raise Refusal(f"{running.name} is still running. End it first.")
        if calendar.downtime:
            raise Refusal("Downtime is running. Complete it or cut it short first.")
        require_cleared(table)
        take_defaults(table, None)
        number = table.change(calendar, missions=calendar.missions + 1, heat=0).missions
        heat = calendar.heat if table.settings.priced_projects else 0
        mission = table.put(Mission(id=table.new_id(), number=number, name=self.name, heat=heat))
        table.head("starts a Mission")
        table.open_to_all()
        table.tell(MissionStarted(mission=mission.ref, luck=table.has.luck))
        scene = _open_scene(table, self.scene_name)
        for operator in table.state.all(Operator):
            if not operator.dead or operator.presence:
                table.change(
                    operator,
                    scene=scene.id,
                    luck=operator.max_luck,
                    briefing=True,
                    briefed=entrance_of(operator),
                    trail=(operator.conviction,),
                )
        table.set_in(scene.id)
        _announce_scene(table, scene, self.picture)
        if self.says:
            narrate(table, self.says)


class StartScene(Command, tag="start_scene"):
    """Opens a Scene beside those that are running, for a squad that splits up."""

    name: OptionalName = ""
    operators: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] = ()
    cast_only: bool = False
    picture: Upload = added("")
    """For the new Scene's title card: the name of an upload."""

    def apply(self, table: Table) -> None:
        if len(table.state.all(Scene)) >= MOST_OPEN_SCENES:
            raise Refusal(f"At most {MOST_OPEN_SCENES} Scenes can be open. End one first.")
        scene = _open_scene(table, self.name, cast_only=self.cast_only)
        for operator_id in self.operators:
            _move(table, operator_id, scene)
        table.set_in(scene.id)
        _announce_scene(table, scene, self.picture)


class OperatorMoved(Fact, tag="operator_moved"):
    who: Ref
    scene: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who} enters {self.scene}.")


class MoveOperator(Command, tag="move_operator"):
    """Moves an Operator to another open Scene."""

    operator: Id
    scene: Id

    def apply(self, table: Table) -> None:
        operator = table.operator(self.operator)
        scene = table.state.scene(self.scene)
        if operator.scene == scene.id:
            raise Refusal(f"{operator.handle} is already in {scene.title}.", field="scene")
        _move(table, operator.id, scene)
        table.set_in(scene.id)
        table.tell(OperatorMoved(who=operator.ref, scene=scene.ref))
        arrive(table, [operator], scene.id)


class EndScene(Command, tag="end_scene"):
    """Ends a Scene. Its cast goes on to a new one, or with none named rejoins an open one."""

    scene: Id | None = None
    next_name: OptionalName = ""
    picture: Upload = added("")
    """For the new Scene's title card: the name of an upload."""
    tells_its_own_post: ClassVar[bool] = True

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        table.set_in(scene.id)
        _close_scene(table, scene)
        rejoined = None if self.next_name else table.state.find(Scene, table.state.first_scene)
        following = rejoined or _open_scene(table, self.next_name, cast_only=scene.cast_only)
        cast = table.state.cast(scene.id)
        for operator in cast:
            end_effects(table, operator.id, {Ends.SCENE})
            table.change(operator, scene=following.id)
        if rejoined:
            with table.within(table.state.readers(rejoined.id)):
                arrive(table, cast, rejoined.id)
        else:
            _announce_scene(table, following, self.picture)
        if self.says:
            table.set_in(following.id)
            narrate(table, self.says)


class MissionEnded(Fact, tag="mission_ended"):
    mission: Ref

    def line(self) -> Line:
        return Line(verdict=self.mission.name, text="is over.")


class EndMission(Command, tag="end_mission"):
    """Ends its Scenes and fights and tells the debrief. A timer then clears its effects.

    `payout` is only words. `each` or `total` pays as `pay_squad` does, and those in `promote` gain
    a Rank.
    """

    payout: OptionalRemark = ""
    each: Credits | None = added(None)
    total: Credits | None = added(None)
    promote: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] = added(())

    def _reward(self, table: Table, mission: Mission) -> None:
        pay_out(table, self.each, self.total, f"Payout for {mission.name}")
        for operator in map(table.operator, dict.fromkeys(self.promote)):
            if operator.rank >= TOP_RANK:
                raise Refusal(f"{operator.handle} is at the top Rank.", field="promote")
            table.change(operator, rank=operator.rank + 1)
            table.tell(Changed.of(operator, "rank", "Rank", operator.rank, operator.rank + 1))

    def apply(self, table: Table) -> None:
        mission = _running(table)
        for scene in table.state.all(Scene):
            _close_scene(table, scene)
        for operator in table.state.all(Operator):
            table.change(operator, scene=None, legwork=0)
        if table.settings.priced_projects:
            table.change(table.state.calendar, heat=heat_of(table.state))
        table.remove(mission)
        table.open_to_all()
        table.head("ends the Mission")
        table.tell(MissionEnded(mission=mission.ref))
        if self.payout:
            table.tell(Payout(payout=self.payout))
        self._reward(table, mission)
        tell_debrief(table, mission)
        timer = table.set_timer(timedelta(0), ClearMission())
        table.change(table.state.calendar, clearing=timer.id)


class MissionCleared(Fact, tag="mission_cleared"):
    core_dice: bool = added(True)
    nerve: bool = added(True)

    def line(self) -> Line:
        dice = " and Core dice return" if self.core_dice else ""
        stay = " Distortions stay." if self.nerve else ""
        return Line(text=f"The Mission’s effects clear{dice}.{stay}")


class PresenceFaded(Fact, tag="presence_faded"):
    who: Ref

    def line(self) -> Line:
        return Line(text=f"{self.who}’s Death Presence fades.")


class ClearMission(Command, tag="clear_mission"):
    """Fired by the timer that ending a Mission sets."""

    timer_label: ClassVar[str] = "The Mission’s effects clear"
    keeps_the_calendar: ClassVar[bool] = True

    def apply(self, table: Table) -> None:
        calendar = table.state.calendar
        if not calendar.clearing:
            raise Refusal("No Mission’s effects are waiting to be cleared.")
        table.cancel_timer(calendar.clearing)
        table.change(calendar, clearing=None)
        table.open_to_all()
        table.tell(MissionCleared(core_dice=table.has.edge_dice, nerve=table.has.nerve))
        for operator in table.state.all(Operator):
            end_effects(table, operator.id, CLEARED)
            table.change(
                operator,
                lingers=False,
                next_roll=(),
                stacks=(),
                faced_down=None,
                core_broken=(),
                core_spent=(),
            )
            if operator.lingers:
                table.tell(PresenceFaded(who=operator.ref))


class DayStarted(Fact, tag="day_started"):
    day: int

    def line(self) -> Line:
        return Line(verdict=f"Day {self.day}", text="begins.")


class NewDay(Command, tag="new_day"):
    """Starts the next game day."""

    def apply(self, table: Table) -> None:
        calendar = table.change(table.state.calendar, day=table.state.calendar.day + 1)
        table.open_to_all()
        table.tell(DayStarted(day=calendar.day))
        hooks.day_began(table)
        for operator in table.state.all(Operator):
            if table.has.nerve and not operator.dead:
                for trait in traits_of(operator):
                    trait.on_new_day(table, table.operator(operator.id))
