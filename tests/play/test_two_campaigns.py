"""Two campaigns that differ only in a secret look the same to a player.

The same evening is played twice, and rolled back in between. Numbers are skipped where the secret
took them, since gaps are allowed. Then all that Mox can fetch is compared, less new ids.
"""

import re
from random import Random

import pytest
from django.db import transaction

from campaigns.command_forms import FORMS
from campaigns.engine import games, playing
from campaigns.engine.live import cards
from rulebook.caches import MEGABYTE, BoundedCache

COUNTERS = ("entries", "rolls", "revision")


def a_hidden_npc(cast, secret):
    if secret:
        cast.control.do("add_npc", name="Guard", hidden=True, square="D2", faces=[1])
        lurker = cast.figure("Guard 2").id
        cast.control.do("damage", operator=lurker, amount=4)
        cast.control.do("skill_check", operator=lurker, skill="stealth")
        cast.control.do("place", combatant=lurker, to="B2")


def loot_and_a_hidden_ware(cast, secret):
    if secret:
        cast.control.do("edit_catalogue", items=[{"name": "Relic", "kind": "tool", "hidden": True}])
        cast.control.do("grant_item", to=cast.figure("Guard").id, item="Relic", credits=900)


def an_npcs_numbers(cast, secret):
    hp, dr, mind = (200, 3, 9) if secret else (300, 0, 2)
    cast.control.do("add_npc", name="Boss", hp=hp, dr=dr, mind=mind, faces=[1])
    cast.control.do("damage", operator=cast.figure("Boss").id, amount=1 + dr)


def an_npcs_stance(cast, secret):
    if secret:
        cast.control.do("set_stance", npc=cast.figure("Guard").id, stance="hold")


def a_private_panic(cast, secret):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=3 if secret else 9)


def a_whisper(cast, secret):
    if secret:
        cast.control.do("post", text="The vent, @Mox [[1d6]]", whisper=[cast.kit.operator])
        cast.kit.do("post", text="I pocket the chip.", to_control=True)


def a_hallucination(cast, secret):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=9)
    if secret:
        cast.control.do("post", text="Eyes.", whisper=[cast.kit.operator], hallucination=True)


def a_secret_roll(cast, secret):
    if secret:
        cast.control.do("roll", expression="3d6", visibility="secret")


def a_hidden_difficulty_and_stake(cast, secret):
    cast.control.do(
        "request_roll",
        operators=[cast.mox.operator],
        skill="tech",
        difficulty=20 if secret else 8,
        hidden=True,
        stake="The alarm" if secret else "A fall",
        stake_hidden=True,
    )


def a_sealed_roll(cast, secret):
    cast.kit.do(
        "skill_check",
        operator=cast.kit.operator,
        skill="tech",
        kind="social",
        faces=[19 if secret else 2],
    )


def a_scene_for_another_cast(cast, secret):
    cast.control.do(
        "start_scene",
        name="Vault" if secret else "Roof",
        operators=[cast.juno.operator],
        cast_only=True,
    )
    if secret:
        scene = cast.figure("Juno").scene
        cast.control.do("add_npc", name="Courier", scene=scene)
        cast.juno.do("post", text="Here is the deal.", speaker=cast.juno.operator)
        cast.juno.do("call_vote", question="Sell out?", options=["Yes", "No"])
        cast.control.do("add_clock", name="Deal", segments=4, lasts="scene", scene=scene)


def controls_preparations(cast, secret):
    if secret:
        cast.control.do("save_template", name="Wraith")
        cast.control.do("prepare_encounter", name="Ambush", map=["..", ".."])
        cast.control.do("change_heat", amount=3, reason="Cameras")


def standing_orders(cast, secret):
    if secret:
        cast.kit.do("set_standing_orders", operator=cast.kit.operator, turn="flee")


def a_secret_clock(cast, secret):
    if secret:
        cast.control.do("add_clock", name="Mole", segments=2, secret=True, lasts="mission")
        cast.control.do("tick_clock", clock=cast.control.table()["clocks"][0]["id"], by=2)


def what_drives_a_clock(cast, secret):
    workings = {"note": "Gas", "every_seconds": 900, "alarm": True} if secret else {}
    cast.control.do("add_clock", name="Doom", segments=6, **workings)


def a_hidden_page(cast, secret):
    cast.mox.do("post", text="Who is [[Sable]], or [[Vex]]?")
    cast.control.write("The Kestrels", "faction", "They fear [[Sable]].", revealed=True)
    if secret:
        sable = cast.control.write("Sable", text="Of [[The Kestrels]].", tags=["moles"])
        cast.control.api("patch", "page", sable, title="Vex")
        cast.control.do("bring_in", page=sable, hidden=True, faces=[1], square="D2")
        cast.control.do("reveal_page", page=sable, operators=[cast.kit.operator])
    cast.mox.write("Sable", "note", "Our guesses.")


def the_secrets_of_a_page(cast, secret):
    gang = cast.control.write("The Kestrels", "faction", revealed=True)
    sable = cast.control.write("Sable", revealed=True)
    if secret:
        kept = cast.control.api("post", "secrets", sable, text="She leads [[The Kestrels]].").json()
        told = {"secret": kept["secrets"][0]["id"], "operators": [cast.kit.operator]}
        cast.control.do("reveal_page", page=sable, **told)
        cast.control.do(
            "post", speaker=sable, text="Meet [[The Kestrels]].", whisper=[cast.kit.operator]
        )
        cast.control.do("change_standing", page=gang, by=-3, reason="They know", in_secret=True)
        cast.control.do("set_wounds", page=sable, dead=True)
        cast.kit.api("put", "note", gang, text="Ask [[Sable]].")


