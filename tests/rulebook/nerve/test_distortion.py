import pytest

from rulebook.nerve.traits import DISTORTIONS
from rulebook.refusal import NotYours, Refusal
from rulebook.sheet.terms import Score


def test_every_face_of_the_d10_has_its_distortion():
    assert [each.key for each in sorted(DISTORTIONS.values(), key=lambda each: each.face)] == [
        *("insight", "corruption", "gremlins", "flashbacks", "dissonance"),
        *("nemesis", "subversion", "alteration", "prophecy", "annihilation"),
    ]


@pytest.mark.parametrize(
    ("key", "changed"),
    [
        ("prophecy", {"sanity_save": 15}),
        ("alteration", {"intellect": 35}),
        ("dissonance", {"speed": 30, "body_save": 20, "fear_save": 35, "sanity_save": 35}),
        ("corruption", {"body_save": 40}),
        ("subversion", {}),
        ("nemesis", {}),
        ("flashbacks", {}),
        ("insight", {}),
    ],
)
def test_fixed_changes_apply_at_once_and_never_touch_the_base(game, key, changed):
    bases = {score: game["Kit"].base(score) for score in Score}
    game.distort("Kit", key)
    assert {score: game.score("Kit", score) for score in Score} == bases | changed
    assert {score: game["Kit"].base(score) for score in Score} == bases


def test_gear_is_capped_at_eighty_before_a_distortion_takes_its_share(game):
    game.given("Kit", speed=78, sanity_save=10)
    legs = {"kind": "cybertech", "name": "Legs", "slot": "limbs", "score": "speed", "bonus": 10}
    game.do("equip", operator="Kit", item=legs)
    game.distort("Kit", "dissonance")
    game.distort("Kit", "prophecy")
    assert (game.score("Kit", "speed"), game.score("Kit", "sanity_save")) == (70, 0)


def test_the_record_keeps_where_why_and_every_die(game):
    game.distort("Kit", "dissonance")
    game.do("distort", 5, 5, 4, operator="Kit", cause="the vat")
    held = game["Kit"].record[-1]
    assert (held.key, held.faces, held.cause) == ("flashbacks", (5, 5, 4), "the vat")
    assert (held.mission, held.scene) == ("Cold Storage", "Scene 1")


def test_annihilation_leaves_no_effects_and_no_presence_and_shakes_the_squad(game):
    game.given("Kit", conviction=1)
    game.do("panic_check", 1, 10, operator="Kit")
    assert (game["Kit"].wound, game.effects("Kit"), game["Kit"].presence) == ("dead", [], False)
    assert game.prompts == [("panic_trigger", "Mox")]


@pytest.mark.parametrize(
    ("tag", "fields"),
    [
        ("heal", {"amount": 5}),
        ("adjust", {"set": {"hp": 5}}),
        ("annul_distortion", {"distortion": "annihilation", "reason": "pity"}),
    ],
)
def test_not_even_an_override_revives_the_annihilated(game, tag, fields):
    game.distort("Kit", "annihilation")
    with pytest.raises(Refusal, match="Nothing revives"):
        game.do(tag, operator="Kit", override=True, **fields)


def test_insight_waits_for_its_player_and_blocks_nothing(game):
    game.distort("Kit", "insight")
    game.check("Kit", "speed", 10)
    with pytest.raises(NotYours):
        game.answer("insight", "fear_save", by="Mox")
    with pytest.raises(Refusal, match="sanity_save, fear_save"):
        game.answer("insight", "body_save", by="Kit")
    game.answer("insight", "fear_save", by="Kit")
    assert (game.score("Kit", "fear_save"), game.score("Kit", "sanity_save")) == (35, 30)


def test_alteration_swaps_a_skill_at_the_same_rank(game):
    game.given("Kit", skills={"hacking": 3, "tech": 1})
    game.distort("Kit", "alteration")
    game.answer("alteration", "hacking", by="Kit")
    assert not {"hacking", "tech"} & game.questions[0].choices(game.state).keys()
    game.answer("alteration_skill", "melee", by="Kit")
    assert game["Kit"].skills == {"tech": 1, "melee": 3}


def test_a_nemesis_is_named_in_free_text(game):
    game.distort("Kit", "nemesis")
    game.answer("nemesis", "Halden’s collectors", by="Kit")
    assert game["Kit"].distortions[0].choice == "Halden’s collectors"


def test_flashbacks_turn_a_failed_fear_save_into_a_panic_check(game):
    game.distort("Kit", "flashbacks")
    game.given("Kit", conviction=7)
    game.check("Kit", "fear_save", 62, 7)
    assert game.effects("Kit") == ["crushing_doubt"]


def test_subversion_that_empties_conviction_forces_a_panic_check(game):
    game.distort("Kit", "subversion")
    game.given("Kit", conviction=2)
    game.check("Mox", "speed", 22, 8)
    assert (game["Kit"].conviction, game.event("panic_checked").row) == (0, "crash_and_burn")
    game.check("Mox", "speed", 22)
    game.check("Mox", "speed", 88)
    assert game["Kit"].conviction == 2


def test_corruption_makes_a_failed_body_save_hurt(game):
    game.distort("Kit", "corruption")
    game.check("Kit", "body_save", 40)
    assert game["Kit"].hp == 18


def test_gremlins_roll_when_gained_and_each_day_and_override_advantage(game):
    game.distort("Kit", "gremlins", 5)
    game.check("Kit", "speed", 10, 90, cybertech=True, advantage=3)
    assert game.event("check_rolled").roll.total == 90
    game.check("Kit", "speed", 10)
    game.do("new_day", 6)
    game.check("Kit", "speed", 90, 10, cybertech=True)
    assert game.event("check_rolled").roll.total == 10


def test_an_annulled_distortion_stays_on_the_record_and_does_nothing(game):
    game.distort("Kit", "dissonance")
    game.do("annul_distortion", operator="Kit", distortion="dissonance", reason="wrong Operator")
    assert game.score("Kit", "speed") == 40
    assert [held.annulled for held in game["Kit"].record] == ["wrong Operator"]
