import pytest

from rulebook.parsing import parse_command
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Role, Seat


def test_control_can_override_a_refusal_and_the_log_says_so(game):
    game.given("Kit", hp=0)
    with pytest.raises(Refusal) as refused:
        game.check("Kit", "speed", 10)
    assert refused.value.overridable
    game.check("Kit", "speed", 10, override=True)
    assert "Control overrides · Kit is Down" in game.read_by("Mox")


def test_a_player_cannot_override(game):
    with pytest.raises(NotYours, match="Only Control can override"):
        game.check("Kit", "speed", 10, override=True, by="Kit")


def test_players_type_in_dice_only_where_the_campaign_allows(game):
    with pytest.raises(NotYours, match="physical dice"):
        game.check("Kit", "speed", faces=[10], by="Kit")
    game.house(physical_dice=True)
    game.check("Kit", "speed", 10, faces=[10], by="Kit")
    assert "entered by hand" in game.read_by("Mox")


def test_a_player_turned_spectator_loses_their_operator(game):
    with pytest.raises(NotYours):
        game.check("Kit", "speed", by=Seat(Role.SPECTATOR, game["Kit"].player))


def test_a_house_rule_changes_play_and_shows_in_the_log(game):
    game.do("change_settings", set={"burn_bonus": 10})
    assert game.read_by("Kit") == "House rule: Burn bonus 5 → 10"
    game.check("Kit", "speed", 49, burn=1)
    assert game.event("check_rolled").outcome.passed


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ({"bleed": -1}, "bleed: .* 0"),
        ({"id": "x"}, "no setting 'id'"),
        ({"panic_triggers": "x"}, "'ask'"),
    ],
)
def test_a_bad_house_rule_is_refused(game, setting, reason):
    with pytest.raises(Refusal, match=reason):
        game.do("change_settings", set=setting)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([], 'JSON object with a "type"'),
        ({"type": "dance"}, "no command 'dance'.*new_day"),
        ({"type": "check", "operator": "x"}, "score: This is required"),
        ({"type": "check", "operator": "x", "score": "charm"}, "score: .*'fear_save'"),
        ({"type": "check", "operator": "x", "score": "speed", "brun": 1}, "brun: There is no such"),
        ({"type": "damage", "operator": "x", "amount": True}, "amount: Give a whole number"),
        ({"type": "damage", "operator": "x", "amount": -3}, "amount: .*1"),
        ({"type": "adjust", "operator": "x", "set": {"speed": 81}}, "set.speed: .*80"),
        ({"type": "post", "text": "  "}, "text: This cannot be blank"),
        ({"type": "post", "text": "a\x00"}, "NUL"),
        ({"type": "post", "text": "\ud800"}, "surrogate|unicode|escape"),
        ({"type": "post", "text": "x" * 50_001}, "50000"),
        ({"type": "start_downtime", "seconds": 10**30}, "seconds"),
    ],
)
def test_a_malformed_command_is_refused_by_field_and_cause(data, reason):
    with pytest.raises(Refusal, match=reason):
        parse_command(data)
