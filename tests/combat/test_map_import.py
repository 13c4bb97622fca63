import json
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from campaigns import uploads
from combat.maps import importing
from rulebook.combat.prepared import Prepared
from rulebook.maps.layout import Fit
from rulebook.maps.segments import in_squares
from tests.dialogs import OpenDialog
from tests.map_files import SQUARE, imported, map_file, picture_of, points, portal, upload


def prepared_from(cast, content, *name, **fields):
    reply = imported(cast.control, content, *name, **fields)
    assert reply.status_code == 200, reply.text
    prepared = cast.state.get(Prepared, reply.json()["prepared"])
    assert reply.json() == {
        "prepared": prepared.id,
        "width": prepared.grid.width,
        "height": prepared.grid.height,
    }
    return prepared


def segments(lines):
    return sorted(map(in_squares, lines))


def test_a_cropped_file_keeps_only_what_is_on_its_picture(cast):
    walls = [
        points((3, 13), (3, 13), (5, 13)),
        points((0, 0), (1, 1)),
        points((0, 14), (4, 14)),
        points((5, 13), (3, 13)),
        [],
    ]
    content = map_file(
        origin=(2, 12),
        picture=picture_of(6, 3),
        line_of_sight=walls,
        objects_line_of_sight=[points((6.25, 12.5), (6.75, 12.5))],
        portals=[portal((5, 13), (6, 13)), portal((50, 13), (51, 13))],
    )
    prepared = prepared_from(cast, content, "the_old-vault.dd2vtt")
    fittings = prepared.fittings
    assert segments(fittings.walls) == [[0, 2, 2, 2], [1, 1, 3, 1], [4.25, 0.5, 4.75, 0.5]]
    assert segments(door.segment for door in fittings.doors) == [[3, 1, 4, 1]]
    assert (prepared.name, fittings.fog, fittings.fit) == ("The old vault", True, Fit(SQUARE))


@pytest.mark.parametrize(
    ("openings", "windows", "doors"), [("doors", 0, [True]), ("windows", 1, [])]
)
def test_control_says_what_an_open_portal_is(cast, openings, windows, doors):
    content = map_file(portals=[portal((1, 1), (2, 1), closed=False)])
    fittings = prepared_from(cast, content, openings=openings).fittings
    assert (len(fittings.windows), [door.open for door in fittings.doors]) == (windows, doors)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_the_same_map(cast, encoding):
    text = json.dumps(json.loads(map_file(line_of_sight=[points((1, 1), (2, 1))])), indent=2)
    prepared = prepared_from(cast, text.replace("\n", "\r\n").encode(encoding))
    assert (segments(prepared.fittings.walls), prepared.grid.background) == ([[1, 1, 2, 1]], "")


def test_a_map_whose_side_is_not_whole_is_not_stretched(cast):
    prepared = prepared_from(cast, map_file(5.5, 3, picture=picture_of(11, 6)))
    assert (prepared.grid.width, prepared.fittings.fit) == (6, Fit(2 * SQUARE))


@pytest.mark.parametrize("name", ["dock_30x20.png", "Dock [20 × 30].PNG", "dock-600x400-30X20.png"])
def test_a_pictures_name_gives_its_squares(cast, name):
    prepared = prepared_from(cast, picture_of(30, 20), name)
    assert (prepared.name, prepared.grid.width, prepared.grid.height) == ("Dock", 30, 20)
    assert prepared.fittings.fit == Fit(SQUARE)


def a_picture_that_claims(width, height):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(b"\0"))


def so_many_walls(count):
    return [points((n % 100, n // 100), (n % 100 + 0.5, n // 100)) for n in range(count)]


BROKEN = {
    "cut short": (map_file()[:-9], "cut short"),
    "other JSON": (b'{"name": "Kit"}', "no `resolution`"),
    "too wide": (map_file(101, 5), "101 by 5 squares"),
    "no number": (map_file(line_of_sight=[[{"x": "left", "y": 1}]]), "line_of_sight"),
    "not finite": (map_file(line_of_sight=[points((float("nan"), 1))]), "line_of_sight"),
    "no base64": (map_file(image="abcde"), "not base64"),
    "no picture": (map_file(picture=b"words"), "damaged"),
    "too many pixels": (map_file(picture=a_picture_that_claims(13_000, 12_000)), "150 megapixels"),
    "too many walls": (
        map_file(100, 100, line_of_sight=so_many_walls(5_001)),
        "5,001 wall segments",
    ),
    "too many points": (b'{"a": [' + b"{}," * 500_000 + b"{}]}", "200,000 points"),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_file_is_refused_by_its_cause_and_nothing_is_kept(cast, fault):
    content, cause = BROKEN[fault]
    reply = imported(cast.control, content)
    assert (reply.status_code, cause in reply.json()["detail"]) == (422, True), reply.text
    assert cast.state.all(Prepared) == []
    assert list(uploads.path_of(cast.campaign.pk, "").parent.glob("*")) == []


def test_only_walls_on_the_picture_count_toward_the_limit(cast):
    outside = [points((-5, n), (-4, n)) for n in range(2_000)]
    content = map_file(100, 100, line_of_sight=so_many_walls(5_000) + outside)
    assert len(prepared_from(cast, content).fittings.walls) == 5_000


def test_a_file_past_the_limit_is_refused_unread(cast, monkeypatch):
    monkeypatch.setattr(importing, "MOST_BYTES", 10)
    assert imported(cast.control, map_file()).json()["detail"] == "A map file can be 60 MB at most."


def test_a_refusal_after_the_picture_is_stored_deletes_it(cast, monkeypatch):
    monkeypatch.setattr("rulebook.combat.prepared.MOST_PREPARED", 0)
    assert imported(cast.control, map_file(picture=picture_of(6, 3))).status_code == 422
    for path in (uploads.path_of, uploads.unpacked_path_of):
        assert list(path(cast.campaign.pk, "").parent.glob("*")) == []


def test_a_picture_is_lined_up_by_a_box_over_some_of_its_squares(cast):
    prepared = prepared_from(cast, picture_of(30, 20), "dock_15x10.png")
    dialog = OpenDialog(cast.control, "do", "fit_picture", map=prepared.id, box="1.25,1,2.75,2.5")
    assert dialog.save(squares=3).status_code == 200
    lined_up = cast.state.get(Prepared, prepared.id)
    assert (lined_up.fittings.fit, lined_up.grid.width, lined_up.grid.height) == (
        Fit(20, 10, 0),
        30,
        20,
    )
    OpenDialog(cast.control, "do", "fit_picture", map=prepared.id).save(left=0, across=10)
    assert cast.state.get(Prepared, prepared.id).fittings.fit == Fit(60)


def test_a_background_keeps_its_shape(cast):
    cast.control.do("prepare_encounter", name="Yard", map=["." * 8] * 8)
    yard = cast.state.all(Prepared)[0].id
    picture = upload("yard.png", picture_of(8, 4, {(7, 3): (255, 0, 0)}))
    cast.control.post("do", "set_background", map=yard, picture=picture)
    tile = Image.open(BytesIO(cast.control.get("tile", yard, 16, 0, 0).content))
    red, black = tile.getpixel((120, 56)), tile.getpixel((120, 120))
    assert (red[0] > 200, red[1] < 50, max(black) < 10) == (True, True, True)
