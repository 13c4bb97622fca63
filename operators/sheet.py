"""Laying out a sheet for one viewer."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from campaigns.engine.projection.figures import OperatorView
from campaigns.engine.projection.viewer import Viewer
from operators.models import DistortionRecord, OperatorRow
from rulebook.nerve.traits import DISTORTIONS, Distortion
from rulebook.sheet.numbers import worded
from rulebook.sheet.scores import attribute_bonus
from rulebook.sheet.terms import SAVES, STATS, Attribute, Score, skill_label

Kind = DistortionRecord.Kind
PUBLIC_TEXT = (
    "pronouns",
    "credits",
    "bio",
    "gear",
    "portrait",
    "player__username",
    "player__shown_as",
)


@dataclass(frozen=True, kw_only=True)
class RecordItem:
    distortion: Distortion
    at: datetime
    where: str
    cause: str
    faces: str
    choice: str
    annulled: str


def sheet_context(viewer: Viewer, operator_id: str) -> dict[str, object]:
    operator = viewer.table.operator(operator_id)
    if operator is None:
        return {}
    readable = (*PUBLIC_TEXT, "notes") if operator.yours else PUBLIC_TEXT
    return {
        "operator": operator,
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
        "record": _record(operator),
        "has_a_namesake": sum(each.handle == operator.handle for each in viewer.table.squad) > 1,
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


def _record(operator: OperatorView) -> list[RecordItem]:
    """Every Distortion that ever landed, those that were annulled or undone included."""
    gained: dict[UUID, datetime] = {}
    latest: dict[UUID, DistortionRecord] = {}
    for line in DistortionRecord.objects.filter(operator_id=UUID(operator.id)):
        gained.setdefault(line.distortion, line.at)
        latest[line.distortion] = line
    items = []
    for key, line in latest.items():
        data, distortion = line.data, DISTORTIONS[line.data["key"]]
        items.append(
            RecordItem(
                distortion=distortion,
                at=gained[key],
                where=", ".join(filter(None, (data["mission"], data["scene"])))
                or "Between Missions",
                cause=data["cause"] if operator.yours or not data["private"] else "",
                faces=", then ".join(map(str, data["faces"])),
                choice=distortion.describe_choice(data["choice"]) if data["choice"] else "",
                annulled="Control undid the command."
                if line.kind == Kind.UNDONE
                else data["annulled"],
            )
        )
    return items
