"""The Distortions that an Operator brings from earlier play."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Self

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from rulebook.figures import HeldDistortion
from rulebook.limits import (
    MOST_FACES,
    Id,
    OptionalRemark,
)
from rulebook.nerve.distortion import DISTORTION_DIE
from rulebook.nerve.traits import DISTORTIONS
from rulebook.sheet.terms import Score
from rulebook.tagged import added

LONGEST_RECORD = 500
INSIGHT_CHOICES = (Score.SANITY_SAVE, Score.FEAR_SAVE)


def _in_our_era(moment: datetime) -> datetime:
    """At the very ends of the calendar, a time cannot be put into another zone."""
    if not 1900 <= moment.year <= 9000:
        raise ValueError("Give a year from 1900 to 9000")
    return moment


_Face = Annotated[int, Field(ge=1, le=DISTORTION_DIE)]


class OldDistortion(BaseModel):
    """One that an Operator brings from earlier play. Its changes apply, and nothing else fires."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    key: Id
    cause: OptionalRemark = ""
    choice: OptionalRemark = ""
    gained_at: Annotated[AwareDatetime, AfterValidator(_in_our_era)] | None = added(None)
    mission: OptionalRemark = added("")
    scene: OptionalRemark = added("")
    faces: Annotated[tuple[_Face, ...], Field(max_length=MOST_FACES)] = added(())
    """Each roll of the d10. Left out, it is the Distortion's own face."""
    private: bool = added(False)
    """Its cause is for their player and Control."""
    annulled: OptionalRemark = added("")
    """Why it was lifted. It is then on the record, and does nothing."""

    @model_validator(mode="after")
    def _could_be_held(self) -> Self:
        if self.key not in DISTORTIONS:
            raise ValueError(f"Its `key` is one of: {', '.join(DISTORTIONS)}")
        if self.key == "insight" and self.choice not in ("", *INSIGHT_CHOICES):
            raise ValueError("Insight’s choice is sanity_save or fear_save")
        return self

    def held_as(self, held_id: str) -> HeldDistortion:
        held = HeldDistortion(id=held_id, brought=True, **dict(self))
        return replace(held, faces=self.faces or (DISTORTIONS[self.key].face,))


OldDistortions = Annotated[tuple[OldDistortion, ...], Field(max_length=LONGEST_RECORD)]
