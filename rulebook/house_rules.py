from dataclasses import asdict, fields
from typing import Any, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from rulebook.events import Changed
from rulebook.invalid import refusal_for
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.sheet.numbers import worded
from rulebook.table import Command, Table

_HINTS = get_type_hints(Settings, include_extras=True)
SETTINGS: dict[str, FieldInfo] = {
    each.name: FieldInfo.from_annotation(_HINTS[each.name])
    for each in fields(Settings)
    if each.name != "id"
}


class ChangeSettings(Command, tag="change_settings"):
    set: dict[str, Any]

    def apply(self, table: Table) -> None:
        if unknown := self.set.keys() - SETTINGS.keys():
            raise Refusal(
                f"There is no setting {min(unknown)[:40]!r}. They are: {', '.join(SETTINGS)}."
            )
        before = table.settings
        try:
            after = TypeAdapter(Settings).validate_python(asdict(before) | self.set)
        except ValidationError as invalid:
            raise refusal_for(invalid) from None
        if after == before:
            raise Refusal("Nothing was changed.")
        table.head("changes the house rules")
        table.put(after)
        for name, setting in SETTINGS.items():
            old, new = (str(worded(getattr(each, name))) for each in (before, after))
            if old != new:
                table.tell(
                    Changed(
                        subject=after.id,
                        name="House rule",
                        field=name,
                        label=setting.title or name,
                        before=old,
                        after=new,
                    )
                )
