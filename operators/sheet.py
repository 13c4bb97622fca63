"""Laying out a sheet for one viewer."""

from dataclasses import replace

from campaigns.engine.projection.figures import OperatorView
from campaigns.engine.projection.viewer import Viewer
from operators.models import OperatorRow
from operators.record import record_of
from operators.retired import serving_or_retired
from rulebook.checks.sources import attribute_bonus
from rulebook.sheet.numbers import worded
from rulebook.sheet.terms import SAVES, STATS, Attribute, Score, skill_label

PUBLIC_TEXT = (
    "pronouns",
    "credits",
    "bio",
    "gear",
    "portrait",
    "player__username",
    "player__shown_as",
)


def sheet_context(viewer: Viewer, operator_id: str) -> dict[str, object]:
    operator = serving_or_retired(viewer, operator_id)
    return laid_out(viewer, operator) if operator else {}


def laid_out(viewer: Viewer, operator: OperatorView) -> dict[str, object]:
    readable = (*PUBLIC_TEXT, "notes") if operator.yours else PUBLIC_TEXT
    retired = viewer.table.operator(operator.id) is None
    return {
        # Nobody acts for the retired, though their player and Control still read their secrets.
        "operator": replace(operator, yours=False) if retired else operator,
        "retired": retired,
        "text": OperatorRow.objects.values(*readable).get(pk=operator.id),
        "worded": {name: worded(value) for name, value in operator.base.items()},
        "stats": [_score(operator, stat) for stat in STATS],
        "saves": [_score(operator, save) for save in SAVES],
        "attributes": [_attribute(viewer, operator, attribute) for attribute in Attribute],
        "lists": [
            (kind, title, [item for item in operator.items if item.kind == kind])
            for kind, title in (
                ("weapon", "Custom weapons"),
                ("cybertech", "CyberTech"),
                ("talent", "Talents"),
                ("program", "Programs"),
            )
        ],
        "record": record_of(operator),
        "has_a_namesake": sum(other.handle == operator.handle for other in viewer.table.squad) > 1,
    }


def _score(operator: OperatorView, score: Score) -> dict[str, object]:
    return {
        "name": score.value,
        "label": score.label,
        "sum": operator.sums[score],
        "prime": operator.base["prime_save"] is score,
    }


def _attribute(viewer: Viewer, operator: OperatorView, attribute: Attribute) -> dict[str, object]:
    score = getattr(operator, attribute)
    bonus = attribute_bonus(score, viewer.table.settings)
    boons = operator.base["background_skills"]
    assert isinstance(boons, tuple)
    return {
        "name": attribute.value,
        "label": attribute.label,
        "score": score,
        "bonus": bonus,
        "skills": [
            {
                "name": skill,
                "label": skill_label(skill),
                "rank": operator.skills.get(skill, 0),
                "total": bonus + operator.skills.get(skill, 0),
                "boon": skill in boons,
            }
            for skill, governed_by in viewer.table.settings.skills.items()
            if governed_by is attribute
        ],
    }
