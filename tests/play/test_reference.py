import re

from rulebook.nerve.traits import DISTORTIONS, PANIC_ROWS
from tests.campaigns.engine.test_projection import who_sees
from tests.markup import parts_of


def test_the_reference_has_every_row_and_distortion_and_the_campaigns_own_values(cast):
    cast.control.do("change_settings", set={"burn_bonus": 7})
    page = cast.spectator.get("rules").text
    assert set(re.findall(r'class="item rule" id="(\w+)"', page)) >= {*PANIC_ROWS, *DISTORTIONS}
    assert "Each point adds 7" in page


def test_each_tag_links_to_its_rule(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=18)
    cast.control.do("distort", operator=cast.kit.operator, faces=[5])
    for page in (cast.mox.get("table"), cast.mox.get("sheet", cast.kit.operator)):
        links = parts_of(page, "a.tag, .moment a")
        assert {link["href"].partition("/rules/#")[2] for link in links} == {"grit", "dissonance"}


def test_every_term_that_a_page_links_opens_its_rule(cast):
    cast.fight()
    cast.control.do("take_cover", combatant=cast.kit.operator)
    cast.control.do("stress", operator=cast.kit.operator, amount=15)
    cast.control.do("set_stacks", operator=cast.kit.operator, condition="Burning", count=1)
    links = {link["hx-get"] for link in parts_of(cast.kit.get("table"), "[hx-get*='/rules/']")}
    assert len(links) > 8
    assert [link for link in links if cast.kit.browser.get(link).status_code != 200] == []


def test_a_hallucination_reads_exactly_like_narration(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=9)
    cast.control.post("post", text="Pangolin")
    cast.control.post("post", text="Pangolin", to=f"blur:{cast.kit.operator}")
    real, imagined = ({**each, "number": 0, "at": 0} for each in cast.kit.log()[-2:])
    assert real == imagined
    cards = re.findall(r"<article.*?</article>", cast.kit.get("table").text, re.S)[-2:]
    assert len({re.sub(r"\d+", "", card) for card in cards}) == 1
    assert cast.mox.get("table").text.count("Pangolin") == 1
    assert who_sees(cast, "Only Kit sees") == {"control"}


def test_a_private_compulsion_shows_to_its_player_alone(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=4)
    cast.fight()
    cast.control.do("add_npc", name="Stranger", stranger=True)
    assert who_sees(cast, "must attack") == who_sees(cast, "murderous_rage") == {"control", "kit"}


def test_the_dead_have_a_memorial_and_their_player_is_offered_a_new_operator(cast):
    for face in (5, 10):
        cast.control.do("distort", operator=cast.kit.operator, faces=[face])
    memorial = cast.spectator.get("memorial").text
    assert "Annihilated in Cold Storage, Scene 1." in memorial
    assert re.findall(r"◆ (\w+)", memorial) == ["Dissonance", "Annihilation"]
    assert ["Bring a new Operator" in one.get("table").text for one in (cast.kit, cast.mox)] == [
        True,
        False,
    ]


def test_the_card_that_takes_up_a_held_chain_says_which(cast):
    held = cast.control.do("distort", operator=cast.kit.operator, faces=[1])
    cast.kit.do("answer", prompt=cast.kit.table()["prompts"][0]["id"], choice="fear_save")
    assert cast.mox.log()[-1]["continues"] == held.number
    assert f"continues #{held.number}" in cast.mox.get("table").text
