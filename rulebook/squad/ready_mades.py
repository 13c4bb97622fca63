"""An Operator without the choices: one of eight, one that Control offers, or a random one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import ClassVar, TypeVar

from rulebook.dice.rolls import plain
from rulebook.events import Fact, Line
from rulebook.figures import Operator
from rulebook.limits import Id, OptionalName
from rulebook.parts import OF_SHEETS
from rulebook.refusal import Refusal
from rulebook.sheet.numbers import Numbers
from rulebook.sheet.terms import STATS, Attribute
from rulebook.squad.creation import CreateOperator, Offer
from rulebook.squad.loadouts import LoadoutName
from rulebook.squad.recruits import STARTING_RANKS, Creation, recruit_of, roll_stats
from rulebook.state import State
from rulebook.table import Command, Table

T = TypeVar("T")
_HANDLES = (
    "Ash Bishop Cinder Dial Echo Flint Gauge Halo Ivy Jinx Kilo Lumen Moth Nickel Onyx Patch Quill "
    "Rook Static Tinsel Umber Volt Wren Yarrow Zero"
)


@dataclass(frozen=True)
class ReadyMade:
    key: str
    line: str
    command: CreateOperator


def _ready_made(
    handle: str,
    line: str,
    loadout: str,
    *,
    face: int,
    stats: tuple[int, int, int, int],
    attributes: tuple[int, int, int],
    skills: str,
    background: str,
    organization: str,
    prime_save: str,
) -> ReadyMade:
    """`skills` has the best first. A background or an organization is followed by its Skills."""
    origin, *boons = background.split()
    kind, *organizations = organization.split()
    sheet = {
        **dict(zip(map(str, STATS), stats, strict=True)),
        **dict(zip(map(str, Attribute), attributes, strict=True)),
        "skills": dict(zip(skills.split(), STARTING_RANKS, strict=True)),
        "background": origin,
        "background_skills": boons,
        "organization": kind,
        "organization_skills": organizations,
        "prime_save": prime_save,
    }
    command = CreateOperator(
        handle=handle, sheet=Numbers.model_validate(sheet), loadout=LoadoutName(loadout), face=face
    )
    return ReadyMade(handle.lower(), line, command)


# Each has Stats that add up to 132, as four average rolls do.
READY_MADES = (
    _ready_made(
        "Anvil",
        "A riot trooper who changed sides in the middle of one.",
        "heavy",
        face=36_210,
        stats=(39, 27, 25, 41),
        attributes=(4, 9, 5),
        skills="ranged athletics endurance intimidation",
        background="military ranged tactics",
        organization="syndicate ranged endurance intimidation",
        prime_save="body_save",
    ),
    _ready_made(
        "Glitch",
        "Lives in other people’s networks, and pays no rent.",
        "tech",
        face=48_003,
        stats=(24, 34, 43, 31),
        attributes=(9, 5, 4),
        skills="hacking tech investigation ranged",
        background="street hacking stealth",
        organization="syndicate hacking tech investigation",
        prime_save="sanity_save",
    ),
    _ready_made(
        "Velvet",
        "Sold insurance, until she learned what it was against.",
        "slick",
        face=120_064,
        stats=(25, 34, 39, 34),
        attributes=(4, 5, 9),
        skills="persuasion deception ranged empathy",
        background="corp persuasion deception",
        organization="corporation persuasion deception streetwise",
        prime_save="fear_save",
    ),
    _ready_made(
        "Hush",
        "A courier for things that must not be seen to arrive.",
        "dark",
        face=7_201,
        stats=(27, 41, 24, 40),
        attributes=(5, 9, 4),
        skills="stealth melee athletics ranged",
        background="street stealth athletics",
        organization="syndicate stealth melee athletics",
        prime_save="fear_save",
    ),
    _ready_made(
        "Deacon",
        "Left the faith. It has not left him.",
        "heavy",
        face=90_002,
        stats=(38, 26, 28, 40),
        attributes=(4, 7, 7),
        skills="ranged intimidation endurance empathy",
        background="cult intimidation endurance",
        organization="syndicate ranged intimidation empathy",
        prime_save="sanity_save",
    ),
    _ready_made(
        "Suture",
        "Struck off for treating people who could not pay.",
        "tech",
        face=64_805,
        stats=(26, 35, 42, 29),
        attributes=(7, 6, 5),
        skills="medicine science tech hacking",
        background="corp medicine science",
        organization="corporation medicine science tech",
        prime_save="body_save",
    ),
    _ready_made(
        "Dice",
        "Owes everyone, and so knows everyone.",
        "slick",
        face=25_208,
        stats=(27, 38, 27, 40),
        attributes=(4, 7, 7),
        skills="streetwise ranged driving deception",
        background="street streetwise driving",
        organization="syndicate streetwise driving ranged",
        prime_save="fear_save",
    ),
    _ready_made(
        "Heron",
        "Waits on rooftops, and notices things.",
        "dark",
        face=310_810,
        stats=(23, 32, 36, 41),
        attributes=(7, 7, 4),
        skills="ranged investigation stealth tactics",
        background="military ranged investigation",
        organization="corporation ranged investigation stealth",
        prime_save="sanity_save",
    ),
)


def ready_mades(state: State) -> list[ReadyMade]:
    """Control's own come first."""
    offers = [
        ReadyMade(offer.id, offer.line, CreateOperator.load(offer.command))
        for offer in state.all(Offer)
    ]
    return [*offers, *READY_MADES]


