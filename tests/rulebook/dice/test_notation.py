from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook.dice.notation.faults import MOST_DICE, NotationRefusal
from rulebook.dice.notation.parser import parse
from rulebook.dice.notation.roller import roll
from rulebook.dice.source import Dice
from rulebook.refusal import Refusal
from tests.rulebook.scenario import NoChance


def rolled(text, *faces):
    dice = Dice(NoChance(), faces)
    result = roll(parse(text), dice)
    dice.put_away()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("2D6 + 3", [4, 5], 12),
        ("d20", [17], 17),
        ("1D10−3", [7], 4),
        ("1d10 – 3", [7], 4),
        ("1d6×2", [3], 6),
        ("1d6÷2", [5], 2),
        ("２ｄ６＋１", [1, 2], 4),
        ("\u00a01d6\u00a0+\t1\u200b", [1], 2),
        ("(1d4+1)*2", [3], 8),
        ("1+2*1d4", [3], 7),
        ("10-1d4-1", [3], 6),
        ("7/2", [], 3),
        ("-7/2", [], -4),
        ("1-7/2", [], -2),
        ("12/2/3", [], 2),
        ("6/1d3", [2], 3),
        ("-1d4", [3], -3),
        ("1d20+-2", [9], 7),
        ("4d6kh3", [1, 4, 5, 6], 15),
        ("4d6 KH3", [1, 4, 5, 6], 15),
        ("4d6dl1", [1, 4, 5, 6], 15),
        ("4d6dh", [1, 4, 5, 6], 10),
        ("2d20kl", [18, 6], 6),
        ("2d20kh1+5", [18, 6], 23),
        ("1d6!", [6, 6, 2], 14),
        ("2d6 ! + 1", [6, 1, 3], 11),
        ("2d6!+1", [6, 1, 3], 11),
        ("1d6ro1", [1, 1], 1),
        ("1d6rr1", [1, 1, 4], 4),
        ("2d6ro<=2", [2, 1, 3], 4),
        ("1d6rr>=5", [6, 5, 4], 4),
        ("3d6ro1kh2", [1, 5, 2, 3], 8),
        ("d%", [100], 100),
        ("1d20+1d4 adv", [10, 4, 12, 1], 14),
        ("1d20+5 with Advantage", [3, 9], 14),
        ("1d20adv", [3, 9], 9),
        ("2d10+1 dis", [9, 9, 2, 3], 6),
        ("1d20 disadvantage", [9, 2], 2),
        ("1d20 adv3", [4, 19, 7], 19),
        ("1d20 adv dis", [4], 4),
        ("1d20+boon(6)", [10, 12, 3], 25),
        ("1d20+boon(2)+bane(1)+boost(2)", [10, 3], 17),
        ("1d20 + Banes( 2 ) + bother", [10, 3], 5),
        ("boon(1)-1d6", [6, 4], -2),
        ("1d20+wild(d6)", [10, 6, 2], 18),
        ("1d20+wild(4)+boon[cover]", [10, 3, 4, 1], 18),
        ("2d6[shock]+1", [3, 3], 7),
        ("/roll 1d6", [2], 2),
        ("(" * 20 + "1" + ")" * 20, [], 1),
        ("1000d1000", [1] * 1000, 1000),
        ("1+" * 249 + "11", [], 260),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_understood_is_right(text, faces, total):
    assert rolled(text, *faces).total == total


@pytest.mark.parametrize(
    ("text", "expression", "label"),
    [
        ("/r 1d10+4 dodge", "1d10+4", "dodge"),
        ("2d10 klaxon check", "2d10", "klaxon check"),
        ("1d10+4 2nd shot", "1d10+4", "2nd shot"),
        ("1d8 # 2d6 next time", "1d8", "2d6 next time"),
        ("1d8#adv", "1d8", "adv"),
        ("1d20 disarm", "1d20", "disarm"),
        ("1d20 advance", "1d20", "advance"),
        ("1d20 adv dodge", "1d20 adv", "dodge"),
        ("1d20 roll to hit", "1d20", "roll to hit"),
        ("1d20 keep watch", "1d20", "keep watch"),
        ("1d20 wild swing", "1d20", "wild swing"),
        ("1d20 x-ray", "1d20", "x-ray"),
        ("3d6 AK-47 at room 101", "3d6", "AK-47 at room 101"),
        ("1d20+4 M4 carbine", "1d20+4", "M4 carbine"),
        ("4d6 C4", "4d6", "C4"),
        ("3d6 MP5", "3d6", "MP5"),
        ("4d6 # e", "4d6", "e"),
        ("1d20 e-war", "1d20", "e-war"),
        ("1d20 R arm", "1d20", "R arm"),
        ("2d6! Fire damage", "2d6!", "Fire damage"),
        ("2d6 ! # Fire", "2d6 !", "Fire"),
        ("2d6[hot !] fire !", "2d6[hot !]", "fire !"),
        ("1d20 (stealth)", "1d20", "(stealth)"),
        ("1d6 Zoë’s 影 — ×", "1d6", "Zoë’s 影 — ×"),
    ],
)
def test_words_after_the_roll_are_its_label(text, expression, label):
    assert (parse(text).text, parse(text).label) == (expression, label)


