"""An entry as a story tells it: title cards, posts, its mechanics in one line, and its moments."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from campaigns.engine.live.moments import STAGED, Moment, moment_of
from campaigns.engine.projection.faces import Face, face_named
from campaigns.engine.projection.log import EntryView, EventView
from rulebook.calendar.clocks import ClockTicked
from rulebook.calendar.missions import (
    EndMission,
    MissionEnded,
    MissionStarted,
    ScenePictured,
    SceneStarted,
)
from rulebook.checks.check_command import StakeShown
from rulebook.combat.attack import Attack
from rulebook.combat.encounters import EndEncounter
from rulebook.combat.turns import TurnPlayed
from rulebook.events import Line, Tone, picture_in
from rulebook.exploring.pins import PinRevealed, StoppedByPin
from rulebook.exploring.sight import Explored, Sighted
from rulebook.exploring.stealth import Spotted
from rulebook.headings import Acts
from rulebook.pace.pauses import PauseCampaign, PauseScene, Resume
from rulebook.pace.recap import Recap, RoundOutcomes
from rulebook.pace.votes import VoteLapsed, VoteSettled
from rulebook.table import Command
from rulebook.talk import Posted
from rulebook.world.reveals import IntroducePages, PageRevealed, RevealPage

MOST_LINES = 24
"""A card with more leaves its details on the server until it is opened."""
MOST_VERDICTS = 3
_NEVER_CHORES = (PauseCampaign.tag, PauseScene.tag, Resume.tag)
_NEWS = (
    VoteLapsed.tag,
    VoteSettled.tag,
    Explored.tag,
    PinRevealed.tag,
    Sighted.tag,
    Spotted.tag,
    StoppedByPin.tag,
)
_TITLES = {
    MissionStarted.tag: "Mission",
    MissionEnded.tag: "The Mission is over",
    SceneStarted.tag: "",
    ScenePictured.tag: "",
}


@dataclass(frozen=True, kw_only=True)
class Title:
    kicker: str
    name: str
    text: str
    has_picture: bool


@dataclass(frozen=True, kw_only=True)
class Speech:
    post: Posted
    place: int
    name: str
    face: Face | None
    """Control's narration has none."""


@dataclass(frozen=True, kw_only=True)
class Gist:
    """The one line to which an entry's mechanics fold."""

    who: str
    text: str
    outcome: str
    tone: Tone


def figures_shown(entry: EntryView) -> list[str]:
    """The ids of those whose faces its card may show. No event is loaded to find them."""
    ids = []
    if entry.posts and entry.speaker_id:
        ids.append(entry.speaker_id)
    for view in entry.events:
        may_speak = view.what == TurnPlayed.tag and entry.posts
        is_staged = view.what in STAGED and view.what != PageRevealed.tag
        if (may_speak or is_staged) and view.stored.get("subject"):
            ids.append(view.stored["subject"])
    return ids


