from datetime import timedelta

import pytest

from rulebook.pace.votes import Vote
from rulebook.pace.waits import waits
from rulebook.refusal import NotYours, Refusal


@pytest.fixture
def game(game):
    for handle in ("Juno", "Tallow"):
        game.add(handle)
    game.do("call_vote", by="Kit", question="Which way in?", options=["Roof", "Sewer", "Door"])
    return game


def vote(game, **choices):
    for handle, option in choices.items():
        game.do("cast_vote", by=handle, vote=game.state.all(Vote)[0].id, option=option)


def awaited(game):
    return [wait.operator for wait, _ in waits(game.state)]


def test_more_than_half_close_a_vote_and_half_do_not(game):
    vote(game, Kit="Roof", Mox="Roof", Juno="Door")
    assert awaited(game) == ["Tallow"]
    vote(game, Juno="Roof")
    assert "Decided: Roof · Which way in? (Roof 3, Sewer 0, Door 0)" in game.read_by("Tallow")
    assert (game.state.all(Vote), game.timers) == ([], [])


def test_those_who_are_away_are_not_counted_or_waited_for(game):
    vote(game, Kit="Roof", Mox="Roof")
    game.do("set_away", operator="Juno", until=str(game.now + timedelta(days=3)))
    assert "Decided: Roof" in game.read_by("Kit")


def test_at_the_deadline_the_most_votes_win(game):
    vote(game, Kit="Sewer")
    game.wait_it_out()
    assert "Decided: Sewer" in game.read_by("Mox")


def test_a_tie_goes_to_control(game):
    vote(game, Kit="Roof", Mox="Roof", Juno="Door", Tallow="Door")
    assert awaited(game) == [None]
    game.wait_it_out()
    assert list(game.questions[0].choices(game.state).values()) == ["Roof", "Door"]
    game.answer("break_tie", "2")
    assert "Decided: Door" in game.read_by("Kit")


def test_a_player_with_two_operators_has_one_vote(game):
    game.given("Tallow", player=game["Kit"].player)
    vote(game, Tallow="Roof")
    assert awaited(game) == ["Mox", "Juno"]


def test_only_those_in_the_scene_vote_or_call_one_there(game):
    scene = game["Kit"].scene
    game.do("start_scene", operators=["Juno"])
    with pytest.raises(NotYours):
        vote(game, Juno="Roof")
    with pytest.raises(NotYours):
        game.do("call_vote", by="Juno", scene=scene, question="Well?", options=["A", "B"])


def test_options_must_differ(game):
    with pytest.raises(Refusal, match="the same"):
        game.do("call_vote", question="Well?", options=["Yes", " yes "])


def test_a_vote_is_dropped_with_its_scene_and_can_be_held_between_missions(game):
    game.do("end_mission")
    assert "The vote is dropped: Which way in?" in game.read_by("Kit")
    game.fire_timer()
    game.do("call_vote", by="Kit", question="Next job?", options=["Bank", "Lab"])
    vote(game, Kit="Lab", Mox="Lab", Juno="Lab")
    assert "Decided: Lab" in game.read_by("Tallow")
