"""Carrying out one order on a board that has changed since it was given."""

from collections.abc import Collection, Iterator

from rulebook.board.actions import FightAction
from rulebook.board.positions import enemies, others_in_the_fight
from rulebook.combat.attack import Attack
from rulebook.combat.programs import Deploy
from rulebook.combat.stances import spares_friends
from rulebook.events import Fact, Line, Tellable, Tone
from rulebook.figures import Figure, Npc
from rulebook.pace.intentions import CloseOn
from rulebook.pace.orders import Fallback
from rulebook.refs import Ref
from rulebook.secrecy import Readers
from rulebook.state import State
from rulebook.table import Table


def _without_the_gone(state: State, figure: Figure, attack: Attack) -> Attack:
    """A blast with no map still catches those of its targets who are there."""
    there = {figure.id, *(other.id for other in others_in_the_fight(state, figure))}
    named = [figure_id for figure_id in (attack.target, *attack.targets) if figure_id in there]
    if not (attack.targets and named):
        return attack
    return attack.model_copy(update={"target": named[0], "targets": tuple(named[1:])})


def _other_targets(state: State, figure: Figure, action: FightAction) -> Iterator[FightAction]:
    for enemy in enemies(state, figure):
        other = action.model_copy(update={"target": enemy.id})
        if isinstance(other, Attack):
            other = other.model_copy(update={"targets": ()})
            if other.weapon in (weapon.key for weapon in figure.arms) and spares_friends(
                state, other
            ):
                yield other
        elif isinstance(other, CloseOn | Deploy):
            yield other


def _fell(state: State, figure: Figure, action: FightAction, were_up: Collection[str]) -> str:
    """Nobody goes on at a target who fell in this round. They do go on to a fallen friend."""
    target = state.find(Figure, action.target_id)
    if target is None or target.conscious or target.id not in were_up:
        return ""
    match action:
        case Attack(targets=()) | Deploy():
            pointless = True
        case _:
            pointless = isinstance(action, CloseOn) and figure.opposes(target)
    return f"{target.handle} is {target.plight}." if pointless else ""


class OrderDropped(Fact, tag="order_dropped"):
    who: Ref
    command: str
    order: str
    reason: str
    instead: str

    def redacted(self, readers: Readers) -> Tellable | None:
        """Why an NPC's order failed can give its numbers away."""
        return None if readers.state.find(Npc, self.who.id) else self

    def line(self) -> Line:
        text = f"{self.order}. {self.reason}"
        if self.instead:
            return Line(
                verdict="New target", text=f"{text} Instead: {self.instead}.", tone=Tone.WARN
            )
        return Line(verdict="Dropped", text=text, tone=Tone.WARN)


def carry_out(
    table: Table,
    figure: Figure,
    action: FightAction,
    fallback: Fallback,
    were_up: Collection[str],
) -> None:
    state = table.state
    place = len(table.told)
    if isinstance(action, Attack):
        action = _without_the_gone(state, figure, action)
    if not (reason := _fell(state, figure, action, were_up) or table.attempt(action)):
        return
    target = state.find(Figure, action.target_id)
    hostile = figure.opposes(target) if target else bool(action.target_id)
    instead = ""
    if hostile and fallback is Fallback.NEAREST:
        for other in _other_targets(state, figure, action):
            if not table.attempt(other):
                instead = other.describe(state)
                break
    dropped = OrderDropped(
        who=figure.ref,
        command=action.tag,
        order=action.describe(state),
        reason=reason,
        instead=instead,
    )
    with table.telling_at(place):
        table.tell(dropped)
