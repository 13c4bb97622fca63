"""Laying out a sheet for one viewer."""

from dataclasses import replace

from campaigns.engine.projection.figures import OperatorView
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.viewer import Viewer
from operators.models import OperatorRow
from operators.record import record_of
from operators.retired import serving_or_retired
from rulebook.checks.skill_dice import SKILL_BONUS
from rulebook.checks.sources import attribute_bonus
from rulebook.figures import Wound
from rulebook.sheet.numbers import worded
from rulebook.sheet.terms import SAVES, STATS, Attribute, Score, skill_label

PUBLIC_TEXT = (
    "pronouns",
    "credits",
    "bio",
    "gear",
    "player__username",
    "player__shown_as",
)


_SKILL_ROLLS = {
    "core": ("core-check", "tap for 2d10"),
    "d20": ("d20-check", "tap for a d20"),
    "d100": ("skills-on-a-stat", "tap to pick a Stat"),
}
"""The rule that explains each, and a hint."""


def own_operator(table: TableView) -> OperatorView | None:
    """Their latest living Operator. Any others are a tap away in the squad."""
    own = table.own_operators
    living = [operator for operator in own if operator.wound is not Wound.DEAD]
    return (living or own)[-1] if own else None


def sheet_context(viewer: Viewer, operator_id: str) -> dict[str, object]:
    operator = serving_or_retired(viewer, operator_id)
    return laid_out(viewer, operator) if operator else {}


def own_sheet_context(viewer: Viewer, argument: str) -> dict[str, object]:
    operator = own_operator(viewer.table)
    return laid_out(viewer, operator) if operator else {"is_own": True}


def laid_out(viewer: Viewer, operator: OperatorView) -> dict[str, object]:
    settings = viewer.settings
    readable = (*PUBLIC_TEXT, "notes") if operator.yours else PUBLIC_TEXT
    retired = viewer.table.operator(operator.id) is None
    attributes = [_attribute(viewer, operator, attribute) for attribute in Attribute]
    skills = [skill for attribute in Attribute for skill in _skills(viewer, operator, attribute)]
    trained = [skill for skill in skills if skill["rank"] or skill["boon"] or skill["is_fitted"]]
    return {
        # Nobody acts for the retired, though their player and Control still read their secrets.
        "operator": replace(operator, yours=False) if retired else operator,
        "retired": retired,
        "text": OperatorRow.objects.values(*readable).get(pk=operator.id),
        "worded": {name: worded(value) for name, value in operator.base.items()},
        "stats": [_score(operator, stat) for stat in STATS],
        "saves": [_score(operator, save) for save in SAVES],
        "attributes": attributes,
        "skill_rule": _SKILL_ROLLS[settings.skill_roll][0],
        "skill_hint": _SKILL_ROLLS[settings.skill_roll][1],
        "fields": [(field, field.value_in(operator.fields)) for field in settings.sheet_fields],
        "trained": trained,
        "untrained": [skill for skill in skills if skill not in trained],
        "lists": [
            (kind, title, [item for item in operator.items if item.kind == kind])
            for kind, title in (
                ("weapon", "Custom weapons"),
                ("cybertech", "CyberTech"),
                ("talent", "Talents"),
                ("program", "Programs"),
            )
            if kind != "program" or settings.has.programs
        ],
        "record": record_of(operator) if settings.nerve else [],
        "has_a_namesake": sum(other.handle == operator.handle for other in viewer.table.squad) > 1,
    }


def _score(operator: OperatorView, score: Score) -> dict[str, object]:
    distortions = {distortion.name for distortion in operator.distortions}
    return {
        "name": score.value,
        "label": score.label,
        "sum": operator.sums[score],
        "distorted": any(part.source in distortions for part in operator.sums[score].parts),
        "prime": operator.base["prime_save"] is score,
    }


def _attribute(viewer: Viewer, operator: OperatorView, attribute: Attribute) -> dict[str, object]:
    score = getattr(operator, attribute)
    bonus = attribute_bonus(score, viewer.table.settings)
    return {"name": attribute.value, "label": attribute.label, "score": score, "bonus": bonus}


def _skills(
    viewer: Viewer, operator: OperatorView, attribute: Attribute
) -> list[dict[str, object]]:
    bonus = attribute_bonus(getattr(operator, attribute), viewer.table.settings)
    has = viewer.settings.has
    boons = operator.base["background_skills"]
    assert isinstance(boons, tuple)
    return [
        {
            "name": skill,
            "label": skill_label(skill),
            "attribute": attribute.label,
            "rank": (rank := operator.skills.get(skill, 0)),
            "total": rank * SKILL_BONUS if has.stat_skills else bonus + rank,
            "boon": has.edge_dice and skill in boons,
            "is_fitted": any(getattr(item, "skill", None) == skill for item in operator.items),
        }
        for skill, governed_by in viewer.table.settings.skills.items()
        if governed_by is attribute
    ]
