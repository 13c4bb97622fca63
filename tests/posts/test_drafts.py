def save(person, thread="story", **draft):
    return person.browser.post(f"{person.url('draft')}?thread={thread}", draft).json()


def test_two_versions_of_a_draft_are_never_joined_and_the_other_is_offered(cast):
    first = save(cast.kit, version=0, text="We take the red door.")["version"]
    save(cast.kit, version=first, text="We take the blue door.")
    desk = save(cast.kit, version=first, text="We kick the red door.")
    assert desk["text"] == "We kick the red door."
    assert [offer["text"] for offer in desk["offers"]] == ["We take the blue door."]


def test_a_version_that_was_set_aside_stays_a_whisper(cast):
    save(cast.kit, version=0, text="From the phone", to=cast.mox.operator)
    desk = save(cast.kit, version=0, text="From the desk", to="")
    (offer,) = desk["offers"]
    assert offer["about"] == "Another version of your draft, a whisper to Mox"
    assert "From the" not in cast.control.everything()
    taken = save(cast.kit, version=desk["version"], text=desk["text"], take=offer["id"])
    assert (taken["text"], taken["choices"]["to"]) == ("From the phone", cast.mox.operator)


def test_a_draft_that_goes_on_from_a_whisper_stays_one(cast):
    save(cast.kit, version=0, text="Psst", to=cast.mox.operator)
    desk = save(cast.kit, version=0, text="Psst, the guard", to="")
    assert (desk["offers"], desk["choices"]["to"]) == ([], cast.mox.operator)


def test_a_draft_is_cleared_once_it_is_posted(cast):
    save(cast.kit, version=0, text="Here I am")
    cast.kit.say("Here I am")
    assert cast.kit.get("draft").json()["text"] == ""


def test_a_draft_outlives_its_scene_and_keeps_its_audience(cast):
    scene = str(cast.control.do("start_scene", operators=[cast.kit.operator], cast_only=True).scene)
    save(cast.kit, scene, version=0, text="I pocket the chip.")
    cast.control.do("end_scene", scene=scene)
    (offer,) = cast.kit.get("draft").json()["offers"]
    assert offer["text"] == "I pocket the chip."
    assert offer["about"].endswith("for the Scene’s cast only")
    assert save(cast.kit, version=0, take=offer["id"])["choices"]["meant_for"] == "control"


def test_an_offer_can_be_discarded_but_only_by_its_writer(cast):
    save(cast.kit, version=0, text="One")
    (offer,) = save(cast.kit, version=0, text="Two")["offers"]
    assert save(cast.mox, version=0, take=offer["id"])["text"] == ""
    assert save(cast.kit, version=2, text="Two", discard=offer["id"])["offers"] == []
