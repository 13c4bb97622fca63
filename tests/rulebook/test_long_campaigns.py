"""Long random campaigns, and what must hold after every command of them."""

import json
import re
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from campaigns.engine.projection.table import project
from rulebook.coherence import is_coherent
from rulebook.dice.source import Dice
from rulebook.events import Envelope, Event
from rulebook.figures import Figure, Npc, Operator
from rulebook.games import GAMES
from rulebook.nerve.traits import PANIC_ROWS, Ends
from rulebook.parsing import parse_command
from rulebook.refusal import NotYours, Refusal
from rulebook.resolution import resolve
from rulebook.seat import CLOCK, Role, Seat, reads
from rulebook.state import Prompt, Timer
from rulebook.table import Command, Occasion
from tests.campaigns.engine.moves import OFTEN, arrangements, moves
from tests.rulebook.scenario import CONTROL, NOW, Scenario

PLAYERS = [Seat(Role.PLAYER, 1), Seat(Role.PLAYER, 2)]
OWN_ROLL = {"attacked": "attack", "fired": "attack", "defended": "defense"}
OWN_ROLL |= {"skill_rolled": "roll", "deployed": "roll"}
SEEDS = st.integers(0, 2**32)
ENDED_BY = {"clear_mission": set(Ends) - {Ends.DOWNTIME}, "complete_downtime": {Ends.DOWNTIME}}


def meetings_offered(state):
    causes = {prompt.question.get("cause", "") for prompt in state.all(Prompt)}
    return {cause for cause in causes if cause.startswith("meeting ")}


