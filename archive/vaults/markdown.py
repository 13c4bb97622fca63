"""What Obsidian's Markdown has and a page's does not: front matter, callouts and comments."""

import re
from collections.abc import Callable

import yaml

from rulebook.refusal import Refusal
from rulebook.tagged import Json

LONGEST_FRONT_MATTER = 20_000
UNREAD = "front matter"
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|\Z)", re.DOTALL)
_CODE = re.compile(r"(^```.*?(?:^```|\Z)|^~~~.*?(?:^~~~|\Z)|`[^`\n]+`)", re.DOTALL | re.MULTILINE)
_SECRET = re.compile(r"([ \t>]*>)[ \t]*\[!(?:secret|gm|dm)\][-+]?(.*)", re.IGNORECASE)
_COMMENT = re.compile(r"%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL)
_BLOCK_ID = re.compile(r"(?:^| )\^[a-zA-Z0-9-]+$", re.MULTILINE)
_HIGHLIGHT = re.compile(r"==([^\s=][^=\n]*+)==")
_CALLOUT = re.compile(r"^(>[ \t>]*+)\[!(\w+)\][-+]?[ \t]*(.*)", re.MULTILINE)
_SET_ASIDE = re.compile(r"\x00(\d+)\x00")


class _Loader(yaml.BaseLoader):
    """Every value is text, so that `no` and `1.10` stay as typed."""

    def compose_node(self, parent: yaml.Node | None, index: object) -> yaml.Node:
        if self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError("A few references can stand for gigabytes.")
        return super().compose_node(parent, index)  # type: ignore[arg-type]


def split_front_matter(text: str) -> tuple[Json, str]:
    """Front matter that cannot be read, such as a template's, is the one property `UNREAD`."""
    found = _FRONT_MATTER.match(text)
    if found is None:
        return {}, text
    if len(found[0]) > LONGEST_FRONT_MATTER:
        raise Refusal(f"Its front matter can have {LONGEST_FRONT_MATTER:,} characters.")
    try:
        properties = yaml.load(found[1] or "", _Loader) or {}
    except (yaml.YAMLError, RecursionError):
        properties = {UNREAD: found[1].strip()}
    if not isinstance(properties, dict):  # It is only some text between two rules.
        return {}, text
    return {name.lower(): value for name, value in properties.items()}, text[found.end() :]


def with_front_matter(properties: Json, text: str) -> str:
    given = {name: value for name, value in properties.items() if value}
    return f"---\n{yaml.safe_dump(given, allow_unicode=True, sort_keys=False)}---\n{text}\n"


def outside_code(text: str, change: Callable[[str], str]) -> str:
    """Changes all of a text but its code."""
    parts = _CODE.split(text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def callout(kind: str, text: str, heading: str = "") -> str:
    lines = [f"[!{kind}] {heading}", *text.split("\n")]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def _split_callouts(text: str) -> tuple[str, list[str]]:
    """A secret callout can be inside a list or another callout, and ends where its depth does."""
    rest = []
    secrets: list[list[str]] = []
    inside = None
    for line in text.split("\n"):
        if inside and (marks := inside.match(line)):
            secrets[-1].append(line[marks.end() :])
        elif opening := _SECRET.match(line):
            inside = re.compile(rf"(?:[ \t]*>){{{opening[1].count('>')}}} ?")
            secrets.append([opening[2]])
        elif inside and secrets[-1][-1].strip() and line.strip(" \t>"):
            secrets[-1].append(line.lstrip(" \t>"))  # Markdown runs a paragraph on without marks.
        else:
            inside = None
            rest.append(line)
    return "\n".join(rest), ["\n".join(lines) for lines in secrets]


def split_secrets(text: str) -> tuple[str, list[str]]:
    """Secret callouts, and comments, which Obsidian shows to no reader either."""
    code: list[str] = []

    def take_comment(found: re.Match[str]) -> str:
        secrets.append(found[1] or found[2] or "")
        return ""

    def set_aside(found: re.Match[str]) -> str:
        code.append(found[0])
        return f"\x00{len(code) - 1}\x00"

    def put_back(part: str) -> str:
        return _SET_ASIDE.sub(lambda found: code[int(found[1])], part).strip()

    tidied = _HIGHLIGHT.sub(r"**\1**", _BLOCK_ID.sub("", _CODE.sub(set_aside, text)))
    rest, secrets = _split_callouts(tidied)
    rest = _COMMENT.sub(take_comment, rest)
    rest = _CALLOUT.sub(lambda found: f"{found[1]}**{found[3].strip() or found[2].title()}**", rest)
    return put_back(rest), list(filter(None, map(put_back, secrets)))
