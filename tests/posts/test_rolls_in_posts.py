import re

import pytest

from campaigns.engine.models import Entry, Roll
from posts.models import EarlierText
from rulebook.refusal import Refusal


def shown(person):
    return re.findall(r'<div class="post">(.*?)</div>', person.get("table").text, re.S)[-1].strip()


def rolls(person):
    return [each["event"] for each in person.bot.get(person.url("api:rolls")).json()["rolls"]][::-1]


def test_a_roll_can_have_a_label_inside_and_other_brackets_stay_as_typed(cast):
    cast.control.do(
        "post", text="I fire [[2d6[shock]]] at the door marked [[RESTRICTED]].", faces=[3, 4]
    )
    assert [(each["label"], each["roll"]["attempts"][0]["total"]) for each in rolls(cast.kit)] == [
        ("shock", 7)
    ]
    assert (
        shown(cast.kit)
        == '<p>I fire <b title="2d6[shock]">7</b> at the door marked [[RESTRICTED]].</p>'
    )


def test_markdown_and_rolls_leave_each_other_alone(cast):
    cast.control.do(
        "post", text="Burst [[2*1d6*2]], then [[1d8*2]](aimed), *quietly*", faces=[3, 3]
    )
    assert re.sub(r' title="[^"]*"', "", shown(cast.kit)) == (
        "<p>Burst <b>12</b>, then <b>6</b>(aimed), <em>quietly</em></p>"
    )


@pytest.mark.parametrize(
    "text", ["`[[1d6]]`", "> [[1d6]]", "```\n[[1d6]]\n```", r"\[[1d6]]", "> - *[[1d6]]*"]
)
def test_rolls_in_code_and_quotes_are_not_rolled(cast, text):
    cast.kit.do("post", text=text)
    assert (Roll.objects.count(), "[[1d6]]" in shown(cast.mox)) == (0, True)


@pytest.mark.parametrize(
    "text",
    ["<img src=x onerror=x>", "[a](javascript:x)", "[[1d6 # <img src=x>]]", "![a](http://x)"],
)
def test_markup_cannot_bring_in_html_or_scripts(cast, text):
    cast.kit.do("post", text=text)
    assert not re.search(r'<img|href="javascript', re.sub(r'title="[^"]*"', "", shown(cast.mox)))


def test_one_roll_stays_the_same_through_preview_edit_and_delete(cast):
    assert "1d100" in cast.kit.post("preview", text="Luck: [[1d100]]").text
    assert Roll.objects.count() == 0
    number = cast.kit.do("post", text="Lcuk: [[1d100]]").number
    (roll,), first = rolls(cast.kit), shown(cast.kit)
    assert shown(cast.mox) == first
    cast.kit.post("edit_post", number, text="Luck: [[1d100]]")
    assert shown(cast.mox) == first.replace("Lcuk", "Luck")
    assert "Lcuk" in cast.kit.get("edit_post", number).text
    cast.kit.post("edit_post", number, deleting="on")
    assert ("Luck:" in cast.mox.everything(), EarlierText.objects.count()) == (False, 0)
    assert rolls(cast.mox) == [roll]


@pytest.mark.parametrize("text", ["No roll", "[[1d100]] [[1d100]]", "[[1d100+50]]", "`[[1d100]]`"])
def test_an_edit_cannot_touch_a_roll(cast, text):
    number = cast.kit.do("post", text="[[1d100]]").number
    response = cast.kit.post("edit_post", number, text=text)
    assert (response.status_code, f"{text}</textarea>" in response.text) == (422, True)


def test_a_post_with_a_roll_sent_twice_is_one_post_and_one_roll(cast):
    for _ in range(2):
        cast.kit.post("post", key="k", text="I shoot [[1d10+6]]")
    assert (Entry.objects.filter(command="post").count(), Roll.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[[1d6]] then [[4d6k3]]", r"In \[\[4d6k3\]\].*kh3"),
        ("/r 1d20+", "must come next"),
        ("I sneak\n/gmr 1d20 steal", "only as the first line"),
        ("/r 1d20\n/r 1d6", "only as the first line"),
        ("/gmrr 1d20", "no /gmrr"),
        ("[[1d6]]" * 51, "50 rolls"),
        ("[[600d6]] [[600d6]]", "1,000 dice"),
    ],
)
def test_a_bad_roll_refuses_the_whole_post(cast, text, reason):
    with pytest.raises(Refusal, match=reason):
        cast.kit.do("post", text=text)
    assert Roll.objects.count() == 0


def test_slash_r_rolls_for_all_and_can_have_words_below(cast):
    cast.control.do("post", text="/r 1d10+4 dodge\nI duck.", faces=[5])
    assert [each["line"] for each in cast.mox.log()[-1]["events"]] == [
        "I duck.",
        "9 · dodge · 1d10+4 · entered by hand",
    ]
