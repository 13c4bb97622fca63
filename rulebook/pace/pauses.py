"""Stopping the clocks: Control's pause of the campaign, and anyone's of a Scene."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from rulebook.events import Fact, Line, Tone
from rulebook.limits import Id
from rulebook.refs import Ref
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat
from rulebook.state import Scene, State
from rulebook.table import Command, Table
from rulebook.tagged import added


@dataclass(frozen=True, kw_only=True)
class Pause:
    id: str
    scene: str | None
    """It is None for a pause of the whole campaign."""
    since: datetime
    safety: bool = False
    """With no Scene: someone paused the story between Missions. The clocks run on."""


def pause_of(state: State, scene_id: str | None) -> Pause | None:
    pauses = (pause for pause in state.all(Pause) if not pause.safety)
    return next((pause for pause in pauses if pause.scene == scene_id), None)


def pause_of_the_story(state: State) -> Pause | None:
    return next((pause for pause in state.all(Pause) if pause.safety), None)


def is_stopped(state: State, scene_id: str | None) -> bool:
    return bool(pause_of(state, None) or pause_of(state, scene_id))


def refuse_while_paused(state: State, seat: Seat, scene_id: str | None) -> None:
    """What is told in no Scene shows in all of them, so it waits for any that its writer reads."""
    if seat.is_control:
        return
    keys = state.keys_of(seat)
    scenes = [scene_id] if scene_id else [scene.id for scene in state.all(Scene)]
    if pause_of_the_story(state):
        what = "The story"
    elif any(pause_of(state, scene) and state.readers(scene) & keys for scene in scenes):
        what = "This Scene" if scene_id else "A Scene that would show this"
    else:
        return
    raise Refusal(
        f"{what} is paused until Control resumes it. "
        "You can still talk out of character, or whisper to Control."
    )


def refuse_in_a_paused_scene(table: Table, command: Command) -> None:
    if table.ooc or command.goes_on_in_a_pause:
        return
    if table.scene or table.speaker or command.says or command.tells_its_own_post:
        refuse_while_paused(table.state, table.seat, table.scene)


class _Hold(Command):
    in_stories: ClassVar[bool] = False
    undoable: ClassVar[bool] = False


class CampaignPaused(Fact, tag="paused"):
    def line(self) -> Line:
        text = "Deadlines, Downtime and projects stand still."
        return Line(verdict="The campaign is paused", text=text, tone=Tone.WARN)


class PauseCampaign(_Hold, tag="pause_campaign"):
    """Stops deadlines, Downtime and projects, with the time that they have left."""

    def apply(self, table: Table) -> None:
        if pause_of(table.state, None):
            raise Refusal("The campaign is already paused.")
        table.put(Pause(id=table.new_id(), scene=None, since=table.now))
        table.open_to_all()
        table.tell(CampaignPaused())


class StoryPaused(Fact, tag="story_paused"):
    what: ClassVar[str] = "scene_paused"

    def line(self) -> Line:
        text = "Nobody has to say why. Play stops until Control resumes it."
        return Line(verdict="The story is paused", text=text, tone=Tone.WARN)


class ScenePaused(Fact, tag="scene_paused"):
    scene: Ref

    def line(self) -> Line:
        text = "Nobody has to say why. Play and deadlines stop here until Control resumes it."
        return Line(verdict="The Scene is paused", text=text, tone=Tone.WARN)


class PauseScene(_Hold, tag="pause_scene"):
    """The safety button. Nothing records who pressed it. Between Missions it pauses the story."""

    anonymous: ClassVar[bool] = True

    scene: Id | None = None

    @property
    def goes_on_in_a_pause(self) -> bool:
        return True

    def authorize(self, state: State, seat: Seat) -> None:
        if not (seat.plays and state.readers(self.scene) & state.keys_of(seat)):
            raise NotYours("Only those who play in a Scene, or can read it, pause it.")

    def apply(self, table: Table) -> None:
        table.retitle("", speaker="Someone")
        if self.scene or table.state.mission:
            self._pause_the_scene(table)
        else:
            self._pause_the_story(table)

    def _pause_the_story(self, table: Table) -> None:
        if pause_of_the_story(table.state):
            raise Refusal("The story is already paused.")
        table.put(Pause(id=table.new_id(), scene=None, since=table.now, safety=True))
        table.open_to_all()
        table.tell(StoryPaused())

    def _pause_the_scene(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        if pause_of(table.state, scene.id):
            raise Refusal("That Scene is already paused.")
        table.set_in(scene.id)
        table.put(Pause(id=table.new_id(), scene=scene.id, since=table.now))
        table.tell(ScenePaused(scene=scene.ref))


class Resumed(Fact, tag="resumed"):
    paused: str
    """`campaign`, `story` or `Scene`."""

    def line(self) -> Line:
        return Line(verdict=f"The {self.paused} goes on", tone=Tone.GOOD)


class Resume(_Hold, tag="resume"):
    """Ends a Scene’s pause or, with no Scene named, the campaign’s.

    `story` ends a safety pause between Missions.
    """

    scene: Id | None = None
    """Left out, the campaign."""
    story: bool = added(False)
    """The pause that someone asked for between Missions."""

    def apply(self, table: Table) -> None:
        pause = pause_of(table.state, self.scene)
        what = "Scene" if self.scene else "campaign"
        if self.story or (not (pause or self.scene) and pause_of_the_story(table.state)):
            pause = pause_of_the_story(table.state)
            what = "story"
        if pause is None:
            raise Refusal(f"The {what} is not paused.")
        table.remove(pause)
        table.set_in(self.scene)
        table.tell(Resumed(paused=what))
