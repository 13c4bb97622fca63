"""Demo campaigns. They are played through `execute()` like any other."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import User
from archive.missions import importing
from campaigns import membership
from campaigns.engine import games
from campaigns.engine.commands import execute
from campaigns.engine.models import Entry, Game
from campaigns.engine.projection.viewer import Viewer
from campaigns.models import Campaign, MissionRow
from missions import played_scenes
from missions.models import Plan, PlannedScene
from operators.models import OperatorRow
from play import demo_cast
from rulebook.board.positions import occupants
from rulebook.board.scene_maps import SceneMap
from rulebook.calendar.clocks import Clock
from rulebook.economy.amounts import opening_balance
from rulebook.maps.grid import Square
from rulebook.parsing import parse_command
from rulebook.seat import Role, Seat
from rulebook.state import Prompt, State
from rulebook.tagged import Json
from world import writing
from world.models import Page


class _Stage:
    def __init__(self, name: str, control: User, players: Sequence[User]) -> None:
        self.campaign = membership.found(name, control)
        self.seat = Seat(Role.CONTROL, control.pk)
        self._players = list(players)
        for player in players:
            membership.admit(self.campaign, player, Role.PLAYER)

    def do(self, tag: str, **fields: Any) -> Entry:
        return execute(self.campaign.pk, self.seat, parse_command({"type": tag, **fields}))

    def recruit(self, handle: str, sheet: Json, **text: str) -> str:
        """An Operator for the next player, or for Control to play if there is none."""
        credits, _ = opening_balance(text.pop("credits", ""))
        entry = self.do("create_operator", handle=handle, sheet=sheet, credits=credits)
        rows = OperatorRow.objects.filter(began=entry)
        with games.revising(self.campaign.pk):
            rows.update(player=self._players.pop(0) if self._players else None, **text)
        return str(rows.get().pk)

    @property
    def state(self) -> State:
        self.campaign.game.refresh_from_db()
        return games.state_of(self.campaign.game)

    def page(self, title: str) -> str:
        return str(Page.objects.get(game=self.campaign.pk, title=title).pk)

    def npc_on(self, square: str) -> str:
        state = self.state
        return occupants(state, state.first_scene)[Square.named(square)].id


@transaction.atomic
def plain(control: User, players: Sequence[User]) -> Campaign:
    stage = _Stage("Plain demo", control, players)
    for handle, _, _ in demo_cast.SQUAD:
        stage.recruit(handle, demo_cast.PLAIN)
    stage.do("start_mission", name="Proving Ground")
    return stage.campaign


@transaction.atomic
def story(control: User, players: Sequence[User]) -> Campaign:
    """The starter Mission, one round into a fight. The dice are given, so it always opens alike."""
    stage = _Stage("Demo: The Night Shift", control, players)
    squad = [stage.recruit(handle, sheet, **text) for handle, sheet, text in demo_cast.SQUAD]
    for operator, item in zip(squad, demo_cast.ITEMS, strict=False):
        stage.do("equip", operator=operator, item=item)
    for operator in squad:
        stage.do("set_standing_orders", operator=operator, turn="attack")
    stage.do("change_settings", set={"priced_projects": True, "loadouts": True})
    stage.do("grant_item", to=squad[0], item="Trauma patch", quantity=2)
    added = importing.add_the_starter(Viewer(Game.objects.get(pk=stage.campaign.pk), stage.seat))
    plan = Plan.objects.get(pk=added.plan)
    booth, dock, _ = plan.scenes.all()
    _meet_the_client(stage, plan, booth, squad)
    _break_in(stage, dock, squad)
    return stage.campaign


def _meet_the_client(stage: _Stage, plan: Plan, booth: PlannedScene, squad: list[str]) -> None:
    kit, _, juno, _ = squad
    for title in ("Sable", "Pell", "Halden Cryogenics", "Cold Room"):
        stage.do("reveal_page", page=stage.page(title))
    says = f"{plan.brief}\n\n{booth.opening}"
    entry = stage.do("start_mission", name=plan.name, scene_name=booth.name, says=says)
    Plan.objects.filter(pk=plan.pk).update(mission=MissionRow.objects.get(began=entry))
    played_scenes.begin(booth, entry, stage.seat)
    stage.do("post", speaker=kit, text="Kit takes the seat that faces the door. “Who is in 114?”")
    stage.do("post", speaker=stage.page("Sable"), text="“That is a question. Bring it back cold.”")
    reason = "Juno was seen casing the dock"
    stage.do("change_standing", page=stage.page("Halden Cryogenics"), by=-1, reason=reason)
    leads = "- Why does [[Sable]] want just this one?\n- What is [[Pell]] afraid of?"
    notebook = writing.new_page(stage.campaign.pk, "Leads", "note", in_notebook=True)
    writing.create(notebook, stage.seat, leads)
    stage.do(
        "post", speaker=juno, text="“Give me the van and an hour, and I will have the cameras.”"
    )


def _break_in(stage: _Stage, dock: PlannedScene, squad: list[str]) -> None:
    kit, mox, juno, tallow = squad
    entry = stage.do("end_scene", next_name=dock.name, says=dock.opening)
    played_scenes.begin(dock, entry, stage.seat)
    stage.do("show_map", prepared=str(dock.encounter))
    guard, enforcer, drone = map(stage.npc_on, ("N3", "O12", "R3"))
    stage.do("post", speaker=juno, text="“Cameras are looping. We have nine minutes, maybe eight.”")
    stage.do("skill_check", operator=juno, skill="hacking", difficulty=14, faces=[6, 5, 2])
    stage.do("adjust", operator=mox, set={"conviction": 2})
    stage.do("set_door", door=stage.state.all(SceneMap)[0].fittings.doors[0].id, open=True)
    for figure, square in (
        *((kit, "J6"), (mox, "K8"), (juno, "H3"), (tallow, "G6")),
        *((enforcer, "O7"), (drone, "P3")),
    ):
        stage.do("place", combatant=figure, to=square)
    for npc in (guard, enforcer, drone):
        stage.do("set_awareness", npc=npc, unaware=False)
    stage.do("tick_clock", clock=stage.state.all(Clock)[0].id)
    stage.do("post", text="The shutter shrieks all the way up. The night shift turns to look.")
    stage.do("start_encounter", npcs=[enforcer, drone, guard], faces=[8, 3, 6, 4, 10, 7, 1])
    stage.do(
        "attack", attacker=enforcer, target=mox, weapon="light_pistol", faces=[9, 7, 7, 4, 4, 2, 6]
    )
    stage.do("answer", prompt=stage.state.all(Prompt)[0].id, choice="roll", faces=[2, 5])
    stage.do("end_turn", combatant=enforcer)
