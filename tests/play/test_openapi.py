import re
import subprocess
import sys

from django.conf import settings

from rulebook.table import Command


def test_the_schema_has_every_command_and_no_loose_reference(client, db):
    reply = client.get("/api/v1/openapi.json")
    schemas = reply.json()["components"]["schemas"]
    assert schemas.keys() >= {
        *Command.family,
        *re.findall(r"#/components/schemas/([^\"]+)", reply.text),
    }


def test_the_docs_page_has_every_command_and_loads_nothing_from_elsewhere(client, db):
    page = client.get("/api/v1/docs").text
    assert [tag for tag in Command.family if f'id="{tag}"' not in page] == []
    assert ("`" in page, "<code>meant_for</code>" in page) == (False, True)
    assert not re.search(r'(src|href)="(https?:)?//', page)


def test_the_example_bot_rolls_when_control_asks(demo):
    player = demo.players[0]
    demo.control.do("request_roll", score="speed", operators=[player.operator])
    arguments = [settings.BASE_DIR / "docs/bot.py", demo.site.url, demo.campaign, player.token]
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as bot:
        try:
            assert bot.stdout.readline()
        finally:
            bot.kill()
    assert player.table()["prompts"] == []
    assert any(each["roll_number"] for each in player.log()[-1]["events"])


def test_the_example_bot_outlives_a_refusal(demo):
    demo.control.do("request_roll", score="speed", operators=[demo.kit.operator])
    demo.control.do("pause_scene")
    arguments = [settings.BASE_DIR / "docs/bot.py", demo.site.url, demo.campaign, demo.kit.token]
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as bot:
        try:
            assert bot.stdout.readline().startswith(b"Refused: This Scene is paused")
            assert bot.stdout.readline()
        finally:
            bot.kill()


def test_every_command_says_what_it_does(client, db):
    schemas = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    assert [tag for tag in Command.family if not schemas[tag].get("description")] == []
