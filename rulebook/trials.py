"""What a roll is for, as those who help or hinder it need to know."""

from dataclasses import dataclass

from rulebook.sheet.terms import Score


@dataclass(frozen=True, kw_only=True)
class Trial:
    """What is being rolled. An attack stands in for a Combat Stat Check, so its score is Combat."""

    score: Score | None = None
    skill: str | None = None
    weapon: str | None = None
    target: str | None = None
    cybertech: bool = False

    @property
    def is_stat_check(self) -> bool:
        return self.score is not None and not self.score.is_save

    @property
    def is_save(self) -> bool:
        return self.score is not None and self.score.is_save
