import json

import pytest

from campaigns.engine import playing
from campaigns.engine.projection import rolls
from rulebook.refusal import Refusal
from tests.campaigns.engine.test_projection import who_sees

UNSEEDED = playing.chance  # Read before any fixture replaces it.


def numbers(reader, **query):
    page = reader.bot.get(reader.url("api:rolls"), query).json()["rolls"]
    return [(each["number"], "gap" if each["secret"] else each["person"]) for each in page]


@pytest.fixture
def four_rolls(cast):
    cast.kit.do("post", text="/r 1d6")
    cast.kit.do("post", text="/gmr 1d6 Pangolin")
    cast.control.do("post", text="/gmr 1d6 Axolotl")
    cast.mox.do("roll", expression="1d6")


def test_numbers_are_unbroken_and_a_secret_roll_is_only_a_gap(cast, four_rolls):
    assert numbers(cast.mox) == [(4, "moxs-player"), (3, "gap"), (2, "gap"), (1, "kits-player")]
    assert (who_sees(cast, "Pangolin"), who_sees(cast, "Axolotl")) == (
        {"kit", "control"},
        {"control"},
    )


def test_the_filter_does_not_say_whose_a_gap_is(cast, four_rolls):
    assert numbers(cast.mox, person="kits-player") == [(1, "kits-player")]
    assert numbers(cast.control, person="kits-player") == [(2, "kits-player"), (1, "kits-player")]
    assert "Roll 2" not in cast.mox.get("rolls", person="kits-player").text


def test_the_log_is_paged(cast, four_rolls, monkeypatch):
    monkeypatch.setattr(rolls, "PAGE", 3)
    assert "before=2" in cast.kit.get("rolls").text
    assert numbers(cast.kit, before=2) == [(1, "kits-player")]


def test_dice_come_from_the_operating_system():
    assert type(UNSEEDED).__name__ == "SystemRandom"


@pytest.fixture
def bluff(cast):
    """A sealed total of 217, which is a marker that nothing else on a page could be."""
    cast.control.do("change_settings", set={"physical_dice": True})
    fields = {
        "skill": "deception",
        "kind": "social",
        "difficulty": 205,
        "boosts": 99,
        "faces": [19],
    }
    cast.kit.do("skill_check", operator=cast.kit.operator, **fields)

    def answer(person, choice):
        return person.do("answer", prompt=person.table()["prompts"][0]["id"], choice=choice)

    return answer


def knows_the_roll(cast, person):
    text = person.everything()
    if person is cast.control:
        text += person.get("dashboard").text
    return any(
        form in text
        for form in ("Sealed: 217", "rolled 217", '"total": 217', '"face": 19', ">19</span>")
    )


def test_no_page_or_reply_gives_control_a_sealed_roll(cast, bluff):
    assert (knows_the_roll(cast, cast.kit), cast.control.table()["prompts"]) == (True, [])
    cast.control.post("edit_sheet", cast.kit.operator, "player", player=cast.control.user.pk)
    assert not knows_the_roll(cast, cast.control)
    bluff(cast.kit, 210)
    prompt = cast.control.table()["prompts"][0]["id"]
    reply = cast.control.send("answer", prompt=prompt, choice="accept").json()
    assert '"face"' not in json.dumps(reply)
    with pytest.raises(Refusal, match="sealed for good"):
        cast.control.do("undo")
    assert [knows_the_roll(cast, one) for one in (cast.control, cast.mox)] == [False, False]
    assert numbers(cast.control) == [(1, "gap")]


def test_undoing_a_bluff_does_not_open_it(cast, bluff):
    cast.control.do("undo")
    assert not knows_the_roll(cast, cast.control)


def test_a_called_roll_is_shown_under_its_own_number(cast, bluff):
    bluff(cast.kit, 210)
    bluff(cast.control, "call")
    assert (knows_the_roll(cast, cast.mox), numbers(cast.mox)) == (True, [(1, "kits-player")])


def test_a_hidden_difficulty_reaches_no_player(cast):
    asked = {"skill": "tech", "difficulty": 987, "hidden": True}
    cast.control.do("request_roll", operators=[cast.kit.operator], **asked)
    request = cast.kit.table()["prompts"][0]["id"]
    roll = {"operator": cast.kit.operator, "skill": "tech", "request": request}
    assert "TN 987" in cast.control.get("odds", "skill_check", **roll).text
    seen = [cast.kit.get(route, "skill_check", **roll) for route in ("do", "odds")]
    seen.append(
        cast.kit.bot.post(
            cast.kit.url("api:odds"), {"type": "skill_check", **roll}, "application/json"
        )
    )
    seen.append(cast.kit.post("do", "skill_check", **roll))
    assert [(each.status_code, " 987" in each.text) for each in seen] == [(200, False)] * 4
    assert who_sees(cast, " 987") == {"control"}


def test_a_roll_made_for_an_operator_names_them_and_the_check(cast):
    cast.control.do("request_roll", score="speed", roll_now=True, faces=[10, 10])
    page = cast.spectator.get("rolls").text
    assert ("Kit Speed Check" in page, "Mox Speed Check" in page) == (True, True)


def test_someone_who_has_left_can_still_be_chosen_in_the_filter(cast, four_rolls):
    cast.kit.post("leave")
    assert "<option>kits-player</option>" in cast.mox.get("rolls").text
