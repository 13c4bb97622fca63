"""Two campaigns whose maps differ only in what is unexplored look the same to a player."""

import re
from io import BytesIO
from random import Random

import pytest
from django.db import transaction
from PIL import Image

from campaigns.engine import games, playing
from campaigns.engine.live import cards
from rulebook.caches import MEGABYTE, BoundedCache
from tests.map_files import imported, map_file, picture_of, points, portal
from tests.play.test_two_campaigns import COUNTERS, what_mox_sees, without_ids_or_gaps

RED = (255, 0, 0)
"""The squad is in columns A to D, behind a wall with a closed door. The rest is unexplored."""
NEAR_WALLS = [points((4, 0), (4, 1)), points((4, 2), (4, 4)), points((0, 4), (4, 4))]


def prepare(cast, secret):
    control = cast.control
    far_walls = [points((4, 3), (9, 3)), points((4, 4), (12, 4)), points((4.2, 2), (4.2, 4))]
    content = map_file(
        12,
        4,
        picture=picture_of(12, 4, dict.fromkeys([(4, 0), (4, 1), (9, 2)], RED) if secret else {}),
        line_of_sight=NEAR_WALLS + (far_walls if secret else []),
        portals=[portal((4, 1), (4, 2)), *([portal((8, 0), (8, 1))] if secret else [])],
    )
    prepared = imported(control, content).json()["prepared"]
    if secret:
        control.do("paint_map", map=prepared, terrain="cover", squares=["E2", "G1"])
        control.do("paint_map", map=prepared, terrain="wall", squares=["E1", "K2"])
        control.do("set_pin", map=prepared, square="A2", text="A loose tile")
        control.do("set_pin", map=prepared, square="H2", text="A sign", revealed=True)
        lurkers = {"template": "guard", "square": "J2", "unaware": True, "count": 2}
        control.do("prepare_npc", prepared=prepared, **lurkers)
    control.do("prepare_npc", prepared=prepared, template="guard", square="D4")
    return prepared


def stir_in_the_dark(control):
    shown = control.table()["scenes"][0]["map"]
    lurker = next(npc["id"] for npc in control.table()["npcs"] if npc["out_of_sight"])
    control.do("set_patrol", npc=lurker, patrol=["F3", "L2"])
    control.do("advance_patrols")
    control.do("set_door", door=shown["doors"][1]["id"])
    control.do("draw_walls", map=shown["id"], walls=[{"from": [6, 0], "to": [6, 2]}])
    control.do("place", combatant=lurker, to="L1")


def leave_a_gap(cast, number):
    """Numbers that a secret may have taken are skipped."""
    with games.revising(cast.campaign.pk) as game:
        for name in COUNTERS:
            setattr(game, name, number)


def sight_of_the_map(cast):
    mox, seen = cast.mox, what_mox_sees(cast)
    scene = cast.figure("Mox").scene
    for column in (0, 1):
        seen[f"tile {column}"] = mox.get("tile", scene, 32, column, 0).content
    for square in ("E1", "E2", "G1", "J2", "K2"):
        refusals = [
            mox.send("move", combatant=mox.operator, to=square),
            mox.send("attack", attacker=mox.operator, weapon="frag", square=square),
            mox.get("aim", mox.operator, square=square, weapon="frag"),
        ]
        seen[square] = [without_ids_or_gaps(reply.text) for reply in refusals]
    # A tile's version is a digest of its picture's random name.
    return {key: re.sub(r"\b[0-9a-f]{8}\b", "V", str(value)) for key, value in seen.items()}


def evening(cast, monkeypatch, secret):
    monkeypatch.setattr(cards, "_cards", BoundedCache(MEGABYTE))
    control, mox = cast.control, cast.mox
    prepared = prepare(cast, secret)
    leave_a_gap(cast, 100)
    control.do("show_map", prepared=prepared, places={cast.kit.operator: "A1", mox.operator: "A3"})
    if secret:
        stir_in_the_dark(control)
    leave_a_gap(cast, 200)
    mox.do("move", combatant=mox.operator, to="C2")
    sights = [sight_of_the_map(cast)]
    (guard,) = (npc["id"] for npc in mox.table()["npcs"])
    control.do("start_encounter", npcs=[guard], pace="orders", faces=[9, 5, 1])
    mox.do("submit_orders", combatant=mox.operator, actions=[{"type": "go_to", "to": "D2"}])
    sights.append(sight_of_the_map(cast))
    monkeypatch.setattr(playing, "chance", Random(1))
    replay = without_ids_or_gaps(mox.get("replay", cast.run_round().number).text)
    return [*sights, sight_of_the_map(cast) | {"replay": replay}]


def test_a_player_cannot_tell_them_apart(cast, clock, monkeypatch):
    cast.mox.fetch_all()  # Signs in, and notes the visit, outside what is rolled back.
    cast.control.table()
    with transaction.atomic():
        with_it = evening(cast, monkeypatch, secret=True)
        transaction.set_rollback(True)
    without_it = evening(cast, monkeypatch, secret=False)
    for one, other in zip(with_it, without_it, strict=True):
        for source in one | other:
            assert str(one[source]).split() == str(other[source]).split(), source


@pytest.fixture
def heist(cast):
    places = {cast.kit.operator: "A1", cast.mox.operator: "D2"}
    cast.control.do("show_map", prepared=prepare(cast, secret=True), places=places)
    return cast


def color_of_e2(person, scene):
    tile = Image.open(BytesIO(person.get("tile", scene, 16, 0, 0).content))
    red, green, _ = tile.getpixel((4 * 16 + 8, 16 + 8))
    return "red" if red > 200 > green else "black" if red < 16 else "other"


def test_a_pixel_is_sent_once_its_square_is_explored_and_not_after_an_undo(heist):
    scene, mox = heist.figure("Mox").scene, heist.mox
    assert (color_of_e2(mox, scene), color_of_e2(heist.control, scene)) == ("black", "red")
    before = mox.table()["scenes"][0]["map"]
    mox.do("set_door", combatant=mox.operator, door=before["doors"][0]["id"])
    assert color_of_e2(mox, scene) == "red"
    heist.control.do("undo")
    assert (color_of_e2(mox, scene), mox.table()["scenes"][0]["map"]) == ("black", before)


def test_the_whole_picture_and_controls_tiles_are_not_served_to_a_player(heist):
    scene = heist.figure("Mox").scene
    prepared = heist.control.table()["prepared"][0]
    picture = prepared["grid"]["background"]
    assert picture not in heist.mox.everything()
    assert heist.mox.get("background", picture).status_code == 404
    assert heist.mox.get("tile", prepared["id"], 16, 0, 0).status_code == 404
    version = re.search(r'data-versions="(\w+)', heist.control.get("table").text)[1]
    asked, plain = (
        heist.mox.get("tile", scene, 16, 0, 0, **query) for query in ({"v": version}, {})
    )
    assert (asked.content, "no-store" in asked["Cache-Control"]) == (plain.content, True)
