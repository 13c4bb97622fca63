"""Stopping the clocks: Control's pause of the campaign, and anyone's of a Scene."""

from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from rulebook.events import Tone
from rulebook.limits import Id
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat
from rulebook.state import State
from rulebook.table import Command, Table


@dataclass(frozen=True, kw_only=True)
class Pause:
    id: str
    scene: str | None
    """None for the whole campaign."""
    since: datetime


def pause_of(state: State, scene_id: str | None) -> Pause | None:
    return next((each for each in state.all(Pause) if each.scene == scene_id), None)


def is_stopped(state: State, scene_id: str | None) -> bool:
    return bool(pause_of(state, None) or pause_of(state, scene_id))


def refuse_in_a_paused_scene(table: Table, command: Command) -> None:
    paused = table.scene and pause_of(table.state, table.scene)
    if paused and not (table.seat.is_control or command.goes_on_in_a_pause):
        raise Refusal(
            "This Scene is paused until Control resumes it. "
            "You can still talk out of character, or whisper to Control."
        )


class _Hold(Command):
    undoable: ClassVar[bool] = False


class PauseCampaign(_Hold, tag="pause_campaign"):
    """Stops deadlines, Downtime and projects, with the time that they have left."""

    def apply(self, table: Table) -> None:
        if pause_of(table.state, None):
            raise Refusal("The campaign is already paused.")
        table.put(Pause(id=table.new_id(), scene=None, since=table.now))
        text = "Deadlines, Downtime and projects stand still."
        table.announce("paused", text, verdict="The campaign is paused", tone=Tone.WARN)


class PauseScene(_Hold, tag="pause_scene"):
    """The safety button. Nothing records who pressed it."""

    anonymous: ClassVar[bool] = True

    scene: Id | None = None

    @property
    def goes_on_in_a_pause(self) -> bool:
        return True

    def authorize(self, state: State, seat: Seat) -> None:
        if not (seat.plays and state.readers(self.scene) & state.keys_of(seat)):
            raise NotYours("Only those who play in a Scene, or can read it, pause it.")

    def apply(self, table: Table) -> None:
        scene = table.state.scene(self.scene)
        if pause_of(table.state, scene.id):
            raise Refusal("That Scene is already paused.")
        table.set_in(scene.id)
        table.speaker = "Someone"
        table.put(Pause(id=table.new_id(), scene=scene.id, since=table.now))
        text = "Nobody has to say why. Play and deadlines stop here until Control resumes it."
        table.announce(
            "scene_paused", text, about=scene, verdict="The Scene is paused", tone=Tone.WARN
        )


class Resume(_Hold, tag="resume"):
    """Ends a Scene’s pause or, with no Scene named, the campaign’s."""

    scene: Id | None = None
    """Left out, the campaign."""

    def apply(self, table: Table) -> None:
        pause, what = pause_of(table.state, self.scene), "Scene" if self.scene else "campaign"
        if pause is None:
            raise Refusal(f"The {what} is not paused.")
        table.remove(pause)
        table.set_in(self.scene)
        table.announce("resumed", "", verdict=f"The {what} goes on", tone=Tone.GOOD)
