"""Posts, and the free rolls that go with them. Neither changes the game, so neither is undone."""

import re
from typing import Annotated, ClassVar

from pydantic import Field

from rulebook.dice.notation import roller
from rulebook.dice.notation.faults import MOST_DICE
from rulebook.dice.notation.parser import parse
from rulebook.dice.notation.tree import Expression
from rulebook.dice.rolls import Roll
from rulebook.events import Event, Fact, Line, Tone
from rulebook.figures import Figure, Operator
from rulebook.folding import fold
from rulebook.limits import MOST_OPERATORS, Id, Prose, Upload
from rulebook.markup.drafts import Draft, read_draft, read_narration
from rulebook.markup.links import without_targets
from rulebook.markup.parsed import Parsed, parsed
from rulebook.markup.syntax import Dialect
from rulebook.pages import PageKind, npc_of
from rulebook.refs import Ref, names
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import CONTROL, EVERYONE, Audience, Seat, Visibility, control_and, only
from rulebook.state import Scene, State
from rulebook.table import Command, Table
from rulebook.tagged import added


class _OwnWords(Event):
    """What a person wrote. It is theirs to say whom it names."""

    def figures_named(self, state: State) -> list[Figure]:
        return []


class Posted(_OwnWords, tag="posted"):
    text: str
    totals: tuple[int, ...] = ()
    """The totals of its inline rolls are in the order of the text."""
    whispered_to: tuple[str, ...] = ()
    picture: Upload = ""
    """A handout: the name of an upload."""
    edited: bool = False
    deleted: bool = False
    removed: bool = False
    """It was Control who deleted it, and not its writer."""
    dialect: Dialect = Dialect.FIRST
    mentions: tuple[str, ...] | None = None
    """The names after an @ that mean a member, as typed. Posts of format 1 do not say."""

    @property
    def read_in(self) -> Dialect:
        """With no totals to misplace, an old post is read like a new one."""
        return self.dialect if self.totals else Dialect.CURRENT

    @property
    def parsed(self) -> Parsed:
        return parsed(self.text, self.read_in)

    @property
    def links(self) -> frozenset[str]:
        """The keys of the pages that it links to. In a post of format 1, brackets are only text."""
        if self.dialect is Dialect.FIRST or "[[" not in self.text:
            return frozenset()
        return self.parsed.links

    def line(self) -> Line:
        return Line(text=without_targets(self.text))


class FreeRolled(_OwnWords, tag="free_rolled"):
    expression: str
    label: str
    roll: Roll

    def line(self) -> Line:
        text = " · ".join(filter(None, (self.label, self.expression)))
        return Line(verdict=str(self.roll.total), text=text, rolls=(self.roll,))


def _roll_all(table: Table, expressions: list[Expression]) -> list[FreeRolled]:
    rolled = []
    budget = MOST_DICE
    for expression in expressions:
        roll = roller.roll(expression, table.dice, budget)
        budget -= sum(len(attempt.dice) for attempt in roll.attempts)
        label = expression.label or ", ".join(re.findall(r"\[([^\]]+)\]", expression.text))
        rolled.append(FreeRolled(expression=expression.text, label=label, roll=roll))
    return rolled


def _posted(draft: Draft, rolled: list[FreeRolled]) -> Posted:
    totals = tuple(free_roll.roll.total for free_roll in rolled)
    return Posted(text=draft.prose, totals=totals, dialect=Dialect.CURRENT, mentions=())


def refuse_more_readers(table: Table, command: Command, room: Audience) -> None:
    """Scenes end and casts change while a post is being written. Only its writer widens it."""
    if command.meant_for is None:
        return
    others = room - control_and(*command.meant_for) - only(table.seat.person)
    if others:
        handles = [
            operator.handle for operator in table.state.all(Operator) if operator.id in others
        ]
        raise Refusal(
            f"This was written for a Scene’s cast only, and now {', '.join(handles) or 'everyone'} "
            "would read it. Nothing was sent.",
            field="meant_for",
        )


def narrate(table: Table, text: str, *, first: bool = False) -> None:
    """Tell the post that goes with an action: next, or as the first thing on its card."""
    draft = read_narration(text)
    rolled = _roll_all(table, draft.inline)
    with table.telling_at(0 if first else len(table.told)):
        for event in (_posted(draft, rolled), *rolled):
            table.tell(event)


