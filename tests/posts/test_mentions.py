import re

import pytest


def is_told(person):
    return any("mentions you" in notice for notice in person.notices)


def marked(person):
    return re.findall("<mark>(.*?)</mark>", person.get("table").text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("@kit, look", {"Kit"}),
        ("@Kit Two and @zoe o'hara", {"Kit Two", "Zoë O’Hara"}),
        ("> @Kit said\n\n`@Kit` mail@kit @Kitten", set()),
    ],
)
def test_a_mention_is_a_whole_name_in_the_writers_own_words(cast, text, names):
    people = {"Kit": cast.kit} | {name: cast.seat(name) for name in ("Kit Two", "Zoë O’Hara")}
    cast.mox.say(text)
    assert {name for name, person in people.items() if is_told(person)} == names


def test_only_a_real_mention_is_highlighted_and_it_is_highlighted_whole(cast):
    juno = cast.seat("Juno Vale")
    cast.kit.say("@Junno, I mean @Juno Vale, look.")
    assert (marked(cast.mox), is_told(juno)) == (["@Juno Vale"], True)


def test_a_first_word_is_enough_unless_two_people_share_it(cast):
    vex, one, other = cast.seat("Vex Delacroix"), cast.seat("Doc Ames"), cast.seat("Doc Bell")
    cast.kit.say("@Vex and @Doc")
    assert [is_told(person) for person in (vex, one, other)] == [True, False, False]
    assert marked(cast.mox) == ["@Vex"]


def test_a_mention_that_an_edit_adds_tells_once(cast):
    number = cast.kit.do("post", text="Look.").number
    for text in ("Look, @Mox.", "Look here, @Mox."):
        cast.kit.post("edit_post", number, text=text)
    assert cast.mox.notices == ["kits-player mentions you."]


def test_an_edit_of_a_whisper_tells_nobody_who_cannot_read_it(cast):
    number = cast.kit.do("post", text="Psst.", to_control=True).number
    cast.kit.post("edit_post", number, text="Psst, about @Mox.")
    assert cast.mox.notices == []
