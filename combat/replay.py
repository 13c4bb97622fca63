"""A round's report, played again on its map. It is made from what its reader was told."""

import json
from dataclasses import dataclass, field

from campaigns.engine.projection.faces import face_named
from campaigns.engine.projection.log import EntryView, EventView
from campaigns.engine.projection.viewer import Viewer
from combat.maps import drawing
from combat.maps.drawing import Drawing, Fog, Token
from rulebook.combat.encounters import LeftEncounter
from rulebook.combat.exchanges import Attacked
from rulebook.events import Envelope, Line
from rulebook.exploring.doors import DoorSwung
from rulebook.exploring.walks import Moved
from rulebook.figures import Wound
from rulebook.harm import Died, Hurt, NpcHurt
from rulebook.headings import Acts
from rulebook.maps.grid import Grid, Square
from rulebook.maps.layout import BARE
from rulebook.pace.recap import Opening, Recap, RoundOutcomes
from rulebook.talk import Posted


@dataclass
class Step:
    lines: list[Line]
    tokens: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each token that it changes: its `square`, its `wound`, or whether it is `shown`."""
    doors: dict[str, bool] = field(default_factory=dict)
    """Whether each door that it changes is then open."""
    route: str = ""
    fire: str = ""

    @property
    def as_json(self) -> str:
        return json.dumps(
            {"tokens": self.tokens, "doors": self.doors, "route": self.route, "fire": self.fire}
        )


@dataclass(frozen=True)
class Replay:
    drawing: Drawing
    tokens: list[Token]
    steps: list[Step]


def replay_of(entry: EntryView, viewer: Viewer) -> Replay | None:
    opening = _opening_of(entry)
    if opening is None:
        return None
    faces = viewer.faces([position.who.id for position in opening.positions])
    tokens = [
        Token(
            id=f"replayed-{position.who.id}",
            name=position.who.name,
            face=faces.get(position.who.id) or face_named(position.who.name),
            square=position.square,
            round=position.with_squad,
        )
        for position in opening.positions
    ]
    steps = _Steps(opening)
    for view in entry.events:
        if not isinstance(view.event, Recap | Posted):
            steps.add(view)
    # The map's picture may have been replaced since, so only its walls and cover are drawn.
    fog = None if opening.explored is None else Fog(opening.explored, opening.explored)
    floor_plan = Drawing(
        f"replay-{entry.number}", Grid(opening.grid.rows), opening.fittings or BARE, fog=fog
    )
    return Replay(floor_plan, tokens, steps.steps)


def _opening_of(entry: EntryView) -> Opening | None:
    for view in entry.events:
        if isinstance(view.event, Recap) and isinstance(view.event.facts, RoundOutcomes):
            return view.event.facts.opening
    return None


class _Steps:
    """Cuts a report into steps: one for each Move, and one for each other action."""

    def __init__(self, opening: Opening) -> None:
        self.steps = [Step([Line(text="The round begins.")])]
        self._squares: dict[str, Square] = {
            position.who.id: position.square for position in opening.positions
        }
        self._late = {position.who.id for position in opening.positions if position.late}
        self._has_an_action = True
        for position in opening.positions:
            self._change(
                position.who.id,
                square=str(position.square),
                wound=position.wound.value,
                shown="no" if position.late else "yes",
            )

    def add(self, view: EventView) -> None:
        is_an_action = view.what in (Acts.tag, Moved.tag, DoorSwung.tag)
        if view.line.heading or (is_an_action and self._has_an_action):
            self.steps.append(Step([]))
            self._has_an_action = False
        self._has_an_action |= is_an_action
        self.steps[-1].lines.append(view.line)
        subject = view.stored.get("subject") or ""
        if subject in self._late:
            self._change(subject, shown="yes")
        match view.event.facts if isinstance(view.event, Envelope) else view.event:
            case Moved(path=[*_, end] as path) if subject in self._squares:
                self._squares[subject] = end
                self._change(subject, square=str(end))
                self.steps[-1].route = drawing.line(path)
            case Attacked(target=target) if {subject, target} <= self._squares.keys():
                self.steps[-1].fire = drawing.line([self._squares[subject], self._squares[target]])
            case Hurt(wound=wound) | NpcHurt(wound=wound):
                self._change(subject, wound=wound.value)
            case DoorSwung(door=door, open=is_open):
                self.steps[0].doors.setdefault(door, not is_open)
                self.steps[-1].doors[door] = is_open
            case Died():
                self._change(subject, wound=Wound.DEAD.value)
            case LeftEncounter():
                self._change(subject, shown="no")

    def _change(self, figure_id: str, **change: str) -> None:
        if figure_id in self._squares:
            self.steps[-1].tokens.setdefault(f"replayed-{figure_id}", {}).update(change)