@pytest.mark.parametrize(
    ("text", "at", "advice"),
    [
        ("4d6k3", 3, "kh3"),
        ("4d6 k3", 4, "kh3"),
        ("(4d6k3)", 4, "kh3"),
        ("4d6d1", 3, "dl1"),
        ("2d10x10", 4, r"! to explode, or \*10"),
        ("2d6 x 2", 4, r"\*2"),
        ("2d6r1", 3, "ro1 or rr1"),
        ("2d6ro<2", 3, "<="),
        ("1d20 1d4", 5, r"1d20\+1d4"),
        ("1d20 d4", 5, r"1d20\+1d4"),
        ("1d20 and 1d4 fire", 9, r"1d20\+1d4"),
        ("2 d6", 2, "2d6"),
        ("1d20 5", 5, "a number needs"),
        ("1d20 attack +5", 12, r"1d20\+5 attack"),
        ("1d20 attack adv", 12, "straight after the sum"),
        ("1d20 adv +5", 9, r"1d20\+5 adv"),
        ("1d20 Advantage-3", 5, "adv3"),
        ("1d20+5 [adv]", 7, "straight after the sum"),
        ("1d20 disadvantaged", 5, "straight after the sum"),
        ("1d20 with a boon", 10, r"boon\(1\)"),
        ("1d20 twice", 5, "adv to roll twice"),
        ("2d6 fire + 1d4 cold", 9, "square brackets"),
        ("1d20 adv5", 5, "2 to 4"),
        ("1d20 plus 5", 5, r"1d20\+5"),
        ("4d6 drop lowest", 4, "dl1"),
        ("1d6 exploding", 4, "1d6!"),
        ("4d6 ie6", 4, "4d6!"),
        ("4d6 ie", 4, "4d6!"),
        ("4d6 e", 4, "4d6!"),
        ("4d6 E fire damage", 4, "4d6!"),
        ("4d6 xo6", 4, "4d6!"),
        ("4d6 ir1", 4, "ro to reroll"),
        ("4d6 r", 4, "ro to reroll"),
        ("6d10 t7f1", 5, "not understood"),
        ("6d10 t8ie10 soak", 5, "not understood"),
        ("4d6 mi2ma5", 4, "not understood"),
        ("4d6 ph1", 4, "not understood"),
        ("4d6 k3e6", 4, "not understood"),
        ("2d6 ! Fire damage", 4, "2d6! to explode, or put #"),
        ("2d6 ! -2 for cover", 4, "2d6! to explode, or put #"),
        ("2d6 ! advantage", 4, "2d6! to explode, or put #"),
        ("2d6+3 ! Fire damage", 6, "# before a label"),
        ("1d6!!", 4, "one !"),
        ("4d6!kh3", 4, "one of the two"),
        ("4d6kh3kl1", 6, "one keep"),
        ("4d6kh5", 3, "1 to 4 can be kept"),
        ("5d10>7", 4, "counts no successes"),
        ("1d6*1.5", 5, "whole numbers"),
        ("2(1d6)", 1, r"write \*"),
        ("1d20 boon(2)", 5, r"add it with \+"),
        ("1d20-boon(2)", 5, "only be added"),
        ("2*(1d20+boon(2))", 8, "only be added"),
        ("1d20+wild", 5, r"wild\(d6\)"),
        ("1d20+dex", 5, "a number or dice"),
        ("1d20+", 5, "a number or dice"),
        ("1d20dodge", 4, "sides|label"),
        ("4dF", 1, "number of sides"),
        ("3#1d20", 1, "cannot be repeated"),
        ("(1d6", 4, "still open"),
        ("1d6)", 3, "never opened"),
        ("attack 1d20", 0, "start with the dice"),
        ("", 0, "start with the dice"),
        ("1d0", 0, "no such die"),
        ("0d6", 0, "at least one"),
        ("1d1!", 0, "never stop"),
        ("1d6rr<=6", 3, "never stop"),
        ("1d6ro7", 3, "has no 7"),
        ("1d6/0", 3, "is a division by zero"),
        ("6/(1d4-1)", 1, "could be a division by zero"),
        ("5000d6", 0, "1,000 dice"),
        ("600d6+600d6", 0, "1,000 dice"),
        ("300d6 adv4", 0, "1,000 dice"),
        ("900d2!", 0, "1,000 dice"),
        ("1d1001", 0, "1,000 sides"),
        ("999999*999999*999999", 13, "limit"),
        ("(" * 21 + "1" + ")" * 21, 20, "20 levels"),
    ],
)
def test_the_rest_is_refused_before_any_die_at_its_place_with_a_suggestion(text, at, advice):
    with pytest.raises(NotationRefusal, match=advice) as refused:
        parse(text)
    assert refused.value.at == at


def test_more_than_500_characters_are_refused():
    with pytest.raises(Refusal, match="500 characters"):
        parse("1d6 " + "x" * 497)


def test_explosions_stop_at_the_limit_of_dice():
    with pytest.raises(Refusal, match="1,000 dice"):
        rolled("1d6!", *[6] * (MOST_DICE + 1))


def test_a_result_keeps_its_dropped_dice_and_its_shape():
    attempt = rolled("(3d6ro1kh2+1)*2", 1, 5, 2, 3).attempt
    assert [(die.face, die.dropped) for die in attempt.dice] == [
        (1, True),
        (5, False),
        (2, True),
        (3, False),
    ]
    assert "".join(map(str, attempt.pieces)) == "(1523 + 1) × 2"


FRAGMENTS = [
    *"0126d%+-*/()[]!# kx<=",
    "20",
    "1d6",
    "kh",
    "dl",
    "ro",
    "rr",
    " adv",
    "boon",
    "wild(",
    "İ",
    "ſ",
]


@settings(max_examples=1500)
@given(st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)))
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        expression = parse(text)
        result = roll(expression, Dice(Random(0)))
    except Refusal as refusal:
        reason = refusal.message
        assert reason
    else:
        assert sum(len(each.dice) for each in result.attempts) <= MOST_DICE
        if not expression.edges.edges and expression.body:
            assert expression.body.low <= result.total <= expression.body.high