def _called(state: State, name: str) -> Operator:
    operators = state.all(Operator)
    exact = [operator for operator in operators if operator.handle == name]
    alike = [operator for operator in operators if fold(operator.handle) == fold(name)]
    first_word = [
        operator for operator in operators if fold(operator.handle).startswith(f"{fold(name)} ")
    ]
    match exact or alike or first_word:
        case [operator]:
            return operator
        case []:
            handles = ", ".join(["Control", *(operator.handle for operator in operators)])
            raise Refusal(
                f"Nobody is called “{name[:60]}”, so nothing was sent. Choose from: {handles}.",
                field="text",
            )
    raise Refusal(f"Several Operators are called {name}. Choose one under “To”.", field="text")


class SceneOver(Refusal):
    """The Scene that a post was written for has ended."""


class _Speech(Command):
    undoable: ClassVar[bool] = False
    tells_its_own_post: ClassVar[bool] = True

    speaker: Id | None = None
    """The Operator, NPC or person’s page who says it; left out, the person does."""
    scene: Id | None = None
    ooc: bool = False
    """Out of character: in the campaign's own thread for that, and in no Scene."""
    on_comms: bool = added(False)
    """The speaker is in a cast-only Scene, and means to be heard in this other one."""

    def authorize(self, state: State, seat: Seat) -> None:
        if not seat.plays:
            raise NotYours("Spectators can read but not post.")
        speaker = state.find(Figure, self.speaker)
        if self.speaker and not (seat.is_control or (speaker and speaker.is_played_by(seat))):
            raise NotYours("You can only speak as your own Operators.", field="speaker")

    def _take_the_floor(self, table: Table) -> None:
        if self.says:
            raise Refusal("`says` is for a post that goes with an action.", field="says")
        if self.ooc:
            table.ooc = True
            table.open_to_all()
            return
        speaker = self._name_the_speaker(table)
        if speaker:
            table.set_in(speaker.scene)  # A voice carries, even from hiding.
        if self.scene and not table.state.find(Scene, self.scene):
            raise SceneOver("There is no such Scene any more, so nothing was sent.", field="scene")
        if self.scene:
            table.set_in(self.scene)
        elif not speaker:
            table.set_in(_usual_scene(table))
        if not table.room & table.state.keys_of(table.seat):
            raise NotYours("That Scene is for its cast only.", field="scene")
        if speaker and speaker.scene != table.scene:
            self._speak_from_elsewhere(table, speaker)

    def _name_the_speaker(self, table: Table) -> Figure | None:
        """One of the lasting cast speaks as their NPC, or from nowhere if they are in no Scene."""
        speaker = None
        if self.speaker:
            speaker = table.state.find(Figure, self.speaker) or npc_of(table.state, self.speaker)
        if self.speaker and not speaker:
            page = table.find_page(self.speaker)
            if page and page.kind is PageKind.PERSON:
                table.retitle("", page.title)
                table.speaker_id = page.id
                return None
            speaker = table.figure(self.speaker)
        table.head("", speaker, unseen="speaks")
        return speaker

    def _speak_from_elsewhere(self, table: Table, speaker: Figure) -> None:
        if self.on_comms:
            table.caption = "on comms"
        elif table.state.readers(speaker.scene) != EVERYONE:
            raise Refusal(
                f"{speaker.handle} is in another Scene, which is for its cast only. "
                "To be heard in this one, speak on comms.",
                field="on_comms",
            )


def _usual_scene(table: Table) -> str | None:
    """Where a post that names no Scene goes.

    From a player behind closed doors it stays there. With the squad split, any other is for all.
    """
    for operator in table.state.all(Operator):
        mine = operator.is_played_by(table.seat) and not table.seat.is_control
        if mine and table.state.readers(operator.scene) != EVERYONE:
            return operator.scene
    scenes = table.state.all(Scene)
    if len(scenes) == 1 and table.state.readers(scenes[0].id) & table.state.keys_of(table.seat):
        return scenes[0].id
    return None


class FreeRoll(_Speech, tag="roll"):
    """Rolls a dice expression. It changes nothing in the game."""

    expression: Prose
    visibility: Visibility = Visibility.PUBLIC

    def apply(self, table: Table) -> None:
        self.visibility.authorize(table.seat)
        self._take_the_floor(table)
        table.narrow(self.visibility, None)
        table.tell(_roll_all(table, [parse(self.expression)])[0])


