"""Turning the lines of an archive's log back into entries, with their posts and rolls."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from archive import format as fmt
from archive.batches import Batches, sized_batches
from archive.names import Names
from archive.reading import at, parsed, validated
from archive.unzipping import Contents
from archive.validation import check_entry
from campaigns.engine import roll_ledger
from campaigns.engine.models import Entry, Game, Roll
from posts import index
from posts.models import EarlierText, PostRow
from rulebook.events import picture_in
from rulebook.refusal import Refusal

LOG_PERCENT = 90
"""How far an import is said to have got once its log is written."""
_ENTRY = TypeAdapter(fmt.Entry)


@dataclass(frozen=True)
class _Line:
    """A line of the log, checked and ready to be written."""

    number: int
    entry: fmt.Entry
    row: Entry
    posts: list[PostRow]


@dataclass
class LogUnpacker:
    game: Game
    batches: Batches
    names: Names

    def unpack(self, contents: Contents) -> None:
        """Lines are parsed between the writes, while nothing is locked."""
        for batch in sized_batches(contents.log(), lambda line: len(line[1])):
            lines = [self._line(number, text) for number, text, _ in batch]
            self._write_lines(lines, LOG_PERCENT * batch[-1][2])

    def _line(self, number: int, text: str) -> _Line:
        where = f"{fmt.LOG}, line {number}"
        entry = validated(_ENTRY, fmt.rewritten(parsed(text, where), self.names.new_id), where)
        with at(where):
            if entry.number <= next(reversed(self.names.entries), 0):
                raise Refusal("Each number must be higher than the last.")
            self.names.entries[entry.number] = 0
            row = check_entry(self._entry(entry))
            return _Line(number, entry, row, index.rows_for(row, pinned=entry.pinned))

    def _write_lines(self, lines: list[_Line], percent: float) -> None:
        span = f"lines {lines[0].number} to {lines[-1].number}"
        with self.batches.write(percent):
            Entry.objects.bulk_create(line.row for line in lines)
            with at(f"{fmt.LOG}, the `roll` numbers of {span}"):
                rolls = roll_ledger.add_rolls(line.row for line in lines)
            PostRow.objects.bulk_create(post for line in lines for post in line.posts)
            for line in lines:
                for earlier in line.entry.earlier:
                    self._earlier_text(line.row, earlier)
                for note in line.entry.roll_notes:
                    with at(f"{fmt.LOG}, line {line.number}, roll_notes"):
                        self._roll_note(line.row, note)
        self.names.entries.update((line.row.number, line.row.pk) for line in lines)
        self.game.rolls = max([self.game.rolls, *(roll.number for roll in rolls)])

    def _earlier_text(self, row: Entry, earlier: fmt.EarlierText) -> None:
        text = EarlierText.objects.create(entry=row, place=earlier.place, text=earlier.text)
        EarlierText.objects.filter(pk=text.pk).update(replaced_at=earlier.replaced_at)

    def _roll_note(self, row: Entry, note: fmt.RollNote) -> None:
        roll = Roll.objects.filter(game=self.game.pk, number=note.roll).first()
        if roll is None:
            raise Refusal(f"there is no roll {note.roll} before it.")
        roll_ledger.add_note(row, roll, note.kind, self.names.keys(note.audience))

    def _told(self, told: fmt.Told) -> dict[str, Any]:
        self.names.pictures.add(picture_in(told.event))
        stored: dict[str, Any] = told.model_dump(exclude_none=True) | {"event": told.event}
        for name in ("to", "unless"):
            if name in stored:
                stored[name] = self.names.keys(stored[name])
        return stored

    def _entry(self, entry: fmt.Entry) -> Entry:
        told = [self._told(part) for part in entry.told]
        fields = entry.model_dump(exclude={"person", "told", "pinned", "roll_notes", "earlier"})
        return Entry(
            game_id=self.game.pk,
            revision=0,
            person_id=self.names.person(entry.person, "person"),
            told=told,
            **fields,
        )