def the_name_behind_a_label(cast, secret):
    name = "Sable" if secret else "Vex"
    cast.control.write(name)
    cast.control.do("post", text=f"@Mox, [[{name}|a stranger]] watches.")
    cast.control.write("The Bar", "place", f"Run by [[{name}|someone]].", revealed=True)


SECRETS = [
    a_hidden_page,
    the_secrets_of_a_page,
    the_name_behind_a_label,
    a_secret_clock,
    what_drives_a_clock,
    a_hidden_npc,
    loot_and_a_hidden_ware,
    an_npcs_numbers,
    an_npcs_stance,
    a_private_panic,
    a_whisper,
    a_hallucination,
    a_secret_roll,
    a_hidden_difficulty_and_stake,
    a_sealed_roll,
    a_scene_for_another_cast,
    controls_preparations,
    standing_orders,
]


def without_ids_or_gaps(text):
    text = re.sub(r"[0-9a-f]{8}-[0-9a-f-]{27}|\b[0-9a-f]{12,64}\b|\b[A-Za-z0-9]{64}\b", "ID", text)
    text = re.sub(r'\{"number": \d+, "secret": true\}(, )?', "", text)
    text = re.sub(r"(?m)^\d+,[^\n]*\bsecret\b[^\n]*\n", "", text)
    rolls = re.split(r"(?=<article)|(?<=</article>)", text)
    return (
        "".join(part for part in rolls if ">secret</span>" not in part).replace(", ]", "]").split()
    )


def what_mox_sees(cast):
    mox, seen = cast.mox, cast.mox.fetch_all()
    fields = dict.fromkeys(("operator", "combatant", "attacker", "helper", "giver"), mox.operator)
    for tag, form in FORMS.items():
        if form.for_players:
            seen[tag] = mox.get("do", tag, **fields).text
    seen["palette"] = mox.get("palette").text
    seen["figure"] = mox.get("figure", mox.operator).text
    for square in ("B2", "C2", "D2"):
        seen[square] = mox.get("aim", mox.operator, square=square).text
    return {
        re.sub("[0-9a-f-]{36}", "ID", url): without_ids_or_gaps(text) for url, text in seen.items()
    }


def evening(cast, monkeypatch, keep_secret, secret, counters):
    """Returns what Mox sees at three moments, and the counters just after the secret."""
    monkeypatch.setattr(cards, "_cards", BoundedCache(MEGABYTE))
    keep_secret(cast, secret)
    with games.revising(cast.campaign.pk) as game:
        for name, value in counters.items():
            assert getattr(game, name) <= value
            setattr(game, name, value)
        counters = {name: getattr(game, name) for name in COUNTERS}
    sights = [what_mox_sees(cast)]
    monkeypatch.setattr(playing, "chance", Random(1))
    mox, guard = cast.mox.operator, cast.figure("Guard").id
    cast.mox.do("attack", attacker=mox, target=guard, weapon="light_pistol")
    cast.mox.do("end_turn", combatant=mox)
    sights.append(what_mox_sees(cast))
    cast.control.do("end_mission")
    cast.control.do("post", text="Good night.")
    return [*sights, what_mox_sees(cast)], counters


def sources_that_differ(cast, monkeypatch, keep_secret):
    cast.juno = cast.seat("Juno")
    cast.control.do("change_settings", set={"physical_dice": True})
    cast.control.do("add_npc", name="Guard", hp=90)
    fighters = {cast.kit.operator: "A1", cast.mox.operator: "A3", cast.figure("Guard").id: "F3"}
    cast.control.do(
        "start_encounter",
        operators=[cast.kit.operator, cast.mox.operator],
        map=["......"] * 4,
        places=fighters,
        faces=[6, 9, 3],
    )
    for writer in (cast.control, cast.kit):
        writer.table()
    cast.mox.fetch_all()  # Signs in, and notes the visit, outside what is rolled back.

    with transaction.atomic():
        with_it, counters = evening(cast, monkeypatch, keep_secret, True, {})
        transaction.set_rollback(True)
    without_it, _ = evening(cast, monkeypatch, keep_secret, False, counters)

    return {
        source
        for one, other in zip(with_it, without_it, strict=True)
        for source in one | other
        if one.get(source) != other.get(source)
    }


@pytest.mark.parametrize("keep_secret", SECRETS, ids=lambda function: function.__name__)
@pytest.mark.long
def test_a_player_cannot_tell_them_apart(cast, clock, monkeypatch, keep_secret):
    assert sources_that_differ(cast, monkeypatch, keep_secret) == set()


def test_the_comparison_finds_what_is_no_secret(cast, clock, monkeypatch):
    def an_open_roll(cast, rolled):
        if rolled:
            cast.control.do("roll", expression="3d6")

    found = sources_that_differ(cast, monkeypatch, an_open_roll)
    assert found >= {
        "stream",
        "/campaigns/ID/",
        "/campaigns/ID/rolls/",
        "/api/v1/campaigns/ID/rolls",
    }
