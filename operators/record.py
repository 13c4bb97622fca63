"""An Operator's Distortion record, as one viewer may read it."""

from dataclasses import dataclass, replace
from datetime import datetime
from uuid import UUID

from pydantic import TypeAdapter

from campaigns.engine.projection.figures import OperatorView
from operators.models import DistortionRecord
from rulebook.figures import HeldDistortion
from rulebook.nerve.traits import DISTORTIONS, Distortion

_HELD = TypeAdapter(HeldDistortion)


@dataclass(frozen=True)
class RecordItem:
    held: HeldDistortion
    at: datetime | None
    """None for one from earlier play whose date is not known."""

    @property
    def distortion(self) -> Distortion:
        return DISTORTIONS[self.held.key]

    @property
    def where(self) -> str:
        if named := ", ".join(filter(None, (self.held.mission, self.held.scene))):
            return named
        return "Between Missions" if self.at else "In earlier play"

    @property
    def choice(self) -> str:
        return self.distortion.describe_choice(self.held.choice) if self.held.choice else ""


def record_of(operator: OperatorView) -> list[RecordItem]:
    """Every Distortion that ever landed, those that were annulled or undone included."""
    first_written: dict[UUID, datetime] = {}
    latest: dict[UUID, DistortionRecord] = {}
    for line in DistortionRecord.objects.filter(operator_id=UUID(operator.id)):
        first_written.setdefault(line.distortion, line.at)
        latest[line.distortion] = line
    items = []
    for key, line in latest.items():
        held = _HELD.validate_python(line.data)
        if line.kind == DistortionRecord.Kind.UNDONE:
            held = replace(held, annulled="Control undid the command.")
        if held.private and not operator.yours:
            held = replace(held, cause="")
        items.append(RecordItem(held, held.gained_at if held.brought else first_written[key]))
    return items
