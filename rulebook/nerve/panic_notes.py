"""Noting each Panic, for the fight's aftermath and the Mission's debrief."""

from collections.abc import Callable
from dataclasses import replace

from rulebook.board.encounter import encounter_of
from rulebook.figures import Entrance, Operator
from rulebook.table import Table


def _note(table: Table, operator: Operator, noted: Callable[[Entrance], Entrance]) -> None:
    """Change what is kept on them for the Mission's debrief, and for their fight's aftermath."""
    if briefed := table.operator(operator.id).briefed:
        table.change(operator, briefed=noted(briefed))
    if encounter := encounter_of(table.state, operator.id):
        entrances = tuple(
            noted(entrance) if entrance.id == operator.id else entrance
            for entrance in encounter.entrances
        )
        table.change(encounter, entrances=entrances)


def note_panic(table: Table, operator: Operator, name: str, *, private: bool) -> None:
    """`private` is for a row whose name is kept from the squad, even if they see the Panic."""
    seen_by_the_squad = table.room == table.state.readers(operator.scene)
    told_to_the_player = table.hears(operator)

    def noted(entrance: Entrance) -> Entrance:
        if seen_by_the_squad and not private:
            return replace(entrance, panics=(*entrance.panics, name))
        if seen_by_the_squad:
            entrance = replace(entrance, panics=(*entrance.panics, ""))
        if told_to_the_player:
            return replace(entrance, private_panics=(*entrance.private_panics, name))
        return replace(entrance, secret_panics=(*entrance.secret_panics, name))

    _note(table, operator, noted)


def note_shown(table: Table, operator: Operator, name: str) -> None:
    """A private row that they show the squad is no secret in the debrief either."""

    def noted(entrance: Entrance) -> Entrance:
        if name not in entrance.private_panics:
            return entrance
        seen = list(entrance.panics)
        if "" in seen:
            seen[seen.index("")] = name
        else:
            seen.append(name)
        private = list(entrance.private_panics)
        private.remove(name)
        return replace(entrance, panics=tuple(seen), private_panics=tuple(private))

    _note(table, operator, noted)
