"""A sheet file as a person edits it: null for nothing, a number for text, “Street” for street."""

from typing import Any

from rulebook.sheet.weapons import WEAPONS

_TEXTS = frozenset(
    {
        *("handle", "pronouns", "credits", "bio", "gear", "notes", "fate"),
        *("armor", "organization_name", "name", "note"),
        *("mission", "scene", "cause", "choice", "annulled"),
    }
)
_TERMS = frozenset(
    {
        *("background", "organization", "prime_save"),
        *("background_skills", "organization_skills", "core_exceptions"),
        *("kind", "slot", "tier", "score", "skill", "key"),
    }
)


def _term(value: Any) -> Any:
    """The key for a word as the sheet shows it, such as `fear_save` for “Fear Save”."""
    if isinstance(value, list):
        return [_term(member) for member in value]
    return "_".join(value.lower().split()) if isinstance(value, str) else value


def _weapon(value: Any) -> Any:
    """A standard weapon's key. The name of any other weapon stays as it is."""
    for weapon in WEAPONS.values():
        if _term(value) in (weapon.key, _term(weapon.name)):
            return weapon.key
    return value


def plain_fields(part: Any) -> Any:
    """Of one JSON object. What cannot be understood is left for validation to name."""
    if not isinstance(part, dict):
        return part
    fields = {}
    for name, value in part.items():
        if value is None:
            continue
        if name in _TEXTS and type(value) in (int, float):
            fields[name] = str(value)
        elif name in _TERMS:
            fields[name] = _term(value)
        else:
            fields[name] = value
    return fields


def _numbers(part: dict[str, Any]) -> dict[str, Any]:
    numbers: dict[str, Any] = plain_fields(part)
    if isinstance(skills := numbers.get("skills"), dict):
        numbers["skills"] = {_term(skill): rank or 0 for skill, rank in skills.items()}
    if isinstance(weapons := numbers.get("weapons"), list):
        numbers["weapons"] = [_weapon(weapon) for weapon in weapons]
    return numbers


def _items(parts: list[Any]) -> list[Any]:
    items = [plain_fields(part) for part in parts]
    objects = [item for item in items if isinstance(item, dict)]
    own_weapons = [item.get("name") for item in objects if item.get("kind") == "weapon"]
    for item in objects:
        if "weapon" in item and item["weapon"] not in own_weapons:
            item["weapon"] = _weapon(item["weapon"])
    return items


def _distortion(part: Any) -> Any:
    distortion = plain_fields(part)
    if isinstance(distortion, dict) and distortion.get("key") == "insight":
        distortion["choice"] = _term(distortion.get("choice", ""))
    return distortion


def plain_sheet(data: dict[str, Any]) -> dict[str, Any]:
    """The file's data as Export would have written it."""
    sheet: dict[str, Any] = plain_fields(data) | {"kind": data["kind"]}
    if sheet.get("format") == "1":
        sheet["format"] = 1
    if isinstance(sheet.get("numbers"), dict):
        sheet["numbers"] = _numbers(sheet["numbers"])
    if isinstance(sheet.get("items"), list):
        sheet["items"] = _items(sheet["items"])
    for name in ("distortions", "annulled_distortions"):
        if isinstance(sheet.get(name), list):
            sheet[name] = [_distortion(part) for part in sheet[name]]
    return sheet