def suggested_for(loadout: LoadoutName) -> Numbers:
    """The choices that go well with it."""
    return next(one.command.sheet for one in READY_MADES if one.command.loadout is loadout)


def arranged(totals: tuple[int, ...], *, like: Numbers) -> dict[str, int]:
    """Rolls by Stat, with the best where that sheet has its best."""
    best_first = sorted((stat.value for stat in STATS), key=lambda stat: -getattr(like, stat))
    return dict(zip(best_first, sorted(totals, reverse=True), strict=False))


def _free_handle(state: State, handle: str) -> str:
    taken = {operator.handle for operator in state.all(Operator)}
    numbered = (f"{handle[:56]} {number}" for number in count(2))
    return next(free for free in chain([handle], numbered) if free not in taken)


class TakeReadyMade(Creation, tag="take_ready_made"):
    """Adds a ready-made Operator, by the id of Control’s offer or by the `key` of one of the eight.

    They are anvil, glitch, velvet, hush, deacon, suture, dice and heron.
    """

    key: Id
    handle: OptionalName = ""

    def apply(self, table: Table) -> None:
        chosen = next((one for one in ready_mades(table.state) if one.key == self.key), None)
        if chosen is None:
            raise Refusal(
                "That Operator is not on offer. Someone may just have taken them.", field="key"
            )
        if offer := table.state.find(Offer, self.key):
            table.remove(offer)
        handle = self.handle or _free_handle(table.state, chosen.command.handle)
        chosen.command.model_copy(update={"handle": handle}).join(table, ready_made=True)


def _one_of(table: Table, choices: Sequence[T]) -> T:
    return choices[plain(1, len(choices), table.dice).total - 1]


class RandomOperator(Creation, tag="random_operator"):
    """Rolls Stats unless some are waiting, and makes every choice of a new Operator by dice."""

    handle: OptionalName = ""

    def apply(self, table: Table) -> None:
        table.open_to_all()
        totals = (
            (recruit_of(table.state, table.seat) or roll_stats(table)).totals
            if table.has.nerve
            else ()
        )
        model = _one_of(table, READY_MADES).command
        stats = arranged(totals, like=model.sheet)
        origin = _one_of(table, READY_MADES).command.sheet
        past = origin.model_dump(include={"background", "background_skills", "prime_save"})
        sheet = model.sheet.model_dump() | stats | past
        in_this_game = {
            name: value
            for name, value in sheet.items()
            if table.has.include(OF_SHEETS.get(name, ()))
        }
        CreateOperator(
            handle=self.handle or _free_handle(table.state, _one_of(table, _HANDLES.split())),
            sheet=Numbers.model_validate(in_this_game),
            loadout=model.loadout,
            rolled=True,
        ).apply(table)


class OfferWithdrawn(Fact, tag="offer_withdrawn"):
    handle: str

    def line(self) -> Line:
        return Line(text=f"{self.handle} is no longer on offer.")


class WithdrawOffer(Command, tag="withdraw_offer"):
    """Takes one of Control’s ready-made Operators off the list."""

    in_stories: ClassVar[bool] = False

    offer: Id

    def apply(self, table: Table) -> None:
        offer = table.state.get(Offer, self.offer)
        table.remove(offer)
        table.open_to_all()
        table.tell(OfferWithdrawn(handle=offer.command["handle"]))
