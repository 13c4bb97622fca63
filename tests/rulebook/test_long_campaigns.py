"""Long random campaigns, and what must hold after every command of them."""

import re
from contextlib import suppress
from itertools import count
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from campaigns.engine.projection.table import project
from rulebook.coherence import is_coherent
from rulebook.dice.source import Dice
from rulebook.figures import Npc, Operator
from rulebook.nerve.traits import PANIC_ROWS, Ends
from rulebook.parsing import parse_command
from rulebook.refusal import Refusal
from rulebook.resolution import resolve
from rulebook.seat import CLOCK, Role, Seat
from rulebook.state import Prompt, Timer
from rulebook.table import Command, Occasion
from tests.campaigns.engine.moves import OFTEN, arrangements, moves
from tests.rulebook.scenario import CONTROL, NOW, Scenario

SEEDS = st.integers(0, 2**32)
ENDED_BY = {"clear_mission": set(Ends) - {Ends.DOWNTIME}, "complete_downtime": {Ends.DOWNTIME}}


class Campaign(RuleBasedStateMachine):
    @initialize(triggers=st.sampled_from(["ask", "auto"]), seed=SEEDS)
    def gather(self, triggers, seed):
        game = Scenario("Kit", "Mox", "Juno", "Tallow")
        game.house(panic_triggers=triggers)
        game.do("start_mission", name="First")
        self.state, self.now, self.ids = game.state, NOW, count(1000)
        self.chance, self.annihilated = Random(seed), set()

    def play(self, command, seat):
        before = self.state
        occasion = Occasion(seat, self.now, lambda: f"id-{next(self.ids)}")
        resolution = resolve(before, command, Dice(self.chance), occasion)
        self.state = resolution.state
        self.the_hidden_stay_hidden(before, resolution)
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

    def the_hidden_stay_hidden(self, before, resolution):
        """Of an NPC that was not in sight before a command or after it, a player learns nothing."""
        told = [each.event.dump() for each in resolution.told if each.to - {"control"}]
        heading = resolution.cover or (resolution.speaker, resolution.caption)
        read = repr((told, told and heading, project(self.state, Seat(Role.PLAYER, 1))))
        was_seen = {each.handle for each in before.all(Npc) if not each.hidden}
        in_sight = was_seen | {each.handle for each in self.state.all(Npc) if not each.hidden}
        for npc in (*before.all(Npc), *self.state.all(Npc)):
            if npc.hidden and npc.handle not in in_sight:
                assert f"'{npc.id}'" not in read
                assert not re.search(rf"{npc.handle}(?! ?\d)", read)

    @rule(commands=st.integers(1, 12))
    def people_play(self, commands):
        for _ in range(commands):
            made_up = moves(self.state, self.chance) | arrangements(
                self.state, self.chance, self.now
            )
            tag = self.chance.choice([*made_up, *OFTEN * 3, *["submit_orders", "resume"] * 8])
            fields = made_up[tag] | {"type": tag, "override": self.chance.random() < 0.1}
            with suppress(Refusal):
                self.play(parse_command(fields), CONTROL)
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
