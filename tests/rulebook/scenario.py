"""Rules tests read like the table: who, which dice, what follows. An id here is a handle."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from random import Random

from rulebook.board.encounter import Encounter
from rulebook.dice.source import Dice
from rulebook.economy.holders import credits_of, goods_of
from rulebook.figures import Figure, Npc, Operator
from rulebook.maps.grid import Square
from rulebook.nerve.scores import in_play
from rulebook.nerve.traits import DISTORTIONS, PANIC_ROWS
from rulebook.odds.forecasts import forecast
from rulebook.parsing import parse_command
from rulebook.resolution import resolve
from rulebook.seat import CLOCK, Role, Seat
from rulebook.sheet.terms import Score
from rulebook.sheet.weapons import WEAPONS
from rulebook.state import Prompt, State, Timer
from rulebook.table import Command, Occasion, Question

CONTROL = Seat(Role.CONTROL, 100)
NOW = datetime(2030, 1, 1, tzinfo=UTC)


class NoChance(Random):
    def randrange(self, sides):
        raise AssertionError(f"A d{sides} was rolled that the test did not list")


def plain(handle, number):
    return Operator(
        id=handle,
        handle=handle,
        number=number,
        player=number,
        **dict.fromkeys(("strength", "speed", "intellect", "combat"), 40),
        **dict.fromkeys(("sanity_save", "fear_save", "body_save"), 30),
        prime_save=Score.FEAR_SAVE,
        hp=20,
        max_hp=20,
        weapons=tuple(WEAPONS),
    )


class Scenario:
    def __init__(self, *handles):
        self.state = State.of(*(plain(handle, n) for n, handle in enumerate(handles, 1)))
        self.told, self.final, self.now = (), "", NOW
        self._ids = count(1)

    def __getitem__(self, handle):
        return self.state.get(Figure, handle)

    def given(self, key, **fields):
        self.state = self.state.including(replace(self.state.entities[key], **fields))

    def house(self, **settings):
        self.given("settings", **settings)

    def add(self, handle):
        operator = plain(handle, self.state.next_number(Operator))
        self.state = self.state.including(replace(operator, scene=self.state.first_scene))

    def npc(self, handle, **fields):
        fields = {"hp": 20, "max_hp": 20, "weapons": tuple(WEAPONS), **fields}
        number, scene = self.state.next_number(Npc), self.state.first_scene
        npc = Npc(id=handle, handle=handle, number=number, scene=scene, **fields)
        self.state = self.state.including(npc)

    def seat(self, handle):
        return Seat(Role.PLAYER, self[handle].player)

    def do(self, tag, *dice, by=CONTROL, **fields):
        """Every die that is rolled must be listed, and every one listed must be rolled."""
        self._run(
            parse_command({"type": tag, **fields}, settings=self.state.settings),
            dice,
            self.seat(by) if isinstance(by, str) else by,
        )

    def play(self, command):
        """For a command that has a field `by` of its own."""
        self._run(command, (), CONTROL)

    def play_out(self, tag, by=CONTROL, seed=0, **fields):
        """For a test that does not turn on the dice. They fall the same way each time."""
        seat = self.seat(by) if isinstance(by, str) else by
        self._run(parse_command({"type": tag, **fields}), (), seat, Random(seed))

    def _run(self, command, dice, seat, chance=None):
        occasion = Occasion(seat, self.now, lambda: f"id-{next(self._ids)}")
        resolution = resolve(self.state, command, Dice(chance or NoChance(), dice), occasion)
        self.state, self.told = resolution.state, resolution.told
        self.final = resolution.final

    def check(self, handle, score, *dice, **fields):
        self.do("check", *dice, operator=handle, score=score, **fields)

    def skill(self, handle, *dice, skill="tech", **fields):
        self.do("skill_check", *dice, operator=handle, skill=skill, **fields)

    def odds(self, tag, by=CONTROL, **fields):
        seat = self.seat(by) if isinstance(by, str) else by
        return forecast(self.state, parse_command({"type": tag, **fields}), seat)

    def panic(self, handle, key, *dice):
        self.do("apply_panic", *dice, operator=handle, row=PANIC_ROWS[key].faces[0])

    def distort(self, handle, key, *dice):
        self.do("distort", DISTORTIONS[key].face, *dice, operator=handle)

    def attack(self, attacker, target, weapon, *dice, **fields):
        self.do("attack", *dice, attacker=attacker, target=target, weapon=weapon, **fields)

    def fight_on(self, drawing, *initiative, **fields):
        """In the drawing, a capital letter is whoever's handle starts with it."""
        rows = drawing.split()
        squares = {
            mark: str(Square(x, y)) for y, row in enumerate(rows) for x, mark in enumerate(row)
        }
        places = {each.id: squares[each.handle[0]] for each in self.state.all(Figure)}
        floor = [re.sub("[A-Z]", ".", row) for row in rows]
        self.do("start_encounter", *initiative, map=floor, places=places, **fields)

    @property
    def drawn(self):
        rows = [list(row) for row in self.encounter.grid.rows]
        for each in self.encounter.combatants:
            rows[each.square.y][each.square.x] = self[each.id].handle[0]
        return ["".join(row) for row in rows]

    def move(self, handle, to, **fields):
        self.do("move", combatant=handle, to=to, **fields)

    def end_turn(self, *dice):
        self.do("end_turn", *dice, combatant=self.encounter.active)

    def answer(self, kind, choice, *dice, by=CONTROL):
        prompt = next(each for each in self.state.all(Prompt) if each.question["type"] == kind)
        self.do("answer", *dice, by=by, prompt=prompt.id, choice=choice)

    def fire_timer(self, *dice):
        self._run(Command.load(min(self.timers, key=lambda each: each.due).command), dice, CLOCK)

    def wait_it_out(self, *dice):
        """Until the next timer that is running, which then fires."""
        timer = min((each for each in self.timers if each.runs), key=lambda each: each.due)
        self.now = max(self.now, timer.due)
        self._run(Command.load(timer.command), dice, CLOCK)

    def end_mission(self):
        self.do("end_mission")
        self.fire_timer()

    def score(self, handle, name):
        return in_play(self[handle], Score(name)).value

    def credits(self, holder):
        return credits_of(self.state, holder)

    def goods(self, holder):
        return {good.name: good.quantity for good in goods_of(self.state, holder)}

    def effects(self, handle):
        return [each.key for each in self[handle].effects]

    def distortions(self, handle):
        return [each.key for each in self[handle].distortions]

    def event(self, tag):
        return next(each.event for each in self.told if each.event.tag == tag)

    def read_by(self, handle):
        keys = self.state.keys_of(CONTROL if handle == "Control" else self.seat(handle))
        told = [each for each in self.told if each.to & keys and not each.unless & keys]
        return "\n".join(str(each.event.line()) for each in told)

    @property
    def questions(self):
        return [Question.load(each.question) for each in self.state.all(Prompt)]

    @property
    def prompts(self):
        return [(each.tag, each.operator) for each in self.questions]

    @property
    def timers(self):
        return self.state.all(Timer)

    @property
    def encounter(self):
        (encounter,) = self.state.all(Encounter)
        return encounter

    @property
    def order(self):
        return [each.id for each in self.encounter.order(self.state)]

    def place(self, handle):
        return self.encounter.combatant(handle)
