"""What carried and worn things do by themselves."""

from collections import Counter
from collections.abc import Iterator

from rulebook import hooks
from rulebook.dice.edges import Edge, Kind
from rulebook.economy.carrying import tell_used
from rulebook.economy.holders import SQUAD, Holdings, holdings_of, take_goods
from rulebook.economy.payments import Debt
from rulebook.figures import Figure, Npc, Operator
from rulebook.parts import Parts
from rulebook.sheet.terms import Score
from rulebook.sheet.wares import WareKind
from rulebook.state import State
from rulebook.table import Table
from rulebook.trials import Trial


@hooks.roll_edges.listen
def _edges_of_gear(has: Parts, operator: Operator, trial: Trial) -> Iterator[Edge]:
    if trial.score is Score.SPEED and operator.is_encumbered:
        yield Edge(Kind.DISADVANTAGE, operator.armor)
    wares = (good.ware for good in operator.goods)
    tools = [
        ware
        for ware in wares
        if ware.kind is WareKind.TOOL and ware.boosts and ware.skill == trial.skill
    ]
    if best := max(tools, key=lambda tool: tool.boosts, default=None):
        yield Edge(Kind.BOOST, best.name, best.boosts)


@hooks.weapon_used.listen
def _spend_a_grenade(table: Table, attacker: Figure, key: str) -> None:
    """One that is among a sheet's weapons is not counted, and never runs out."""
    if key in (*attacker.weapons, *(item.name for item in attacker.items)):
        return
    for good in attacker.goods:
        if good.ware.is_thrown and good.ware.weapon and good.ware.weapon.key == key:
            take_goods(table, attacker.ref, good.name)
            tell_used(table, attacker, good.ware)
            return


@hooks.command_ended.listen
def _end_with_their_holder(table: Table, before: State) -> None:
    """A retired Operator keeps their purse, which their sheet still shows."""
    for gone in list(table.removed.values()):
        if isinstance(gone, Npc) and (holdings := holdings_of(table.state, gone.id)).id:
            table.remove(holdings)
        elif isinstance(gone, Operator):
            for debt in table.state.all(Debt):
                if debt.holder == gone.id:
                    table.remove(debt)


@hooks.faults.listen
def _faults_of_holdings(state: State) -> Iterator[str]:
    every = state.all(Holdings)
    if max(Counter(holdings.holder for holdings in every).values(), default=0) > 1:
        yield "Two purses have the same `holder`."
    if any(holdings.credits < 0 for holdings in every):
        yield "A purse’s `credits` is below 0."
    for debt in state.all(Debt):
        if debt.holder != SQUAD.id and not state.find(Operator, debt.holder):
            yield f"The debt with {debt.party}: its `holder` is not in the squad."