class Hallucination(Fact, tag="hallucination"):
    seers: tuple[Ref, ...]

    def line(self) -> Line:
        return Line(
            verdict="Reality Blur", text=f"Only {names(self.seers)} sees this.", tone=Tone.VOID
        )


class Post(_Speech, tag="post"):
    """Markdown with inline rolls, for everyone or as a whisper.

    `whisper` is a list of Operator ids. `on_comms` lets an Operator in a cast-only Scene speak in
    the other Scene that `scene` names. Control can mark a whisper to the blurred as a
    `hallucination`.
    """

    text: Prose
    whisper: Annotated[tuple[Id, ...], Field(max_length=MOST_OPERATORS)] = ()
    to_control: bool = False
    hallucination: bool = False
    """For Reality Blur: the whisper reaches its readers looking like any other post."""

    picture: Upload = ""

    def read_ahead(self) -> None:
        read_draft(self.text)

    @property
    def goes_on_in_a_pause(self) -> bool:
        typed = [fold(name) for name in read_draft(self.text).whisper]
        return not self.whisper and (typed == ["control"] or (self.to_control and not typed))

    def _readers(self, table: Table, draft: Draft) -> tuple[str, ...]:
        """The Operators to whom it is whispered, by id or by name."""
        if any(table.state.find(Operator, operator_id) is None for operator_id in self.whisper):
            raise Refusal(
                "A whisper goes to Operators of the squad, and its reader is not one, or has left. "
                "Nothing was sent.",
                field="whisper",
            )
        named = (_called(table.state, name).id for name in draft.whisper if fold(name) != "control")
        return tuple(dict.fromkeys((*self.whisper, *named)))

    def _require_blurred(self, table: Table) -> None:
        if not table.seat.is_control:
            raise NotYours("Only Control sends hallucinations.", field="hallucination")
        if not self.whisper:
            raise Refusal("Say in `whisper` who hallucinates it.", field="whisper")
        for operator in map(table.operator, self.whisper):
            if not operator.has("reality_blur"):
                raise Refusal(f"{operator.handle} does not have Reality Blur.", field="whisper")

    def apply(self, table: Table) -> None:
        draft = read_draft(self.text)
        self._take_the_floor(table)
        if self.picture and not table.seat.is_control:
            raise NotYours("Only Control gives handouts.", field="picture")
        readers = self._readers(table, draft)
        whispered_to: tuple[str, ...] = ()
        if self.hallucination:
            self._require_blurred(table)
            table.room = control_and(*self.whisper)
            seers = tuple(table.operator(seer).ref for seer in self.whisper)
            table.tell(Hallucination(seers=seers), to=CONTROL)
        elif draft.to_control or ((self.to_control or draft.whisper) and not readers):
            table.narrow(Visibility.SECRET if table.seat.is_control else Visibility.CONTROL, None)
            whispered_to = () if table.seat.is_control else ("Control",)
        elif readers:
            table.room = control_and(*readers) | only(table.seat.person)
            whispered_to = tuple(table.operator(operator_id).handle for operator_id in readers)
            table.aside = "" if draft.prose else "whispered"
        else:
            refuse_more_readers(table, self, table.room)
        rolled = _roll_all(table, [*filter(None, [draft.slash]), *draft.inline])
        if draft.prose:
            post = _posted(draft, rolled[1:] if draft.slash else rolled)
            table.tell(
                post.model_copy(update={"whispered_to": whispered_to, "picture": self.picture})
            )
        for free_roll in rolled:
            table.tell(free_roll)


def edited(post: Posted, text: str) -> Posted:
    """The post with new words. An edit never touches a roll, so it must keep each as it is."""
    if post.deleted:
        raise Refusal("That post has been deleted.")
    if (draft := read_draft(text, post.read_in)).whisper or draft.slash:
        raise Refusal("An edit cannot whisper or roll. Write a new post for that.", field="text")
    rolls = post.parsed.rolls
    if parsed(text, post.read_in).rolls != rolls:
        kept = " and ".join(f"[[{roll}]]" for roll in rolls) or "none"
        raise Refusal(
            f"An edit cannot add, change or remove a roll. This post has: {kept}.", field="text"
        )
    return post.model_copy(update={"text": text, "edited": True})
