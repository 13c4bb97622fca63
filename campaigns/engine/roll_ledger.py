"""Adding to the permanent record of rolls, and to the index of who sees each."""

from collections.abc import Iterable

from campaigns.engine.models import Entry, Roll, RollNote, RollReader
from rulebook.seat import fewest_keys


def add_rolls(entries: Iterable[Entry]) -> list[Roll]:
    rolls = Roll.objects.bulk_create(roll for entry in entries for roll in _rolls_of(entry))
    readers = []
    for roll in rolls:
        saw_the_cover = roll.cover["to"] if roll.cover else []
        readers += _readers(roll, [*roll.audience, *saw_the_cover])
    RollReader.objects.bulk_create(readers)
    return rolls


def add_note(entry: Entry, roll: Roll, kind: str, audience: list[str]) -> None:
    """The `entry` lets the `audience` see a roll from now on."""
    RollNote.objects.create(
        game_id=entry.game_id, entry=entry, roll=roll, kind=kind, audience=audience
    )
    RollReader.objects.bulk_create(_readers(roll, audience))


def _rolls_of(entry: Entry) -> list[Roll]:
    numbered = [told for told in entry.told if "roll" in told]
    covers = {told["roll"]: told for told in numbered if "unless" in told}
    return [
        Roll(
            game_id=entry.game_id,
            entry=entry,
            number=told["roll"],
            audience=told["to"],
            event=told["event"],
            cover=covers.get(told["roll"]),
        )
        for told in numbered
        if "unless" not in told
    ]


def _readers(roll: Roll, audience: list[str]) -> list[RollReader]:
    """A timer's roll needs none, since it is in no person's list."""
    roller = roll.entry.person_id
    if roller is None:
        return []
    return [
        RollReader(game_id=roll.game_id, key=key, roller_id=roller, number=roll.number)
        for key in fewest_keys(audience)
    ]
