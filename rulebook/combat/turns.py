"""Initiative, rounds and the passing of the turn."""

from rulebook.combat.board import ACTION_POINTS, Encounter, change_combatant
from rulebook.combat.harm import hurt
from rulebook.dice.edges import Edge, Kind, Pool
from rulebook.dice.rolls import Roll, throw
from rulebook.edge.core_dice import end_briefing
from rulebook.events import Event, Line
from rulebook.figures import Figure, Operator
from rulebook.nerve.traits import traits_of
from rulebook.sheet.scores import attribute_bonus
from rulebook.table import Table


class InitiativeRolled(Event, tag="initiative_rolled"):
    round: int
    rolls: tuple[Roll, ...]
    late: bool = False

    def line(self) -> Line:
        verdict = "Joining" if self.late else f"Round {self.round}"
        return Line(verdict=verdict, text="initiative", rolls=self.rolls)


def roll_initiative(table: Table, encounter: Encounter, figures: list[Figure]) -> None:
    rolls = []
    for figure in figures:
        body = Edge(Kind.FLAT, "Body", attribute_bonus(figure.body, table.settings))
        roll = throw(Pool.of(1, 10, [body]), table.dice, figure.handle)
        change_combatant(table, figure.id, initiative=roll.total, done=False)
        end_briefing(table, figure)
        rolls.append(roll)
    rolls.sort(key=lambda roll: -roll.total)
    table.tell(
        InitiativeRolled(
            round=encounter.round, rolls=tuple(rolls), late=encounter.active is not None
        )
    )


def face_the_fight(table: Table, figure: Figure) -> None:
    if isinstance(figure, Operator) and figure.conscious:
        for trait in traits_of(figure):
            trait.on_fight(table, figure)


def begin_round(table: Table, encounter: Encounter) -> None:
    encounter = table.change(
        encounter, round=encounter.round + 1, active=None, triggered=(), haunted=()
    )
    figures = [table.figure(each.id) for each in encounter.combatants]
    roll_initiative(table, encounter, [figure for figure in figures if not figure.dead])
    if not _begin_next_turn(table, encounter.id):
        table.announce("nobody_can_act", "Nobody can act this round.")


def pass_turn(table: Table, encounter: Encounter) -> None:
    """End the current turn and begin the next, in a new round if everyone has been."""
    if encounter.active:
        change_combatant(table, encounter.active, ap=0)
    if _begin_next_turn(table, encounter.id):
        return
    for combatant in encounter.combatants:
        if table.figure(combatant.id).bleeding:
            hurt(table, combatant.id, table.settings.bleed, "bleeding out")
    begin_round(table, encounter)


def _begin_next_turn(table: Table, encounter_id: str) -> bool:
    encounter = table.state.get(Encounter, encounter_id)
    for combatant in encounter.order(table.state):
        if combatant.done:
            continue
        figure = table.figure(combatant.id)
        change_combatant(table, figure.id, done=True, full_defense=False)
        if figure.conscious:
            ap = ACTION_POINTS - combatant.knocked_down
            change_combatant(table, figure.id, ap=ap, knocked_down=False)
            table.change(encounter, active=figure.id, turn=encounter.turn + 1)
            table.announce("turn_began", f"{figure.handle}’s turn.", about=figure)
            face_the_fight(table, figure)
            return True
    return False
