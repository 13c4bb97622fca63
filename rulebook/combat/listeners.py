"""How combat answers what happens in the other parts."""

from collections.abc import Iterator

from rulebook import hooks
from rulebook.board.encounter import encounter_in
from rulebook.coherence import unknown_skills
from rulebook.combat.compelled import AttackAtOnce
from rulebook.combat.heat import draw_heat
from rulebook.combat.morale import shaken
from rulebook.combat.starting import FightOffered
from rulebook.combat.templates import Template
from rulebook.figures import Figure, Npc, Operator
from rulebook.state import State
from rulebook.table import Table
from rulebook.trials import Trial


@hooks.survived_harm.listen
def _shake_an_npc(table: Table, figure: Figure, lost: int) -> None:
    if isinstance(figure, Npc):
        shaken(table, figure)


@hooks.roll_made.listen
def _draw_heat_for_cybertech(table: Table, figure: Figure, trial: Trial) -> None:
    if trial.cybertech:
        draw_heat(table, figure)


@hooks.lashed_out.listen
def _attack_at_once(table: Table, operator: Operator) -> None:
    table.then(AttackAtOnce(operator=operator.id))


@hooks.spotted.listen
def _offer_the_fight(table: Table, operator: Operator, npc: Npc) -> None:
    if operator.scene and not encounter_in(table.state, operator.scene):
        offer = FightOffered(scene=operator.scene)
        if all(question != offer for question, _ in table.asked):
            table.ask_once(offer)


@hooks.faults.listen
def _faults_of_templates(state: State) -> Iterator[str]:
    for template in state.all(Template):
        profile = template.profile
        yield from unknown_skills(state, f"The template {profile.name}", profile.skills)
