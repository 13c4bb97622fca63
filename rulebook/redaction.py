"""Working out which version of an event each part of its audience reads."""

from functools import reduce

from rulebook.events import Tellable, Told
from rulebook.figures import Operator
from rulebook.seat import CONTROL, EVERYONE, NOBODY, Audience, control_and, includes, overlap
from rulebook.secrecy import Readers, aware_of
from rulebook.state import State


def versions(
    state: State, event: Tellable, audience: Audience, unless: Audience = NOBODY
) -> list[Told]:
    """The event for those who may know all of it, and then what is left of it for the others.

    No reader gets a version that names a figure of whom they do not know.
    """
    found: list[tuple[Tellable, Audience]] = []
    for circle in _circles(state, event, audience):
        version = _as_read_by(Readers(state, circle), event)
        if version is None:
            continue
        if found and found[-1][0] == version:
            circle |= found.pop()[1]
        found.append((version, EVERYONE if circle >= EVERYONE else circle))

    told = []
    for version, circle in found:
        if not includes(unless, circle):
            told.append(Told(version.as_event(), circle, unless))
            unless |= circle
    return told


def _circles(state: State, event: Tellable, audience: Audience) -> list[Audience]:
    """The parts of an audience that can know different things, with those who know most first."""
    figures = event.figures_named(state)
    players = control_and(*(figure.id for figure in figures[:1] if isinstance(figure, Operator)))
    aware = reduce(overlap, (aware_of(state, figure) for figure in figures), EVERYONE)
    circles = (overlap(audience, circle) for circle in (CONTROL, players, aware, EVERYONE))
    return [circle for circle in dict.fromkeys(circles) if circle]


def _as_read_by(readers: Readers, event: Tellable) -> Tellable | None:
    if readers.are_control:
        return event
    version = event.redacted(readers)
    if version is None:
        return None
    named = version.figures_named(readers.state)
    return version if all(readers.know_of(figure.id) for figure in named) else None
