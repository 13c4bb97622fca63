"""Demo campaigns. They are played through `execute()` like any other."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from accounts.models import User
from campaigns import membership
from campaigns.engine import games
from campaigns.engine.commands import execute
from campaigns.engine.models import Entry
from campaigns.engine.projection.faces import Kind, seed_for
from campaigns.models import Campaign
from combat.models import NpcRow, PreparedRow
from operators.models import OperatorRow
from play import demo_cast, demo_world
from rulebook.economy.amounts import opening_balance
from rulebook.parsing import parse_command
from rulebook.seat import Role, Seat
from rulebook.state import Prompt
from rulebook.tagged import Json
from world import writing


class _Stage:
    def __init__(self, name: str, control: User, players: Sequence[User]) -> None:
        self.campaign = membership.found(name, control)
        self._seat = Seat(Role.CONTROL, control.pk)
        self._players = list(players)
        for player in players:
            membership.admit(self.campaign, player, Role.PLAYER)

    def do(self, tag: str, **fields: Any) -> Entry:
        return execute(self.campaign.pk, self._seat, parse_command({"type": tag, **fields}))

    def recruit(self, handle: str, sheet: Json, **text: str) -> str:
        """An Operator for the next player, or for Control to play if there is none."""
        credits, _ = opening_balance(text.pop("credits", ""))
        entry = self.do("create_operator", handle=handle, sheet=sheet, credits=credits)
        rows = OperatorRow.objects.filter(began=entry)
        with games.revising(self.campaign.pk):
            rows.update(player=self._players.pop(0) if self._players else None, **text)
        return str(rows.get().pk)

    def page(self, title: str, kind: str, text: str, secret: str = "", **more: Any) -> str:
        page = writing.new_page(self.campaign.pk, title, kind, **more)
        return str(writing.create(page, self._seat, text, secret).pk)

    def npc(self, **fields: Any) -> str:
        return str(NpcRow.objects.filter(began=self.do("add_npc", **fields))[0].pk)


@transaction.atomic
def plain(control: User, players: Sequence[User]) -> Campaign:
    stage = _Stage("Plain demo", control, players)
    for handle, _, _ in demo_cast.SQUAD:
        stage.recruit(handle, demo_cast.PLAIN)
    stage.do("start_mission", name="Proving Ground")
    return stage.campaign


@transaction.atomic
def story(control: User, players: Sequence[User]) -> Campaign:
    """A squad one round into a fight. The dice are given, so that it always opens the same way."""
    stage = _Stage("Demo: The Night Shift", control, players)
    kit, mox, juno, _ = (
        stage.recruit(handle, sheet, **text) for handle, sheet, text in demo_cast.SQUAD
    )
    for operator, item in zip((kit, mox, juno), demo_cast.ITEMS, strict=True):
        stage.do("equip", operator=operator, item=item)
    stage.do("change_settings", set={"priced_projects": True, "loadouts": True})
    stage.do("grant_item", to=kit, item="Trauma patch", quantity=2)
    sable, halden, *_ = (stage.page(**page) for page in demo_world.PAGES)
    stage.do("reveal_page", page=sable)
    stage.do("reveal_page", page=halden)
    stage.do("post", speaker=sable, text="“Drawer 114 at [[Halden]]. Bring it back cold.”")
    stage.do("change_standing", page=halden, by=-1, reason="Juno was seen casing the dock")
    stage.do("start_mission", name="Cold Storage", scene_name="Loading Dock")
    stage.do(
        "post",
        text="[[Halden Cryogenics]] keeps its debtors on ice until the interest is paid. "
        "[[Sable|Your client]] wants one of them back, no questions. At ten past three the dock "
        "is empty, and the frost on the inside of the shutter has handprints in it.",
    )
    stage.do("post", speaker=juno, text="“Cameras are looping. We have nine minutes, maybe eight.”")
    stage.do("skill_check", operator=juno, skill="hacking", difficulty=14, faces=[6, 5, 2])
    stage.do("adjust", operator=mox, set={"conviction": 2})
    stage.do("post", text="The shutter stops halfway. What ducks under it was a guard once.")
    enforcer = stage.npc(**demo_cast.ENFORCER)
    drone = stage.npc(**demo_cast.DRONE)
    stage.do("set_face", figure=drone, seed=seed_for(Kind.MACHINE, features=4, color=9))
    stage.do("prepare_encounter", name="Loading Dock", map=demo_cast.DOCK)
    dock = PreparedRow.objects.get(game=stage.campaign.game).pk
    stage.do("prepare_npc", prepared=str(dock), template="marksman", square="O1", hidden=True)
    places = {kit: "D6", mox: "G7", juno: "E3", enforcer: "L5", drone: "N6"}
    stage.do("start_encounter", prepared=str(dock), places=places, faces=[8, 3, 6, 4, 10, 7, 1])
    stage.do(
        "attack", attacker=enforcer, target=mox, weapon="light_pistol", faces=[9, 7, 7, 4, 4, 2, 6]
    )
    stage.do("answer", prompt=_first_prompt(stage.campaign), choice="roll", faces=[2, 5])
    stage.do("end_turn", combatant=enforcer)
    return stage.campaign


def _first_prompt(campaign: Campaign) -> str:
    campaign.game.refresh_from_db()
    return games.state_of(campaign.game).all(Prompt)[0].id
