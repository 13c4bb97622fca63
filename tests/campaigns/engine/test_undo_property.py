from contextlib import suppress
from random import Random

import pytest
from django.utils import timezone

from campaigns.engine import playing, timers
from campaigns.engine.models import Entry, UndoRecord
from rulebook.coherence import is_coherent
from rulebook.refusal import Refusal
from rulebook.table import Command
from tests.campaigns.engine.moves import moves, play_any


@pytest.fixture
def chance(request, monkeypatch, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    chance = Random(request.param)
    monkeypatch.setattr(playing, "chance", chance)
    return chance


def take_back(cast):
    """A round or a turn that the clock played for want of anyone to ask is a step of its own."""
    while (last := UndoRecord.objects.latest("pk")).set_by_id is None and not last.entry.person_id:
        cast.control.do("undo")
    cast.control.do("undo")


def test_the_property_tests_know_every_game_command(cast):
    undoable = {tag for tag, command in Command.family.items() if command.undoable}
    assert set(moves(cast.state, Random(0))) == undoable - {"clear_mission", "finish_project"}


@pytest.mark.parametrize(
    ("chance", "game"),
    [*((seed, "joined") for seed in range(4)), (4, "chrome"), (5, "covenant"), (6, "cybercore")],
    indirect=["chance"],
)
@pytest.mark.long
def test_any_command_and_then_undo_gives_the_state_before(cast, chance, game):
    if game != "joined":
        cast.control.do("change_settings", set={"game": game}, override=True)
    for _ in range(70):
        before, shown = cast.state, cast.kit.table()
        tag, fields = play_any(cast, before, chance)
        assert is_coherent(cast.state), tag
        take_back(cast)
        assert cast.state == before, tag
        assert cast.kit.table() == shown, tag
        with suppress(Refusal):
            cast.control.do(tag, **fields)
        timers.sweep()


@pytest.mark.parametrize("chance", range(2), indirect=True)
def test_a_whole_evening_can_be_undone_step_by_step(cast, chance):
    history = []
    for _ in range(60):
        history.append(cast.state)
        play_any(cast, history[-1], chance)
    for before in reversed(history):
        take_back(cast)
        assert cast.state == before


@pytest.mark.parametrize("chance", range(2), indirect=True)
def test_undoing_out_of_order_never_breaks_a_page(cast, chance):
    undone = 0
    for _ in range(60):
        play_any(cast, cast.state, chance)
        recent = UndoRecord.objects.order_by("-pk").values_list("entry__number", flat=True)[1:6]
        with suppress(Refusal):
            cast.control.do("undo", entry=chance.choice(list(recent)))
            undone += 1
            assert cast.control.get("dashboard").status_code == 200
    assert undone > 5


@pytest.mark.parametrize("chance", range(3), indirect=True)
def test_undoing_an_old_card_with_what_builds_on_it_leaves_a_sound_game(cast, chance):
    undone = 0
    for _ in range(12):
        first = Entry.objects.latest("number").number + 1
        for _ in range(6):
            play_any(cast, cast.state, chance)
        number = chance.randint(first, first + 3)
        assert cast.control.get("do", "undo", entry=number).status_code == 200
        with suppress(Refusal):
            cast.control.do("undo", entry=number, with_later=10**6)
            undone += 1
        assert is_coherent(cast.state)
        assert cast.control.get("dashboard").status_code == 200
    assert undone > 5
