"""The commands as JSON Schema, for the OpenAPI document and for the page that sets it out."""

import re
from dataclasses import dataclass
from functools import cache

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from pydantic.json_schema import models_json_schema

from rulebook.table import Command
from rulebook.tagged import Json

REFS = "#/components/schemas/"


@cache
def command_schemas() -> Json:
    """Each command under its tag, `Command` as their union, and the parts that they share."""
    kinds = sorted(Command.family.items())
    refs, shared = models_json_schema(
        [(kind, "validation") for _, kind in kinds], ref_template=REFS + "{model}"
    )
    schemas: Json = shared["$defs"]
    for tag, kind in kinds:
        schema = schemas.pop(refs[kind, "validation"]["$ref"].removeprefix(REFS))
        schemas[tag] = tagged(schema, tag)
    return schemas | {"Command": union_of({tag: tag for tag, _ in kinds})}


def tagged(schema: Json, tag: str) -> Json:
    """A class's schema, with the `type` that names it."""
    return schema | {
        "title": tag,
        "properties": {"type": {"const": tag, "type": "string"}, **schema["properties"]},
        "required": ["type", *schema.get("required", ())],
    }


def union_of(names: dict[str, str]) -> Json:
    """One of some schemas, which are given by their tags."""
    choices = {tag: REFS + name for tag, name in names.items()}
    return {
        "oneOf": [{"$ref": ref} for ref in choices.values()],
        "discriminator": {"propertyName": "type", "mapping": choices},
    }


@dataclass(frozen=True)
class Described:
    name: str
    description: str
    fields: list[tuple[str, str, bool]]
    """Each field's name, its type in words, and whether it is required."""

    @property
    def description_as_html(self) -> SafeString:
        return mark_safe(re.sub("`(.*?)`", r"<code>\1</code>", escape(self.description)))


def in_words(schema: Json, schemas: Json) -> str:
    if "$ref" in schema:
        name = schema["$ref"].removeprefix(REFS)
        return in_words(schemas[name], schemas) if "enum" in schemas[name] else name
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(
            in_words(choice, schemas) for choice in choices if choice.get("type") != "null"
        )
    if "enum" in schema or "const" in schema:
        return " | ".join(map(str, schema.get("enum") or [schema["const"]]))
    if schema.get("type") == "array":
        return f"list of {in_words(schema.get('items', {}), schemas)}"
    bounds = (
        f" {schema['minimum']} to {schema['maximum']}"
        if {"minimum", "maximum"} <= schema.keys()
        else ""
    )
    return f"{schema.get('type', 'anything')}{bounds}"


def described(name: str, schemas: Json) -> Described:
    schema = schemas[name]
    common = {"type", *Command.model_fields} if name in Command.family else set()
    fields = [
        (field, in_words(field_schema, schemas), field in schema.get("required", ()))
        for field, field_schema in schema["properties"].items()
        if field not in common
    ]
    return Described(
        name, schema.get("description", ""), sorted(fields, key=lambda field: not field[2])
    )