class Campaign(RuleBasedStateMachine):
    game = "joined"

    @initialize(triggers=st.sampled_from(["ask", "auto"]), seed=SEEDS)
    def gather(self, triggers, seed):
        game = Scenario("Kit", "Mox", "Juno", "Tallow")
        game.house(panic_triggers=triggers)
        game.house(game=self.game, **GAMES[self.game].row)
        game.do("start_mission", name="First")
        self.state, self.now, self.ids = game.state, NOW, count(1000)
        self.chance, self.annihilated = Random(seed), set()

    def play(self, command, seat):
        before = self.state
        occasion = Occasion(seat, self.now, lambda: f"id-{next(self.ids)}")
        resolution = resolve(before, command, Dice(self.chance), occasion)
        self.state = resolution.state
        for player in PLAYERS:
            self.the_hidden_stay_hidden(before, resolution, player)
            self.numbers_and_private_rows_stay_secret(before, resolution, player)
        self.events_are_stored_as_facts(resolution)
        panics = [each.event for each in resolution.told if each.event.tag == "panic_checked"]
        for operator in self.state.all(Operator):
            if was := before.find(Operator, operator.id):
                assert [each.id for each in operator.record][: len(was.record)] == [
                    each.id for each in was.record
                ]
                ended = ENDED_BY.get(command.tag, set())
                if command.tag != "end_mission" and was.scene and was.scene != operator.scene:
                    ended = {Ends.SCENE}
                fresh = {each.row for each in panics if each.subject == operator.id}
                assert {
                    each.key for each in operator.effects if PANIC_ROWS[each.key].ends in ended
                } <= fresh
            if operator.has("annihilation"):
                self.annihilated.add(operator.id)

    def read_by(self, seat, resolution):
        keys = self.state.keys_of(seat)
        return [told.event for told in resolution.told if reads(keys, told.to, told.unless)]

    def the_hidden_stay_hidden(self, before, resolution, player):
        """Of an NPC that was not in sight before a command or after it, a player learns nothing."""
        told = [event.dump() for event in self.read_by(player, resolution)]
        heading = resolution.cover or (
            resolution.speaker,
            resolution.speaker_id,
            resolution.caption,
        )
        # Control may answer late, when what was met has hidden. So a meeting is judged as it is
        # offered, and not again.
        met = meetings_offered(before)
        newly_met = meetings_offered(self.state) - met
        read = repr((told, told and heading, project(self.state, player), newly_met))
        for meeting in met:
            read = read.replace(f"{meeting}'", "")
        was_seen = {npc.handle for npc in before.all(Npc) if not npc.hidden}
        in_sight = was_seen | {npc.handle for npc in self.state.all(Npc) if not npc.hidden}
        for npc in (*before.all(Npc), *self.state.all(Npc)):
            if npc.hidden and npc.handle not in in_sight:
                assert f"'{npc.id}'" not in read
                assert not re.search(rf"{npc.handle}(?! ?\d)", read)

    def numbers_and_private_rows_stay_secret(self, before, resolution, player):
        for event in self.read_by(player, resolution):
            figure = before.find(Figure, getattr(event, "subject", None))
            if isinstance(figure, Npc) and not figure.shown:
                assert event.tag != "hurt"
                assert getattr(event, "field", "") not in ("hp", "dr")
                own_roll = getattr(event, OWN_ROLL.get(event.tag, ""), None)
                assert own_roll is None or not (own_roll.attempt.dice or own_roll.modifiers)
            elif event.tag == "panic_checked" and event.row and PANIC_ROWS[event.row].private:
                assert figure.player == player.person

    def events_are_stored_as_facts(self, resolution):
        for event in (told.event for told in resolution.told):
            stored = json.loads(json.dumps(event.stored()))
            assert Event.load(stored).dump() == event.dump()
            if isinstance(event, Envelope):
                assert "facts" in stored
                assert stored.keys().isdisjoint({"text", "verdict", "changes"})

    def sender_of(self, command):
        """As often as not it is a player: usually the one whose Operator it concerns."""
        if self.chance.random() < 0.5:
            return CONTROL
        concerned = getattr(command, "actor", None)
        if prompt := self.state.find(Prompt, getattr(command, "prompt", None)):
            concerned = prompt.question["operator"]
        operator = self.state.find(Operator, concerned)
        if operator and operator.player and self.chance.random() < 0.9:
            return Seat(Role.PLAYER, operator.player)
        return self.chance.choice(PLAYERS)

    def send(self, command):
        """What a player may not send, Control does, so that the campaign still gets somewhere."""
        try:
            self.play(command, self.sender_of(command))
        except NotYours:
            self.play(command, CONTROL)

    @rule(commands=st.integers(1, 12))
    def people_play(self, commands):
        for _ in range(commands):
            made_up = moves(self.state, self.chance) | arrangements(
                self.state, self.chance, self.now
            )
            tag = self.chance.choice([*made_up, *OFTEN * 3, *["submit_orders", "resume"] * 8])
            fields = made_up[tag] | {"type": tag, "override": self.chance.random() < 0.1}
            with suppress(Refusal):
                self.send(parse_command(fields))
            self.all_is_well()
            self.fire_timers_due()

    def fire_timers_due(self):
        """A timer is never refused, or it would stall the game."""
        while due := [each for each in self.running_timers if each.due <= self.now]:
            self.play(Command.load(min(due, key=lambda each: each.due).command), CLOCK)

    @property
    def running_timers(self):
        return [each for each in self.state.all(Timer) if each.runs]

    @rule()
    def time_passes(self):
        self.now = min((each.due for each in self.running_timers), default=self.now)
        self.fire_timers_due()

    @invariant()
    def all_is_well(self):
        assert is_coherent(self.state)
        for operator in self.state.all(Operator):
            assert 0 <= operator.conviction <= operator.max_conviction
            held = [each.key for each in operator.distortions]
            assert len(held) == len(set(held))
            assert not (operator.dead and operator.effects)
            if operator.id in self.annihilated:
                assert (operator.dead, operator.presence) == (True, False)
            if operator.has("violent_frenzy"):
                assert operator.conscious
                assert all(each.progress < 6 for each in operator.effects)
        for prompt in self.state.all(Prompt):
            assert prompt.question["type"] != "long_chain"
        assert project(self.state, CONTROL).phase == self.state.phase


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(max_examples=40, stateful_step_count=50)


@pytest.mark.parametrize("game", ["chrome", "covenant", "cybercore"])
def test_so_it_is_in_each_game_alone(game):
    machine = type("Alone", (Campaign,), {"game": game})
    run_state_machine_as_test(machine, settings=settings(max_examples=15, stateful_step_count=50))


pytestmark = pytest.mark.long
