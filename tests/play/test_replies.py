"""Real replies, held to the OpenAPI document. A field that it does not name fails too."""

from random import Random

import pytest
from django.db import OperationalError
from django.test import Client
from jsonschema import Draft202012Validator, ValidationError, validators

from campaigns.engine import playing
from play import api
from tests.campaigns.engine.moves import play_any


def closed(schema):
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {key: closed(value) for key, value in schema.items()}
    if schema.get("type") == "object" and "properties" in schema:
        schema.setdefault("additionalProperties", False)
    return schema


def one_of(validator, choices, instance, schema):
    """A discriminator names the one choice, which spares trying hundreds."""
    if discriminator := schema.get("discriminator"):
        ref = discriminator["mapping"][instance[discriminator["propertyName"]]]
        return validator.descend(instance, {"$ref": ref})
    return Draft202012Validator.VALIDATORS["oneOf"](validator, choices, instance, schema)


Validator = validators.extend(Draft202012Validator, {"oneOf": one_of})


@pytest.fixture
def check(client, db):
    document = closed(client.get("/api/v1/openapi.json").json())

    def check(reply, status=200, body=None):
        assert reply.status_code == status, reply.text
        _, tail = reply.request["PATH_INFO"].split("/campaigns/")
        path = "/api/v1/campaigns/{campaign_id}" + tail[36:]
        operation = document["paths"][path][reply.request["REQUEST_METHOD"].lower()]
        schema = operation["responses"][str(status)]["content"]["application/json"]["schema"]
        Validator(schema | {"components": document["components"]}).validate(body or reply.json())
        return reply.json()

    return check


def ask_odds(person, tag, **fields):
    body = {"type": tag, **fields}
    return person.bot.post(person.url("api:odds"), body, content_type="application/json")


@pytest.mark.parametrize("seed", range(2))
def test_through_any_play_each_reply_is_as_the_document_says(cast, check, seed, monkeypatch):
    monkeypatch.setattr(playing, "chance", chance := Random(seed))
    for move in range(150):
        play_any(cast, cast.state, chance)
        if move % 15 == 0:
            for person in (cast.control, cast.kit):
                check(person.bot.get(person.url("api:campaign")))
    for person in (cast.control, cast.kit):
        assert check(person.bot.get(person.url("api:log")))["entries"]
        assert check(person.bot.get(person.url("api:rolls")))["rolls"]


def test_commands_and_odds_are_as_the_document_says(cast, check):
    kit = cast.kit.operator
    attack = {"attacker": kit, "target": cast.fight(), "weapon": "unarmed"}
    check(ask_odds(cast.kit, "attack", **attack))
    check(ask_odds(cast.kit, "check", operator=kit, score="speed"))
    check(ask_odds(cast.kit, "roll", expression="2d6"))
    check(cast.kit.send("attack", **attack))
    check(cast.control.send("roll", expression="1d6", visibility="secret"))
    assert check(cast.kit.bot.get(cast.kit.url("api:rolls")))["rolls"][0]["secret"]


def test_each_refusal_is_as_the_document_says(cast, check, monkeypatch):
    check(Client().get(cast.kit.url("api:log")), 401)
    check(cast.kit.send("end_mission"), 403)
    check(cast.outsider.send("end_mission"), 404)
    check(cast.kit.send("check"), 422)
    check(cast.kit.bot.get(cast.kit.url("api:log"), {"after": "x"}), 422)

    def fail(*args, **options):
        raise OperationalError

    monkeypatch.setattr(api, "execute", fail)
    check(cast.kit.send("post", text="Hello"), 503)


@pytest.mark.parametrize("change", [{"surprise": 1}, {"line": None}])
def test_the_check_notices_a_reply_that_strays(cast, check, change):
    reply = cast.kit.send("post", text="Hello")
    strayed = reply.json()
    strayed["entry"]["events"][0] |= change
    with pytest.raises(ValidationError):
        check(reply, body=strayed)


def test_every_operation_has_a_schema_for_every_status(client, db):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    for path, methods in paths.items():
        for operation in methods.values():
            assert all("content" in reply for reply in operation["responses"].values()), path
