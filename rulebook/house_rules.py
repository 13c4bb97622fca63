from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, fields, is_dataclass, replace
from typing import Any, ClassVar, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from rulebook.events import Changed, Fact, Line
from rulebook.games import GAMES, ROW, GameName
from rulebook.invalid import refusal_for
from rulebook.mishaps import Mishap
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.sheet.fields import Formulas, SheetField, check_fields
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
    if name == "game":
        return GAMES[settings.game].title
    if name == "sheet_fields":
        return ", ".join(field.name for field in settings.sheet_fields) or "none"
    if name == "extra_skills":
        skills = (
            f"{skill_label(key)} ({attribute.label})"
            for key, attribute in settings.extra_skills.items()
        )
        return ", ".join(sorted(skills)) or "none"
    return str(worded(getattr(settings, name)))


def description_of(settings: Settings, name: str) -> str:
    description = SETTINGS[name].description or ""
    return description if name in ROW else settings.words.say(description)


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


def refuse_bad_formulas(settings: Settings) -> None:
    fields = settings.sheet_fields
    check_fields(fields)
    try:
        Formulas(fields, {field.key: 1 for field in fields}).expression(settings.initiative)
    except Refusal as refusal:
        raise Refusal(f"Initiative: {refusal.message}", field="initiative") from None


def _with_game(before: Settings, name: GameName) -> Settings:
    """The last game's fields go, unless a formula needs one. The sheets keep their values."""
    game = GAMES[name]
    old = GAMES[before.game].fields

    def keeping(kept: Sequence[SheetField]) -> Settings:
        new = (field for field in game.fields if field.key not in {one.key for one in kept})
        return replace(before, game=name, **game.row, sheet_fields=(*kept, *new))

    try:
        after = keeping([field for field in before.sheet_fields if field not in old])
        refuse_bad_formulas(after)
    except Refusal:
        return keeping(before.sheet_fields)
    return after


def _refuse_a_bad_game(table: Table, after: Settings) -> None:
    if not after.nerve and (after.system.needs_nerve or after.has.stat_skills):
        raise Refusal("A d100 is rolled under Stats and Saves, so it needs nerve.", field="nerve")
    for name in ("game", *ROW):
        if getattr(after, name) != getattr(table.settings, name):
            table.require(
                not table.state.mission, "The game is changed between Missions.", field=name
            )
            return


class DoublesChanged(Fact, tag="doubles_changed"):
    face: int
    mishap: Mishap

    def line(self) -> Line:
        row = f"{self.mishap.name} ({self.mishap.summary})"
        return Line(text=f"House rule: doubles row {self.face} is {row}.")


class ChangeSettings(Command, tag="change_settings"):
    """Changes house rules, by the names of their settings.

    A `game` sets its four settings, unless they are given too. Those change between Missions.
    """

    in_stories: ClassVar[bool] = False

    set: dict[str, Any]

    def apply(self, table: Table) -> None:
        if unknown := self.set.keys() - SETTINGS.keys():
            raise Refusal(
                f"There is no setting {min(unknown)[:40]!r}. They are: {', '.join(SETTINGS)}."
            )
        before = table.settings
        start = before
        for game in GAMES:
            if self.set.get("game") == game:
                start = _with_game(before, game)
        try:
            after = TypeAdapter(Settings).validate_python(asdict(start) | self.set)
        except ValidationError as invalid:
            raise refusal_for(invalid) from None
        if after == before:
            raise Refusal("Nothing was changed.")
        _refuse_bad_skills(table.state, after)
        table.head("changes the house rules")
        table.open_to_all()
        refuse_bad_formulas(after)
        _refuse_a_bad_game(table, after)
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
