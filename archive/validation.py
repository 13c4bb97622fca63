"""Trying an archive's contents as the pages will, so that a fault shows now and not in play."""

from collections import Counter

from pydantic import TypeAdapter, ValidationError

from archive.format import LedgerLine
from campaigns.engine.models import Entry
from campaigns.engine.projection.table import project
from rulebook.board.positions import squares_in
from rulebook.board.scene_maps import map_in
from rulebook.coherence import faults
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import template_of
from rulebook.economy.holders import SQUAD, credits_of
from rulebook.events import Event
from rulebook.figures import Operator
from rulebook.invalid import refusal_for
from rulebook.mapping.walls import require_room_for
from rulebook.maps.grid import Drawing, require_floor
from rulebook.refusal import Refusal
from rulebook.seat import CLOCK
from rulebook.sheet.numbers import Numbers
from rulebook.squad.editing import value_of, with_numbers
from rulebook.state import Prompt, Scene, State, Timer
from rulebook.table import Command, Step

_DRAWING = TypeAdapter(Drawing)


def check_entry(entry: Entry) -> Entry:
    Command.family[entry.command]
    for told in entry.told:
        Event.load(told["event"]).line()
    return entry


def check_state(state: State) -> None:
    for operator in state.all(Operator):
        values = {name: value_of(operator, name) for name in Numbers.model_fields}
        try:
            with_numbers(
                operator, Numbers.model_validate(values, context={"skills": state.settings.skills})
            )
        except (ValidationError, Refusal) as fault:
            refusal = fault if isinstance(fault, Refusal) else refusal_for(fault)
            raise Refusal(f"{operator.handle}: {refusal.message}") from None
    for prepared in state.all(Prepared):
        for npc in prepared.npcs:
            template_of(state, npc.template)
    _check_maps(state)
    for prompt in state.all(Prompt):
        for waiting in prompt.queue:
            Step.load(waiting["step"])
    for timer in state.all(Timer):
        Command.load(timer.command)
        if timer.due.tzinfo is None:
            raise Refusal("A timer’s due time needs its time zone.")
    if misfit := next(faults(state), None):
        raise Refusal(misfit)
    project(state, CLOCK)


def _check_maps(state: State) -> None:
    shown = [found for scene in state.all(Scene) if (found := map_in(state, scene.id))]
    for layout in filter(None, [*shown, *(prepared.layout for prepared in state.all(Prepared))]):
        _DRAWING.validate_python(layout.grid.rows)
        if require_room_for(layout.fittings) != layout.fittings.cropped(layout.grid):
            raise Refusal("A map has a wall, door or pin that is not on it.")
    for scene in state.all(Scene):
        on_the_table = map_in(state, scene.id)
        for square in squares_in(state, scene.id).values():
            require_floor(on_the_table.grid if on_the_table else None, square, "square")


def check_ledger(lines: list[LedgerLine], state: State) -> None:
    sums: Counter[str] = Counter()
    for line in lines:
        sums[str(line.operator or SQUAD.id)] += line.amount
    for purse in (SQUAD, *(operator.ref for operator in state.all(Operator))):
        if sums[purse.id] != (held := credits_of(state, purse.id)):
            raise Refusal(
                f"{purse} has {held:,} credits, and lines that add up to {sums[purse.id]:,}."
            )
