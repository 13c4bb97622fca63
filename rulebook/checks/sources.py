"""Gathering what helps and hinders a roll, each with its source."""

from collections.abc import Iterable
from dataclasses import replace

from rulebook import hooks
from rulebook.checks.stacks import stack_edges
from rulebook.dice.edges import BOOST, Edge, Kind
from rulebook.figures import Figure, Operator
from rulebook.parts import Parts
from rulebook.refusal import Refusal
from rulebook.seat import Seat
from rulebook.settings import Settings
from rulebook.sheet.gear import Talent
from rulebook.sheet.terms import skill_label
from rulebook.trials import Trial

PRACTICE = "practice"


def training(figure: Figure, skill: str, settings: Settings) -> list[Edge]:
    """The attribute and the Skill rank, which every roll but a d100 adds."""
    attribute = settings.skills.get(skill)
    if attribute is None:
        raise Refusal(f"This campaign has no Skill {skill!r}.", field="skill")
    return [
        Edge(Kind.FLAT, attribute.label, attribute_bonus(figure.attribute(attribute), settings)),
        Edge(Kind.FLAT, skill_label(skill), figure.skills.get(skill, 0)),
    ]


def wounds(figure: Figure) -> Edge:
    """What an opposed roll loses in place of a higher TN."""
    return Edge(Kind.FLAT, figure.wound.label, -figure.wound.penalty)


def involves_cybertech(figure: Figure, trial: Trial) -> bool:
    return trial.cybertech or any(
        (trial.skill and item.skill == trial.skill)
        or (item.bonus and item.score is trial.score and not trial.weapon)
        for item in figure.cybertech
    )


def admitted(has: Parts, edges: Iterable[Edge]) -> list[Edge]:
    """Without edge dice, what would be a Boost or a Boon is Advantage, or else a plain bonus."""
    if has.edge_dice:
        return list(edges)
    kept = []
    for edge in edges:
        if edge.kind in (Kind.BOOST, Kind.BOON) and has.advantage:
            kept.append(Edge(Kind.ADVANTAGE, edge.source, min(1, edge.amount)))
        elif edge.kind in (Kind.BOOST, Kind.BOON):
            kept.append(Edge(Kind.FLAT, edge.source, BOOST * edge.amount))
        elif edge.kind in (Kind.FLAT, Kind.BOTHER, Kind.ADVANTAGE, Kind.DISADVANTAGE):
            kept.append(edge)
    return kept


def sheet_edges(has: Parts, figure: Figure, trial: Trial) -> list[Edge]:
    """What the sheet gives this roll: Background, CyberTech, Talents, effects and Distortions."""
    if not isinstance(figure, Operator):
        return []
    edges = []
    if has.edge_dice and trial.skill in figure.background_skills:
        edges.append(Edge(Kind.BOON, f"{figure.background.label} Background"))
    for item in figure.cybertech:
        if trial.skill and item.skill == trial.skill:
            edges.append(Edge(Kind.BOOST, item.name, item.boosts))
            edges.append(Edge(Kind.WILD, item.name, item.wild_die or 0))
    trial = replace(trial, cybertech=involves_cybertech(figure, trial))
    uses = {trial.skill, trial.weapon} - {None}
    for talent in figure.items:
        if isinstance(talent, Talent) and talent.wild_die and uses & {talent.skill, talent.weapon}:
            edges.append(Edge(Kind.WILD, talent.name, talent.wild_die))
    return admitted(has, edges + hooks.roll_edges(has, figure, trial))


def own_edges(has: Parts, figure: Figure, trial: Trial) -> list[Edge]:
    """Everything that a figure brings to an attack or a check of their own."""
    stacked = stack_edges(figure) if has.edge_dice else []
    return [*sheet_edges(has, figure, trial), *stacked, *admitted(has, figure.next_roll)]


def roll_mark(settings: Settings, seat: Seat) -> str:
    """How the log marks a roll that nobody asked for."""
    if seat.is_control:
        return ""
    return PRACTICE if settings.unasked_rolls == "practice" else "unasked"


def can_check(figure: Figure) -> bool:
    return figure.conscious or (isinstance(figure, Operator) and figure.presence)


def attribute_bonus(score: int, settings: Settings) -> int:
    return score if settings.attribute_bonus == "score" else (score - 5) // 2
