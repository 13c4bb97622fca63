"""A post is shown as its writer meant it: on the page, and in both exports of the story."""

import re

import pytest
from django.db import connection

from campaigns.models import MissionRow
from rulebook.markup import parsed
from tests.cast import saved


def on_the_page(cast):
    return re.findall(r'<div class="post">(.*?)\n?</div> ', cast.mox.get("table").text, re.S)[-1]


def exported(cast, suffix):
    return saved(cast.mox.get("story", MissionRow.objects.get().pk, suffix)).decode()


def test_the_line_under_a_quotation_is_the_writers_own(cast):
    cast.kit.say("> he ran [[1d4]]\nI shoot [[2d6]], @Mox")
    quoted, own = on_the_page(cast).split("</blockquote>")
    assert "he ran [[1d4]]" in quoted
    assert re.search(r'I shoot <b title="2d6">\d+</b>, <mark>@Mox</mark>', own)
    assert cast.mox.notices == ["kits-player mentions you."]


URL = "https://example.org/a_b_c"


@pytest.mark.parametrize(
    ("typed", "html", "markdown"),
    [
        (">_< ouch", "<p>&gt;_&lt; ouch</p>", r"&gt;\_&lt; ouch"),
        (f"See {URL}.", f'href="{URL}"', f"]({URL})"),
        (f"See <{URL}>", f'href="{URL}"', f"]({URL})"),
        ("[x](www.example.org)", 'href="https://www.example.org"', "[x](https://www.example.org)"),
        ("Before\n---\nAfter", "<hr>", "> \n> ***\n> \n"),
        ("Before\n\n* * *\n\nAfter", "<hr>", "> \n> ***\n> \n"),
        ("# Dawn", "<h3>Dawn</h3>", "# Dawn"),
        ("Who | Pay\n-|-\nKit | 5", "<td>Kit</td>", "| Kit | 5 |"),
        ("It was ||Mox||", 'title="Spoiler">Mox</span>', "Spoiler</summary>Mox</details>"),
        (
            "".join(f"{'  ' * depth}- Level {depth}\n" for depth in range(12)),
            "Level 11",
            "Level 11",
        ),
        (f"At ||{URL}|| ok", f'">{URL}</a></span> ok', f"]({URL})</details> ok"),
        ("||Who?\n\nMox.||", 'title="Spoiler">Mox.</span>', "Spoiler</summary>Who?</details>"),
        ("a|b|c\n-|-|-\n| x | ||Mox|| | y |", "Mox</span></td>\n<td>y</td>", "Mox</details> | y |"),
        ("a|b\n-|-\nx|y|kept", "x|y|kept", "kept"),
        ("Stop.No", "<p>Stop.No</p>", "Stop.No"),
    ],
)
def test_markdown_is_shown_as_it_was_meant(cast, typed, html, markdown):
    assert cast.kit.say(typed).status_code == 200
    assert html in on_the_page(cast)
    assert html in exported(cast, "html")
    assert markdown in exported(cast, "md")


def test_each_paragraph_has_its_own_direction(cast):
    cast.kit.say("قال Kit مرحبا\n\nHello")
    assert on_the_page(cast).count('<p dir="auto">') == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 49_980 + " [[1d6]] @Kit", "5,000 formatting marks"),
        (">" * 19 + "a\n" * 24_000, "1,500 line breaks"),
        ("- a\n" * 501, "500 list items"),
        ("> " * 21 + "a", "20 deep"),
        ("|a" * 40 + "\n" + "|-" * 40 + "\n" + "a\n" * 40, "1,000 cells"),
    ],
    ids=["brackets", "lines", "items", "depth", "cells"],
)
def test_a_post_that_would_be_slow_to_read_is_refused_with_its_cause(cast, text, cause):
    refused = cast.kit.say(text)
    assert (refused.status_code, cause in refused.text) == (422, True)


def test_a_post_is_parsed_once_and_before_the_game_is_locked(committed_cast, monkeypatch):
    cast, parse, in_a_transaction = committed_cast, parsed._parse, []

    def watched(text, dialect):
        if "Pangolin" in text:
            in_a_transaction.append(connection.in_atomic_block)
        return parse(text, dialect)

    monkeypatch.setattr(parsed, "_parse", watched)
    cast.kit.say("A *Pangolin* does [[1d6]] to @Mox, and only here.")
    for reader in (cast.control, cast.mox, cast.spectator):
        assert "Pangolin" in reader.get("table").text
    assert in_a_transaction == [False]


def test_a_mention_of_someone_who_cannot_read_the_post_is_not_highlighted(cast):
    cast.kit.say("Watch @Mox, @Control", to="control")
    assert "Watch @Mox, <mark>@Control</mark>" in cast.kit.get("table").text


def test_a_whisper_takes_the_first_word_of_a_name(cast):
    tallow = cast.seat("Tallow O’Hara")
    assert cast.kit.say("/w tallow: The vent").status_code == 200
    assert "The vent" in tallow.get("table").text
    assert "The vent" not in cast.mox.get("table").text