@dataclass(frozen=True)
class Card:
    entry: EntryView
    faces: Mapping[str, Face]
    author: Face | None
    whole: bool
    """It holds its details however many they are, since its reader cannot fetch them."""

    @cached_property
    def beats(self) -> list[Title | Speech]:
        """What is read as story, in the order in which it was told."""
        beats: list[Title | Speech] = []
        places = iter(self.entry.post_places)
        turn = None
        for view in self.entry.events:
            if view.what == TurnPlayed.tag:
                turn = view
            elif view.what in _TITLES:
                beats.append(_title(view))
            elif isinstance(view.event, Posted):
                beats.append(self._speech(view.event, next(places), turn))
        return beats

    def _speech(self, post: Posted, place: int, turn: EventView | None) -> Speech:
        entry = self.entry
        if turn and entry.is_a_report:
            name = turn.line.verdict
            known = self.faces.get(turn.stored.get("subject", ""))
            return Speech(post=post, place=place, name=name, face=known or face_named(name))
        narrated = entry.by_control and not entry.ooc and not entry.speaker
        face = None if narrated else self.author
        return Speech(post=post, place=place, name=entry.author, face=face)

    @cached_property
    def moments(self) -> list[Moment]:
        if self.entry.command == IntroducePages.tag:
            return []
        staged = (view for view in self.entry.events if view.what in STAGED)
        return list(filter(None, (moment_of(view, self.faces) for view in staged)))

    @cached_property
    def _mechanics(self) -> list[Line]:
        told_as_story = (Posted.tag, *_TITLES)
        return [view.line for view in self.entry.events if view.what not in told_as_story]

    @cached_property
    def gist(self) -> Gist | None:
        """A post with no roll has none."""
        entry = self.entry
        lines = self._mechanics
        if not entry.can_undo and (not lines or entry.command == RevealPage.tag):
            return None
        tones = [line.tone for line in lines if line.tone is not Tone.PLAIN]
        tone = tones[0] if tones else Tone.PLAIN
        if recap := self._recap:
            found = ", ".join(self._news[:MOST_VERDICTS])
            return Gist(who=entry.author, text=recap.line().text, outcome=found, tone=Tone.PLAIN)
        if not lines:
            return Gist(
                who=entry.author, text=entry.caption or "sets the scene", outcome="", tone=tone
            )
        if entry.command == IntroducePages.tag and len(lines) > 1:
            text = "are revealed to the squad."
            return Gist(who=f"{len(lines)} pages", text=text, outcome="", tone=Tone.PLAIN)
        if self._first_line_says_it_all:
            line = lines[0]
            if line.rolls:
                return Gist(who=entry.author, text=line.text, outcome=line.verdict, tone=tone)
            return Gist(who=line.verdict, text=line.text, outcome="", tone=tone)
        return Gist(who=entry.author, text=_deed(entry), outcome=_outcome(entry), tone=tone)

    @property
    def _first_line_says_it_all(self) -> bool:
        entry = self.entry
        line, *more = self._mechanics
        if not entry.caption:
            return True
        names_who = not entry.speaker or entry.speaker in line.verdict + line.text
        return self.is_a_chore or (names_who and not more and not entry.has_dice)

    @property
    def is_quiet(self) -> bool:
        """Its line is set small: it is a chore, or a larger card has said it already."""
        has_a_title = any(isinstance(beat, Title) for beat in self.beats)
        is_a_reveal = self.entry.command == RevealPage.tag
        return self.is_a_chore or is_a_reveal or (has_a_title and not self.entry.has_dice)

    @property
    def _recap(self) -> Recap | None:
        events = (view.event for view in self.entry.events if view.what == Recap.tag)
        return next((event for event in events if isinstance(event, Recap)), None)

    @property
    def can_be_replayed(self) -> bool:
        facts = self._recap.facts if self._recap else None
        return isinstance(facts, RoundOutcomes) and facts.opening is not None

    @property
    def is_a_chore(self) -> bool:
        """A page folds a run of chores to one line."""
        if self.entry.command in _NEVER_CHORES:
            return False
        kind = Command.family.get(self.entry.command)
        is_routine = kind is not None and (kind.is_routine or not kind.in_stories)
        return is_routine and not (self.entry.has_dice or self.beats or self.moments or self._news)

    @property
    def _news(self) -> list[str]:
        lines = (view.line for view in self.entry.events if view.what in _NEWS)
        return [line.verdict for line in lines if line.verdict]

    @property
    def gist_is_all(self) -> bool:
        """Its one line is the gist, so there is nothing more to open but its time and number."""
        lines = self.entry.lines
        is_bare = len(lines) == 1 and not (lines[0].rolls or lines[0].note or self._recap)
        return is_bare and bool(self._mechanics) and self._first_line_says_it_all

    @property
    def fetches_details(self) -> bool:
        return len(self.entry.lines) > MOST_LINES and not self.whole

    @property
    def icon(self) -> str:
        if self.entry.is_a_report:
            return "swords"
        if self.entry.command == Attack.tag:
            return "crosshair"
        return "dice-5" if self.entry.has_dice else "dot"


def _title(view: EventView) -> Title:
    """A Scene's title is “Scene 2: The Vault”, or only its first half."""
    line = view.line
    number, _, name = line.verdict.partition(": ")
    is_a_scene = not _TITLES[view.what]
    return Title(
        kicker=_TITLES[view.what] or (number if name else ""),
        name=name or number,
        text=line.text if is_a_scene else "",
        has_picture=bool(picture_in(view.stored)),
    )


def _deed(entry: EntryView) -> str:
    """For a whole turn, its last action says more than “takes its turn” does."""
    acts = [view.line for view in entry.events if view.what == Acts.tag]
    is_one_figures = acts and all(line.verdict == entry.author for line in acts)
    return acts[-1].text if is_one_figures else entry.caption


def _outcome(entry: EntryView) -> str:
    """The verdicts, less those that only name whose part follows."""
    if entry.command in (EndEncounter.tag, EndMission.tag):
        return ""
    unsaid = (Acts.tag, StakeShown.tag, ClockTicked.tag, *_TITLES)
    lines = (view.line for view in entry.events if view.what not in unsaid)
    verdicts = (line.verdict for line in lines if line.verdict and not line.heading)
    distinct = list(dict.fromkeys(verdicts))
    more = ", …" if len(distinct) > MOST_VERDICTS else ""
    return ", ".join(distinct[:MOST_VERDICTS]) + more
