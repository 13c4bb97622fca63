"""What pydantic finds wrong, in words that say what to do."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rulebook.refusal import Invalid

_A_LIST = "Give a list"
_AN_OBJECT = "Give an object, with its fields by name"
_A_TIME = "Give a date and a time with its zone, such as 2030-01-07T12:00Z"
_WORDS = {
    "missing": "This is required",
    "extra_forbidden": "There is no such field",
    "unexpected_keyword_argument": "There is no such field",
    "greater_than_equal": "Give a number greater than or equal to {ge}",
    "greater_than": "Give a number greater than {gt}",
    "less_than_equal": "Give a number less than or equal to {le}",
    "less_than": "Give a number less than {lt}",
    "too_long": "Give at most {max_length}",
    "too_short": "Give at least {min_length}",
    "string_too_long": "This can have at most {max_length} characters",
    "string_too_short": "This needs at least {min_length} characters",
    "string_pattern_mismatch": "This is not in the form that is expected",
    "enum": "Choose {expected}",
    "literal_error": "Choose {expected}",
    "union_tag_invalid": "For {discriminator}, choose one of {expected_tags}",
    "union_tag_not_found": "Say which {discriminator} it is",
    "json_invalid": "This is not JSON, or it has a broken escape",
    "timezone_aware": _A_TIME,
}
_WORDS_BY_KIND = {
    "int": "Give a whole number",
    "float": "Give a number",
    "bool": "Give true or false",
    "string": "Give text",
    "uuid": "Give an id",
    "datetime": _A_TIME,
    **dict.fromkeys(("list", "tuple", "set"), _A_LIST),
    **dict.fromkeys(("dict", "model", "dataclass", "mapping"), _AN_OBJECT),
}


def in_words(error: ErrorDetails) -> str:
    kind = error["type"]
    if kind == "value_error":  # One of ours.
        return error["msg"].removeprefix("Value error, ")
    if kind in _WORDS:
        return _WORDS[kind].format_map(error.get("ctx", {}))
    return _WORDS_BY_KIND.get(kind.partition("_")[0], "That value cannot be used here")


def refusal_for(invalid: ValidationError, *, name_the_field: bool = True) -> Invalid:
    error = invalid.errors(include_url=False)[0]
    path = [str(part)[:40] for part in error["loc"] if "[" not in str(part)]
    prefix = f"{'.'.join(path)}: " if path and name_the_field else ""
    refusal = Invalid(f"{prefix}{in_words(error)}.", field=path[-1] if path else "")
    refusal.names_its_field = bool(prefix)
    return refusal
