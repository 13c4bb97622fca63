from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields, is_dataclass
from typing import Any, ClassVar, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from rulebook.events import Changed, Fact, Line
from rulebook.invalid import refusal_for
from rulebook.mishaps import Mishap
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.sheet.numbers import Numbers, worded
from rulebook.sheet.terms import SKILLS, skill_label
from rulebook.sheet.weapons import WEAPONS
from rulebook.state import State
from rulebook.table import Command, Table

_HINTS = get_type_hints(Settings, include_extras=True)
SETTINGS: dict[str, FieldInfo] = {
    setting.name: FieldInfo.from_annotation(_HINTS[setting.name])
    for setting in fields(Settings)
    if setting.name != "id"
}


# A sheet's forms and log lines name a Skill beside these.
_NOT_FOR_SKILLS = {*SKILLS, *Numbers.model_fields, *WEAPONS, "none", "seen", "says", "override"}
_NOT_FOR_SKILLS |= {"handle", "name", "note", "template", "stance", "horror", "items"}
_NOT_FOR_SKILLS |= {"confirmed"}
_HOLDS_SKILLS = ("skill", "skills", "core_exceptions", "lost")


def setting_in_words(settings: Settings, name: str) -> str:
    if name == "doubles":
        return "; ".join(f"{mishap.name} ({mishap.summary})" for mishap in settings.doubles)
    if name == "extra_skills":
        skills = (
            f"{skill_label(key)} ({attribute.label})"
            for key, attribute in settings.extra_skills.items()
        )
        return ", ".join(sorted(skills)) or "none"
    return str(worded(getattr(settings, name)))


def _skills_named_in(value: object, *, is_a_skill: bool = False) -> Iterator[str]:
    """Whatever is under a field whose name says that it holds Skills, however deep."""
    if is_dataclass(value) or isinstance(value, BaseModel):
        value = vars(value)
    if isinstance(value, str) and is_a_skill:
        yield value
    elif isinstance(value, Mapping) and is_a_skill:
        yield from value
    elif isinstance(value, Mapping):
        for name, part in value.items():
            yield from _skills_named_in(part, is_a_skill=str(name).endswith(_HOLDS_SKILLS))
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _skills_named_in(part, is_a_skill=is_a_skill)


def _refuse_bad_skills(state: State, after: Settings) -> None:
    names = set(_NOT_FOR_SKILLS)
    for skill in after.extra_skills:
        if skill.lower() in names:
            raise Refusal(
                f"“{skill_label(skill)}” is taken. Give that Skill another name.",
                field="extra_skills",
            )
        names.add(skill.lower())
    removed = state.settings.extra_skills.keys() - after.extra_skills.keys()
    for entity in state.entities.values() if removed else ():
        if not isinstance(entity, Settings) and (used := removed & set(_skills_named_in(entity))):
            where = getattr(entity, "handle", "A template, an order or an open prompt")
            raise Refusal(
                f"{where} still has the Skill {skill_label(min(used))}. Take it off first.",
                field="extra_skills",
            )


class DoublesChanged(Fact, tag="doubles_changed"):
    face: int
    mishap: Mishap

    def line(self) -> Line:
        row = f"{self.mishap.name} ({self.mishap.summary})"
        return Line(text=f"House rule: doubles row {self.face} is {row}.")


class ChangeSettings(Command, tag="change_settings"):
    """Changes house rules, by the names of their settings."""

    in_stories: ClassVar[bool] = False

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
        _refuse_bad_skills(table.state, after)
        table.head("changes the house rules")
        table.open_to_all()
        table.put(after)
        for name, setting in SETTINGS.items():
            old, new = (setting_in_words(settings, name) for settings in (before, after))
            if name == "doubles":
                for face, (was, row) in enumerate(
                    zip(before.doubles, after.doubles, strict=True), 1
                ):
                    if was != row:
                        table.tell(DoublesChanged(face=face, mishap=row))
            elif old != new:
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
