import pytest

from rulebook.economy.catalogue import wares_of
from rulebook.games import GAMES
from rulebook.refusal import Refusal
from rulebook.squad.ready_mades import READY_MADES

KIT = {"operator": "Kit"}


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("chrome", (True, "advantage", "d100", "chrome")),
        ("covenant", (False, False, "core", "covenant")),
        ("cybercore", (False, True, "d20", "tracker")),
    ],
)
def test_a_game_sets_its_row_and_in_a_mission_only_by_override(game, name, row):
    with pytest.raises(Refusal, match="between Missions"):
        game.do("change_settings", set={"game": name})
    game.do("change_settings", set={"game": name}, override=True)
    settings = game.state.settings
    assert (settings.nerve, settings.edge_dice, settings.skill_roll, settings.combat) == row


@pytest.mark.parametrize("wanted", [{"combat": "chrome"}, {"skill_roll": "d100"}])
def test_a_d100_needs_nerve(game, wanted):
    with pytest.raises(Refusal, match="needs nerve"):
        game.do("change_settings", set={"nerve": False, **wanted}, override=True)


@pytest.mark.parametrize(
    ("name", "tag", "fields"),
    [
        ("covenant", "stress", KIT | {"amount": 1}),
        ("covenant", "check", KIT | {"score": "speed"}),
        ("covenant", "panic_check", KIT),
        ("covenant", "request_roll", {"score": "fear_save"}),
        ("covenant", "adjust", KIT | {"set": {"conviction": 3}}),
        ("covenant", "skill_check", KIT | {"skill": "tech", "boons": 1}),
        ("covenant", "skill_check", KIT | {"skill": "tech", "advantage": 1}),
        ("covenant", "skill_check", KIT | {"skill": "tech", "kind": "social"}),
        ("chrome", "skill_check", KIT | {"skill": "tech"}),
        ("chrome", "check", KIT | {"score": "speed", "core": [4]}),
        ("chrome", "full_defense", {"combatant": "Kit"}),
        ("chrome", "helping_hand", KIT | {"helper": "Mox"}),
        ("cybercore", "attack", {"attacker": "Kit", "target": "Mox", "weapon": "smg"}),
        ("cybercore", "distort", KIT),
    ],
)
def test_what_is_off_is_refused_even_to_an_override(playing, name, tag, fields):
    with pytest.raises(Refusal, match="game has no"):
        playing(name).do(tag, **fields, override=True)


@pytest.mark.parametrize("name", ["chrome", "covenant", "cybercore"])
def test_switching_off_and_on_again_loses_nothing(game, name):
    game.distort("Kit", "dissonance")
    game.given("Kit", conviction=7, rank=4, luck=1, prophecy_dice=2, background_skills=("tech",))
    game.end_mission()
    before = game.state
    game.do("change_settings", set={"game": name})
    game.do("change_settings", set={"game": "joined"})
    assert game.state.entities == before.entities


def test_without_nerve_what_it_left_lies_still(game):
    game.distort("Kit", "dissonance")
    game.given("Kit", conviction=7)
    game.do("change_settings", set={"game": "covenant"}, override=True)
    game.do("damage", operator="Kit", amount=9)
    game.do("damage", operator="Mox", amount=99)
    assert (game.prompts, game["Mox"].presence) == ([], False)
    game.end_mission()
    game.do("start_downtime", seconds=60)
    game.do("complete_downtime")
    assert (game["Kit"].conviction, game.distortions("Kit")) == (7, ["dissonance"])


def test_without_nerve_rattled_is_a_bother(playing):
    game = playing("covenant")
    game.npc("Guard")
    game.do("start_encounter", 10, 5, 1)
    game.attack("Kit", "Guard", "smg", 1, 1, 9, 8, 6)
    assert (list(map(str, game["Kit"].next_roll)), game["Kit"].conviction) == (
        ["Bother from Rattled"],
        20,
    )


def test_without_nerve_a_rest_heals_a_d6_and_body(playing):
    game = playing("covenant")
    game.given("Kit", hp=5, body=9)
    game.do("open_rest")
    game.answer("rest", "hp", 4, by="Kit")
    assert game["Kit"].hp == 11


def test_without_edge_dice_a_background_gives_nothing_and_a_tool_two(playing):
    game = playing("covenant")
    game.given("Kit", background_skills=("tech",))
    game.do("grant_item", to="Kit", item="Lock kit")
    game.skill("Kit", 5, 4)
    assert game.event("skill_rolled").roll.total == 11


@pytest.mark.parametrize("name", GAMES)
def test_each_game_has_its_catalogue_and_its_operators(playing, name):
    game = playing(name, loadouts=True)
    settings = game.state.settings
    wares = wares_of(game.state, hidden_too=False)
    assert len(wares) > 40
    assert all(settings.summary_of(ware) for ware in wares)
    for one in READY_MADES:
        game.do("take_ready_made", key=one.key)
    game.play_out("random_operator")
    held = {
        thing.name
        for one in game.state.cast(game["Kit"].scene)
        for thing in (*one.goods, *one.items)
    }
    assert held <= {ware.name for ware in wares}


def test_in_cybercore_a_skill_rolls_a_d20(playing):
    game = playing("cybercore")
    game.skill("Kit", 15, difficulty=10)
    assert "Strong success" in game.read_by("Kit")


def test_the_tracker_keeps_the_order_of_controls_roll_and_counts_nothing(playing):
    game = playing("cybercore", initiative="1d20 + reflex")
    game.npc("Guard")
    game.do("set_field", operator="Mox", field="Reflex", value=5)
    game.fight_on("KM........G ...........", 12, 10, 13)
    assert game.order == ["Mox", "Guard", "Kit"]
    for square in ("K2", "A2", "J1"):
        game.move("Mox", square, by="Mox")
    game.do("damage", operator="Guard", amount=7)
    game.end_turn()
    with pytest.raises(Refusal, match="Guard’s turn"):
        game.move("Mox", "A2", by="Mox")
    game.end_turn()
    game.wait_it_out()
    assert (game.encounter.round, game.encounter.active, game["Guard"].hp) == (2, "Mox", 13)
