from io import BytesIO
from xml.etree import ElementTree

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.engine.projection.faces import face_named
from campaigns.face_drawing import drawing_of
from rulebook.limits import MOST_SEED
from tests.archive.files import exported, imported
from tests.archive.test_sheet_records import import_sheet
from tests.cast import saved
from tests.markup import parts_of


def picture():
    Image.new("RGB", (8, 8)).save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("face.png", file.getvalue())


def face_in(page, selector):
    return parts_of(page, f"{selector} .face")[-1]["src"]


def npc(cast, name="Guard", **fields):
    cast.control.do("add_npc", name=name, **fields)
    return cast.figure(name).id


def test_drawn_faces_are_sound_and_distinct():
    seeds = {face_named(f"Guard {number}").seed for number in range(200)}
    drawings = {drawing_of(seed) for seed in seeds}
    assert len(drawings) > 195
    for drawing in (*drawings, *map(drawing_of, range(0, MOST_SEED + 1, 35_977))):
        assert ElementTree.fromstring(drawing).tag.endswith("svg")


def test_a_squad_of_twelve_has_twelve_colors(cast):
    for number in range(10):
        cast.control.recruit(f"Spare {number}")
    faces = parts_of(cast.kit.get("table"), "#panel-squad .face")
    assert len({tuple(face["class"]) for face in faces}) == 12


def test_one_face_is_on_a_post_a_token_the_initiative_the_squad_and_home(cast):
    kit = cast.kit.operator
    cast.kit.post("edit_sheet", kit, "portrait", seed=4242)
    cast.kit.do("post", text="Hello", speaker=kit)
    cast.control.do("start_encounter", operators=[kit], map=["..."] * 2, faces=[5])
    page = cast.mox.get("table")
    faces = {face_in(page, part) for part in (".speech", ".turns", f"#member-{kit}")}
    faces.add(parts_of(page, ".token image")[0]["href"])
    faces.add(parts_of(cast.mox.browser.get("/"), ".faces .face")[0]["src"])
    assert faces == {"/faces/4242.svg"}


def test_a_face_is_its_players_to_change_and_is_undone(cast):
    kit = cast.kit.operator
    before = face_in(cast.mox.get("table"), f"#member-{kit}")
    assert cast.mox.send("set_face", figure=kit, seed=1).status_code == 403
    assert cast.kit.send("set_face", figure=kit, seed=1).status_code == 200
    assert face_in(cast.mox.get("table"), f"#member-{kit}") == "/faces/1.svg"
    cast.control.do("undo")
    assert face_in(cast.mox.get("table"), f"#member-{kit}") == before


def test_a_hidden_npcs_portrait_is_served_to_players_once_it_is_revealed(cast):
    lurker = npc(cast, hidden=True)
    cast.control.browser.post(
        f"{cast.control.url('do', 'set_face')}?figure={lurker}",
        {"figure": lurker, "picture": picture()},
    )
    address = face_in(cast.control.get("table"), f"#member-{lurker}")
    assert lurker in address
    assert cast.kit.browser.get(address).status_code == 404
    cast.control.do("hide_npc", npc=lurker, hidden=False)
    assert Image.open(BytesIO(saved(cast.kit.browser.get(address)))).size == (8, 8)


def test_a_speaker_who_has_left_keeps_their_face(cast):
    fixer = npc(cast, "Sable")
    cast.control.do("set_face", figure=fixer, seed=77)
    cast.control.do("post", text="Goodbye.", speaker=fixer)
    cast.control.do("remove_npc", npc=fixer)
    assert face_in(cast.kit.get("table"), ".speech") == "/faces/77.svg"


def test_npcs_made_from_a_template_have_its_face(cast):
    cast.control.do("save_template", name="Thug")
    [thug] = (t["id"] for t in cast.control.table()["templates"] if t["profile"]["name"] == "Thug")
    cast.control.do("set_template_face", template=thug, seed=99)
    cast.control.do("add_npc", template=thug)
    assert face_in(cast.control.get("table"), ".npc") == "/faces/99.svg"


def test_a_scenes_picture_is_for_those_who_may_read_the_scene(cast):
    cast.control.do("start_scene", name="Vault", operators=[cast.kit.operator], cast_only=True)
    cast.control.post("do", "picture_scene", scene=cast.figure("Kit").scene, picture=picture())
    [shown] = parts_of(cast.kit.get("table"), ".title-card img")
    assert saved(cast.kit.browser.get(shown["src"]))
    assert cast.mox.browser.get(shown["src"]).status_code == 404
    assert parts_of(cast.mox.get("table"), ".title-card img") == []


def test_faces_and_pictures_travel_in_an_archive_and_a_sheet_file(cast):
    guard = npc(cast)
    cast.control.post("do", "set_face", figure=guard, picture=picture())
    cast.control.post("do", "picture_scene", scene=cast.figure("Kit").scene, picture=picture())
    cast.kit.do("set_face", figure=cast.kit.operator, seed=0)
    sheet = saved(cast.kit.get("export_sheet", cast.kit.operator))
    assert import_sheet(cast.mox, sheet).status_code == 200
    copy = imported(exported(cast.campaign), cast.outsider)
    page = cast.outsider.browser.get(f"/campaigns/{copy.pk}/")
    faces = [face["src"] for face in parts_of(page, ".operator .face")]
    assert faces.count("/faces/0.svg") == 2
    for address in (face_in(page, ".npc"), parts_of(page, ".title-card img")[0]["src"]):
        assert Image.open(BytesIO(saved(cast.outsider.browser.get(address)))).size == (8, 8)
