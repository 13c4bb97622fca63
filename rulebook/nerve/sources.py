"""Gathering what helps and hinders a roll, each with its source."""

from dataclasses import replace

from rulebook.dice.edges import Edge, Kind
from rulebook.figures import Figure, Operator
from rulebook.limits import Count
from rulebook.nerve.effects import end_effect
from rulebook.nerve.traits import Trial, effects_of, traits_of
from rulebook.settings import Settings
from rulebook.sheet.gear import Talent
from rulebook.sheet.scores import attribute_bonus
from rulebook.sheet.terms import SKILLS, skill_label
from rulebook.table import FigureCommand, Table

PRACTICE = "practice"


class RollCommand(FigureCommand):
    """A command whose roll takes the help and hindrance that the roller names."""

    advantage: Count = 0
    disadvantage: Count = 0
    boons: Count = 0
    banes: Count = 0
    boosts: Count = 0
    bothers: Count = 0
    cybertech: bool = False

    def named_edges(self) -> list[Edge]:
        counts = {
            Kind.BOON: self.boons,
            Kind.BANE: self.banes,
            Kind.BOOST: self.boosts,
            Kind.BOTHER: self.bothers,
            Kind.ADVANTAGE: self.advantage,
            Kind.DISADVANTAGE: self.disadvantage,
        }
        return [Edge(kind, "", count) for kind, count in counts.items()]


def training(figure: Figure, skill: str, settings: Settings) -> list[Edge]:
    """The attribute and the Skill rank, which every roll but a d100 adds."""
    attribute = SKILLS[skill]
    return [
        Edge(Kind.FLAT, attribute.label, attribute_bonus(figure.attribute(attribute), settings)),
        Edge(Kind.FLAT, skill_label(skill), figure.skills.get(skill, 0)),
    ]


def standing_edges(figure: Figure, trial: Trial) -> list[Edge]:
    """What the sheet gives this roll: Background, CyberTech, Talents, effects and Distortions."""
    if not isinstance(figure, Operator):
        return []
    edges = []
    if trial.skill in figure.background_skills:
        edges.append(Edge(Kind.BOON, f"{figure.background.label} Background"))
    for item in figure.cybertech:
        if trial.skill and item.skill == trial.skill:
            edges.append(Edge(Kind.BOOST, item.name, item.boosts))
            edges.append(Edge(Kind.WILD, item.name, item.wild_die or 0))
            trial = replace(trial, cybertech=True)
        elif item.bonus and item.score is trial.score and not trial.weapon:
            trial = replace(trial, cybertech=True)
    uses = {trial.skill, trial.weapon} - {None}
    for talent in figure.items:
        if isinstance(talent, Talent) and talent.wild_die and uses & {talent.skill, talent.weapon}:
            edges.append(Edge(Kind.WILD, talent.name, talent.wild_die))
    for trait in traits_of(figure):
        edges += trait.edges(figure, trial)
    return edges


def own_edges(figure: Figure, trial: Trial) -> list[Edge]:
    """Everything that a figure brings to an attack or a check of their own."""
    return [*standing_edges(figure, trial), *figure.next_roll]


def use_up(table: Table, figure: Figure, trial: Trial) -> None:
    """End what lasted only until this roll."""
    table.change(figure, next_roll=())
    if isinstance(figure, Operator):
        for row in effects_of(figure):
            if row.is_used_by(trial):
                end_effect(table, figure.id, row)


def is_unasked(table: Table) -> bool:
    return not table.seat.is_control


def is_practice(table: Table) -> bool:
    return is_unasked(table) and table.settings.unasked_rolls == "practice"


def roll_mark(table: Table) -> str:
    """How the log marks a roll that nobody asked for."""
    return PRACTICE if is_practice(table) else "unasked" if is_unasked(table) else ""


def require_able_to_check(table: Table, figure: Figure) -> None:
    presence = isinstance(figure, Operator) and figure.presence
    table.require(
        figure.conscious or presence, f"{figure.handle} is {figure.plight}, and cannot roll."
    )
