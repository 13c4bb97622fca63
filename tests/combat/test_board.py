from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from combat.maps.drawing import area, listed
from rulebook.board.encounter import Encounter
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import Template
from rulebook.maps.grid import Square
from rulebook.refusal import Refusal
from tests.markup import each_of, parts_of


@pytest.fixture
def on_a_map(cast):
    cast.control.do("add_npc", template="guard")
    cast.guard = cast.figure("Guard").id
    places = {cast.kit.operator: "A1", cast.mox.operator: "E2", cast.guard: "F1"}
    cast.control.do("start_encounter", map=["." * 20] * 3, places=places, faces=[9, 6, 3])
    return cast


def photo(size=(60, 20), orientation=1):
    exif, encoded = Image.Exif(), BytesIO()
    exif[0x0112] = orientation
    Image.new("RGB", size).save(encoded, "JPEG", exif=exif)
    return SimpleUploadedFile("map.jpg", encoded.getvalue())


def test_squares_are_drawn_and_listed_as_runs():
    squares = [Square.named(each) for each in ("C1", "A1", "B1", "E1", "F2")]
    assert listed(squares) == "A1 to C1, E1, F2"
    assert area(squares).count("M") == 3


def test_two_people_never_both_spend_the_same_ap(committed_cast):
    cast, together = committed_cast, Barrier(6)
    guard = cast.fight(hp=900)

    def attack(person):
        together.wait()
        try:
            return person.do(
                "attack", attacker=cast.kit.operator, target=guard, weapon="smg"
            ).number
        except Refusal as refusal:
            return refusal.message.split(",")[0]
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(attack, [cast.kit, cast.control] * 3))
    assert sum(isinstance(each, int) for each in outcomes) == 1
    assert cast.state.all(Encounter)[0].combatant(cast.kit.operator).ap == 1


@pytest.mark.parametrize(
    ("chosen", "shown"),
    [
        ({}, "to hit"),
        ({"target": "Mox"}, "on your side"),
        ({"square": "h1"}, "Boosts…"),
        ({"square": "T1"}, "That takes 5 AP, and Kit has 3 left."),
        ({"square": "nowhere"}, "such as C4"),
        ({"weapon": "katana"}, "5 squares away, and Katana reaches 1"),
        ({"weapon": "frag", "square": "G1"}, 'Mox <b class="why">(your side)</b>, Guard.'),
    ],
)
def test_aiming_shows_what_would_happen_and_changes_nothing(on_a_map, chosen, shown):
    cast, before = on_a_map, on_a_map.state
    if "target" in chosen:
        chosen = {"target": cast.figure(chosen["target"]).id}
    assert shown in cast.kit.get("aim", cast.kit.operator, **{"weapon": "smg", **chosen}).text
    assert cast.state == before


def test_nobody_aims_for_another_and_a_hidden_npc_changes_no_preview(on_a_map):
    cast, chosen = on_a_map, {"weapon": "frag", "square": "C2"}
    before = cast.kit.get("aim", cast.kit.operator, **chosen).text
    cast.control.do("add_npc", template="marksman", hidden=True, square="C2")
    assert cast.kit.get("aim", cast.kit.operator, **chosen).text == before
    assert cast.mox.get("aim", cast.kit.operator).status_code == 204


def test_a_blast_that_catches_a_hidden_npc_leaves_no_gap_in_the_roll_log(on_a_map):
    cast = on_a_map
    cast.control.do("add_npc", template="marksman", hidden=True, square="I2")
    before = cast.kit.get("rolls").text.count("secret</span>")
    throw = {"attacker": cast.kit.operator, "weapon": "frag", "square": "H2"}
    cast.control.do("attack", **throw, faces=[10, 9, 1, 2, 1, 2])
    assert cast.figure("Marksman").hp < 10
    assert cast.kit.get("rolls").text.count("secret</span>") == before


def test_the_board_lists_the_map_in_words(on_a_map):
    cast = on_a_map
    fight = cast.state.all(Encounter)[0].id
    cast.control.post(
        "command", type="paint_map", map=fight, terrain="wall", **{"squares[]": ["C3", "D3"]}
    )
    page = cast.mox.get("table").text
    assert "Wall squares: C3 to D3." in page
    assert each_of(page, ".piece .row")[-1] == "Guard F1 Healthy"


def test_the_ways_and_costs_that_a_page_draws_routes_from(on_a_map):
    [routes] = parts_of(on_a_map.kit.get("aim", on_a_map.kit.operator), "[data-ways]")
    ways, costs = (routes[f"data-{name}"].split(" ") for name in ("ways", "costs"))
    assert (ways[0][:3], costs[0][1], costs[0][7]) == (".33", "1", "2")
    assert costs[0][5] == "."  # The Guard stands on F1.


def test_a_background_is_upright_and_for_players_only_once_its_fight_starts(cast):
    cast.control.do("prepare_encounter", name="Roof", map=["...", "..."])
    roof = cast.state.all(Prepared)[0].id
    assert (
        cast.control.post(
            "do", "set_background", map=roof, picture=photo(orientation=6)
        ).status_code
        == 200
    )
    name = cast.state.all(Prepared)[0].grid.background
    assert cast.kit.get("background", name).status_code == 404
    cast.control.do("start_encounter", prepared=roof)
    with Image.open(BytesIO(cast.kit.get("background", name).getvalue())) as served:
        assert (served.format, served.size) == ("WEBP", (20, 60))


def test_preparing_is_not_play_so_undo_passes_over_it(cast):
    cast.control.do("damage", operator=cast.kit.operator, amount=3)
    cast.control.do("prepare_encounter", name="Roof", map=["...", "..."])
    cast.control.do("paint_map", map=cast.state.all(Prepared)[0].id, terrain="wall", squares=["A1"])
    cast.control.do("undo")
    assert (cast.figure("Kit").hp, cast.state.all(Prepared)[0].grid.rows[0]) == (20, "#..")


def test_a_starter_is_copied_in_its_dialog_with_its_own_weapon(cast):
    form = cast.control.get("do", "save_template", like="marksman").context["form"]
    fields = {each.name: each.value() for each in form if each.value() is not None}
    assert (
        cast.control.post("do", "save_template", **fields | {"name": "Sniper"}).status_code == 200
    )
    (template,) = cast.state.all(Template)
    assert (template.profile.name, template.profile.items[0].reach) == ("Sniper", 30)
    assert template.profile.skills["stealth"] == 2
