"""What an archive's ids, people and entries are called on this site, as an import learns it."""

import hashlib
import re
from uuid import UUID

from archive import format as fmt
from rulebook.refusal import Refusal

UUID_PATTERN = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Names:
    def __init__(self, game_id: UUID) -> None:
        self.game_id = game_id
        self.people: dict[int | None, int | None] = {None: None}
        self.entries: dict[int, int] = {}
        self.pictures: set[str] = set()
        """The uploads that have been named, and are yet to be restored."""

    def new_id(self, text: str) -> str:
        """Ids are new, so that a site can hold the original too. They keep their order."""
        if not UUID_PATTERN.fullmatch(text):
            return text
        tail = hashlib.sha256(f"{self.game_id}{text}".encode()).hexdigest()
        return f"{text[:18]}-{tail[:4]}-{tail[4:16]}"

    def person(self, number: int | None, field: str) -> int | None:
        if number not in self.people:
            raise Refusal(f"`{field}` is {number}, and nobody in `people` has that number.")
        return self.people[number]

    def entry_id(self, number: int, field: str) -> int:
        if number not in self.entries:
            raise Refusal(f"`{field}` is {number}, and {fmt.LOG} has no such entry.")
        return self.entries[number]

    def key(self, text: str) -> str:
        found = re.fullmatch(r"person:([0-9]{1,9})", text)
        return f"person:{self.people.get(int(found[1])) or 0}" if found else text

    def keys(self, audience: list[str]) -> list[str]:
        return sorted(map(self.key, audience))
