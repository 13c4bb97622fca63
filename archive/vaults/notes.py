"""Reading one note of a vault as a page."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote

from archive.vaults.files import PICTURES, Files
from archive.vaults.markdown import outside_code, split_front_matter, split_secrets
from rulebook.markup.links import holds_dice, key_of
from rulebook.pages import PageKind
from rulebook.tagged import Json
from world import limits

_KIND_WORDS = {
    PageKind.PERSON: "person people npc npcs character characters cast",
    PageKind.FACTION: "faction factions organization organizations organisation organisations",
    PageKind.PLACE: "place places location locations",
    PageKind.THING: "thing things item items",
    PageKind.LORE: "lore",
    PageKind.NOTE: "note notes",
}
_KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
_PICTURE_PROPERTIES = ("picture", "image", "cover", "portrait")
_READ = {"title", "kind", "aliases", "alias", "tags", "tag", "cssclasses", *_PICTURE_PROPERTIES}
_REFERENCE = re.compile(
    r"(?P<embed>!)?(?:"
    r"\[\[(?P<target>[^\[\]|\n]*?)(?:\\?\|(?P<label>[^\[\]\n]*+))?\]\]"
    r"|\[(?P<words>[^\[\]\n]*+)\]\((?:<(?P<spaced>[^<>\n]++)>|(?P<address>[^()\s]++))\))"
)
_SIZE = re.compile(r"(?:^|\|)\d+(?:x\d+)?$")


def _texts(value: object) -> list[str]:
    """Unquoted, `[[Sable]]` is a list in a list."""
    if isinstance(value, dict):
        return [f"{name}: {', '.join(_texts(inner))}" for name, inner in value.items()]
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    return [str(value)] if value else []


def _listed(properties: Json, *names: str) -> list[str]:
    values = [properties.get(name) for name in names]
    return _texts([value.split(",") if isinstance(value, str) else value for value in values])


def as_a_name(text: str) -> str:
    return text.replace("[[", "").replace("]]", "").translate(str.maketrans("[]|", "()/"))


@dataclass(frozen=True)
class Note:
    path: PurePosixPath
    properties: Json
    body: str

    @classmethod
    def read(cls, files: Files, path: PurePosixPath) -> "Note":
        return cls(path, *split_front_matter(files.text(path)))

    @property
    def title(self) -> str:
        given = " ".join(_texts(self.properties.get("title")))
        return limits.name_from(as_a_name(given.strip() or self.path.stem))

    @property
    def aliases(self) -> list[str]:
        return limits.aliases_from(map(as_a_name, _listed(self.properties, "aliases", "alias")))

    @property
    def tags(self) -> list[str]:
        return limits.tags_from([*_listed(self.properties, "tags", "tag"), *self.path.parent.parts])

    @property
    def kind(self) -> PageKind:
        """As its front matter says, or else its nearest folder or a tag."""
        hints = [
            *_listed(self.properties, "kind", "type"),
            *reversed(self.path.parent.parts),
            *self.tags,
        ]
        kinds = (_KINDS.get(hint.strip().lower()) for hint in hints)
        return next(filter(None, kinds), PageKind.LORE)

    @property
    def picture(self) -> str:
        """The file that its front matter names."""
        named = _texts([self.properties.get(name) for name in _PICTURE_PROPERTIES])
        return named[0].strip("![] ").partition("|")[0] if named else ""

    def texts(self) -> tuple[str, list[str]]:
        """The part for players, and the secrets. Other properties are kept as a secret."""
        text, secrets = split_secrets(self.body)
        heading, _, below = text.partition("\n")
        if heading.startswith("# ") and key_of(heading[2:]) == key_of(self.title):
            text = below.strip()
        others = {
            name: value for name, value in self.properties.items() if name not in _READ and value
        }
        if str(others.get("type")).lower() in _KINDS:
            del others["type"]
        if others:
            secrets.append("\n".join(f"- {line}" for line in _texts(others)))
        return text, secrets


@dataclass(frozen=True)
class Relinker:
    """Rewrites a note's links and embedded pictures as a page has them."""

    files: Files
    titles: Mapping[PurePosixPath, str]
    upload: Callable[[PurePosixPath], str]
    missing: set[str]
    """The pictures that are embedded and not in the vault. More are added."""

    def picture(self, target: str, source: PurePosixPath) -> str:
        """The name of its upload, if the vault has it."""
        path = self.files.meant_by(target, source)
        if path and path not in self.titles:
            return self.upload(path)
        self.missing.add(target)
        return ""

    def rewritten(self, text: str, source: PurePosixPath) -> str:
        return outside_code(
            text, lambda part: _REFERENCE.sub(lambda found: self._one(found, source), part)
        )

    def _one(self, found: re.Match[str], source: PurePosixPath) -> str:
        address = found["spaced"] or found["address"]
        if address and re.match(r"[a-zA-Z][\w+.-]*:|www\.", address):
            # Nothing is ever fetched from another site, so its picture becomes a link.
            return found[0].removeprefix("!") if found["words"] else address
        target, _, heading = (unquote(address) if address else found["target"]).partition("#")
        target = target.strip()
        label = (found["words"] or found["label"] or "").strip()
        if target.lower().endswith(PICTURES):
            words = _SIZE.sub("", label).replace("|", " ")
            name = self.picture(target, source)
            return f"![{words}]({name}.webp)" if name else words or target
        if not target:
            return label or heading
        path = self.files.meant_by(target, source)
        if path is None and address:
            return label or target
        typed = as_a_name(PurePosixPath(target).name.removesuffix(".md"))
        name = self.titles.get(path, typed) if path else typed
        if holds_dice(name):
            return label or typed
        words = label.replace("|", " ") or typed
        return f"[[{name}]]" if words == name else f"[[{name}|{words}]]"
