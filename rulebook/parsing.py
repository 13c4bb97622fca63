"""From what a program or a form sent to a command, or to a refusal that names the field."""

import json
from functools import cache
from typing import Any

from pydantic import ValidationError

from rulebook import catalog  # noqa: F401
from rulebook.invalid import refusal_for
from rulebook.parts import Parts
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.table import Command


@cache
def commands_of(has: Parts) -> tuple[str, ...]:
    return tuple(sorted(tag for tag, kind in Command.family.items() if has.include(kind.needs)))


def parse_command(
    data: object, *, from_form: bool = False, settings: Settings | None = None
) -> Command:
    """JSON must have the right types; a form's values are all text, and are converted."""
    if not isinstance(data, dict) or not isinstance(data.get("type"), str):
        raise Refusal('A command is a JSON object with a "type", such as {"type": "new_day"}.')
    fields: dict[str, Any] = dict(data)
    tag = fields.pop("type")
    kind: type[Command] | None = Command.family.get(tag)
    if kind is None:
        known = ", ".join(commands_of((settings or Settings()).has))
        raise Refusal(f"There is no command {tag[:40]!r}. The commands are: {known}.")
    context = {"skills": (settings or Settings()).skills}
    try:
        if from_form:
            return kind.model_validate(fields, context=context)
        return kind.model_validate_json(json.dumps(fields), strict=True, context=context)
    except ValidationError as invalid:
        raise refusal_for(invalid, name_the_field=not from_form) from None
