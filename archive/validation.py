"""Trying an archive's contents as the pages will, so that a fault shows now and not in play."""

from pydantic import TypeAdapter, ValidationError

from campaigns.engine.models import Entry
from campaigns.engine.projection.table import project
from rulebook.board.encounter import Encounter
from rulebook.coherence import faults
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import template_of
from rulebook.events import Event
from rulebook.figures import Operator
from rulebook.invalid import refusal_for
from rulebook.maps.grid import Drawing, require_floor
from rulebook.refusal import Refusal
from rulebook.seat import CLOCK
from rulebook.sheet.numbers import Numbers
from rulebook.squad.editing import value_of, with_numbers
from rulebook.state import Prompt, State, Timer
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
    for encounter in state.all(Encounter):
        for place in encounter.combatants:
            require_floor(encounter.grid, place.square, "square")
    for prepared in state.all(Prepared):
        for npc in prepared.npcs:
            template_of(state, npc.template)
    grids = [encounter.grid for encounter in state.all(Encounter)] + [
        prepared.grid for prepared in state.all(Prepared)
    ]
    for grid in filter(None, grids):
        _DRAWING.validate_python(grid.rows)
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
