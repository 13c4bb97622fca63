"""Operators and NPCs: whoever can roll dice and be hurt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property

from rulebook.dice.edges import Edge
from rulebook.limits import Upload
from rulebook.maps.grid import Square
from rulebook.refs import Ref
from rulebook.seat import Seat
from rulebook.sheet.gear import CustomWeapon, CyberTech, Item, Program
from rulebook.sheet.terms import Attribute, Background, Organization, Score
from rulebook.sheet.wares import Good
from rulebook.sheet.weapons import UNARMED, WEAPONS, Weapon


class Wound(StrEnum):
    HEALTHY = "healthy"
    BLOODIED = "bloodied"
    WOUNDED = "wounded"
    CRITICAL = "critical"
    DOWN = "down"
    DEAD = "dead"

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def penalty(self) -> int:
        """Added to every TN and DC, and taken off the total in an opposed roll."""
        return {Wound.WOUNDED: 1, Wound.CRITICAL: 3}.get(self, 0)


class Stance(StrEnum):
    """How an NPC plays its turn when Control does not."""

    ATTACK = "attack"
    HOLD = "hold"
    WARY = "wary"
    RAMPAGE = "rampage"

    @property
    def label(self) -> str:
        return {
            Stance.ATTACK: "Attack the nearest",
            Stance.HOLD: "Hold cover",
            Stance.WARY: "Attack, and flee when Bloodied",
            Stance.RAMPAGE: "Attack anyone near",
        }[self]


@dataclass(frozen=True, kw_only=True)
class Stack:
    name: str
    count: int
    difficulty: int
    """The roll that applied it had this difficulty, and so has a check to shake it off."""
    hidden: bool = False


@dataclass(frozen=True)
class Look:
    """The face that was chosen for someone, if any was."""

    seed: int | None = None
    picture: Upload = ""


@dataclass(frozen=True, kw_only=True)
class Figure:
    id: str
    number: int
    handle: str
    scene: str | None = None
    mind: int = 5
    body: int = 5
    soul: int = 5
    hp: int
    max_hp: int
    dr: int = 0
    max_dr: int = 0
    skills: Mapping[str, int] = field(default_factory=dict)
    weapons: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    goods: tuple[Good, ...] = ()
    """What they carry, and are not wearing, wielding or fitted with."""
    last_weapon: str | None = None
    next_roll: tuple[Edge, ...] = ()
    """Help and hindrance that the next attack or check uses up."""
    stacks: tuple[Stack, ...] = ()
    stable: bool = False
    patched: str = ""
    """The Scene in which first aid last healed them."""
    dead: bool = False
    hidden: bool = False
    """Only an NPC hides. Ask `secrecy.witnesses` who perceives a figure, not this."""
    look: Look = Look()

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.handle)

    @property
    def unseen(self) -> bool:
        return self.hidden

    @property
    def wound(self) -> Wound:
        if self.dead:
            return Wound.DEAD
        if self.hp <= 0:
            return Wound.DOWN
        for quarters, wound in ((3, Wound.HEALTHY), (2, Wound.BLOODIED), (1, Wound.WOUNDED)):
            if 4 * self.hp >= quarters * self.max_hp:
                return wound
        return Wound.CRITICAL

    @property
    def conscious(self) -> bool:
        return not self.dead and self.hp > 0

    @property
    def bleeding(self) -> bool:
        return self.hp <= 0 and not (self.dead or self.stable)

    @property
    def plight(self) -> str:
        """Why they cannot act, for a refusal."""
        return "dead" if self.dead else "Down" if self.hp <= 0 else "unconscious"

    @property
    def cybertech(self) -> list[CyberTech]:
        return [item for item in self.items if isinstance(item, CyberTech)]

    @property
    def programs(self) -> list[Program]:
        return [item for item in self.items if isinstance(item, Program)]

    @cached_property
    def arms(self) -> list[Weapon]:
        """What they can attack with: what they carry, and always their bare hands."""
        own = [item.weapon for item in self.items if isinstance(item, CustomWeapon)]
        thrown = filter(None, (good.ware.weapon for good in self.goods if good.ware.is_thrown))
        carried = [*(WEAPONS[key] for key in self.weapons), *own, *thrown, UNARMED]
        return list({weapon.key: weapon for weapon in carried}.values())

    @property
    def usual_weapon(self) -> Weapon:
        """The weapon that they last used, or else the first that they carry."""
        arms = self.arms
        return next((weapon for weapon in arms if weapon.key == self.last_weapon), arms[0])

    @property
    def open_book(self) -> bool:
        """Whether players may know their numbers."""
        return True

    @property
    def with_squad(self) -> bool:
        return True

    def opposes(self, other: "Figure") -> bool:
        return self.with_squad != other.with_squad or self.rampages or other.rampages

    @property
    def rampages(self) -> bool:
        return isinstance(self, Npc) and self.stance is Stance.RAMPAGE

    def attribute(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score

    def is_played_by(self, seat: Seat) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Npc(Figure):
    shown: bool = False
    """Control has let the players see its numbers."""
    stranger: bool = False
    horror: bool = False
    nemesis_of: tuple[str, ...] = ()
    seen: bool = False
    """It was in sight before it hid."""
    friendly: bool = False
    stance: Stance = Stance.ATTACK
    out_of_sight: bool = False
    """The fog has it. `exploring.sight` keeps this true to the map."""
    kind: str = ""
    """For one that came on in fog, the name that it shares with others of its kind."""
    unaware: bool = False
    patrol: tuple[Square, ...] = ()
    leg: int = 0
    """The place in `patrol` of the square that it walks to next."""
    page: str | None = None
    """For one of the lasting cast, the id of their page."""

    @property
    def unseen(self) -> bool:
        return self.hidden or self.out_of_sight

    @property
    def open_book(self) -> bool:
        return self.shown and not self.unseen

    @property
    def with_squad(self) -> bool:
        return self.friendly


TRAIT_NAMES: dict[str, str] = {}
"""What each effect and Distortion is called, by its key. The part that defines one enters it."""


@dataclass(frozen=True, kw_only=True)
class Effect:
    key: str
    private: bool = False
    progress: int = 0
    """For a Frenzy, the HP that its targets have lost."""


@dataclass(frozen=True, kw_only=True)
class Compulsion:
    cause: str
    """The key of the effect or Distortion behind it."""
    flee: bool = False
    target: str | None = None
    """Whom they must attack, or flee from."""
    scene: str | None = None
    in_fight: bool = False
    lasting: bool = False
    """Obeying does not end it, and it finds a new target."""


@dataclass(frozen=True, kw_only=True)
class FacedDown:
    """A Nemesis that they stood up to in this Scene."""

    scene: str | None
    npcs: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Entrance:
    """How someone came into a fight or a Mission, to tell afterwards what it cost."""

    id: str
    hp: int
    dr: int
    conviction: int = 0
    max_conviction: int | None = None
    distortions: int = 0
    panics: tuple[str, ...] = ()
    """Those that the squad saw. The name is empty where they were not told the row."""
    private_panics: tuple[str, ...] = ()
    """The rows that only their player and Control were told."""
    secret_panics: tuple[str, ...] = ()
    """The rows that only Control was told."""


@dataclass(frozen=True, kw_only=True)
class Project:
    summary: str
    timer: str
    quarters: int = 0
    """Of the Downtime, if projects are priced."""
    cost: int = 0
    good: Good | None = None
    """The CyberTech that is being installed, which they get back if it is dropped."""


@dataclass(frozen=True, kw_only=True)
class HeldDistortion:
    id: str
    key: str
    cause: str
    faces: tuple[int, ...]
    mission: str = ""
    scene: str = ""
    private: bool = False
    """Not everyone saw it happen, so its cause is for their player and Control."""
    choice: str = ""
    annulled: str = ""
    """Control's reason. An annulled Distortion stays on the record and does nothing."""
    brought: bool = False
    """It came with the Operator, from earlier play."""
    gained_at: datetime | None = None
    """Only a brought Distortion has this. Any other dates from its first line in the record."""


@dataclass(frozen=True, kw_only=True)
class Operator(Figure):
    """Stats and Saves here are base values; `rulebook.nerve.scores` derives those in play."""

    player: int | None = None
    portrait: Upload = ""
    background: Background = Background.STREET
    background_skills: tuple[str, ...] = ()
    strength: int
    speed: int
    intellect: int
    combat: int
    sanity_save: int
    fear_save: int
    body_save: int
    prime_save: Score
    conviction: int = 20
    max_conviction: int = 20
    luck: int = 3
    max_luck: int = 3
    organization: Organization = Organization.CORPORATION
    organization_name: str = ""
    organization_skills: tuple[str, ...] = ()
    rank: int = 1
    core_exceptions: tuple[str, ...] = ()
    """Skills on which the Core dice work the other organization's way."""
    late_core: bool = False
    core_broken: tuple[int, ...] = ()
    """For each Core die that has been broken, the size of its pieces."""
    core_spent: tuple[int, ...] = ()
    briefing: bool = True
    """They have not yet rolled in this Mission."""
    armor: str = ""
    bulky_armor: str = ""
    """While `armor` has this name, they have Disadvantage on Speed Checks."""
    effects: tuple[Effect, ...] = ()
    record: tuple[HeldDistortion, ...] = ()
    prophecy_dice: int = 0
    gremlins_die: int = 0
    compulsions: tuple[Compulsion, ...] = ()
    faced_down: FacedDown | None = None
    rested: Mapping[str, int] = field(default_factory=dict)
    """The day on which they last took each kind of Rest."""
    project: Project | None = None
    later_projects: tuple[Project, ...] = ()
    worked: Mapping[str, int] = field(default_factory=dict)
    """The quarters that their finished projects took, under the id of that Downtime's timer."""
    legwork: int = 0
    """Boons that they can spend in the next Mission, or the running one."""
    trained_in: str | None = None
    """The timer of the Downtime in which they last trained."""
    trail: tuple[int, ...] = ()
    """Their Conviction after each change, over the latest Mission."""
    briefed: Entrance | None = None
    """How they came into this Mission."""
    fields: Mapping[str, int | str] = field(default_factory=dict)
    """The values of the campaign's own sheet fields, also of any that it no longer has."""
    fate: str = ""
    lingers: bool = False
    """Dead, and still at the table as a Death Presence."""

    @property
    def distortions(self) -> list[HeldDistortion]:
        return [held for held in self.record if not held.annulled]

    @property
    def conscious(self) -> bool:
        return not self.dead and self.hp > 0 and not self.has("half_life")

    @property
    def projects(self) -> tuple[Project, ...]:
        return (self.project, *self.later_projects) if self.project else ()

    @property
    def is_encumbered(self) -> bool:
        return bool(self.armor) and self.armor == self.bulky_armor

    @property
    def presence(self) -> bool:
        return self.lingers or self.has("half_life")

    def has(self, key: str) -> bool:
        """Whether a Panic effect or a Distortion is on them."""
        if not (self.effects or self.record):
            return False
        traits: list[Effect | HeldDistortion] = [*self.effects, *self.distortions]
        return any(trait.key == key for trait in traits)

    def base(self, score: Score) -> int:
        value: int = getattr(self, score)
        return value

    def is_played_by(self, seat: Seat) -> bool:
        return seat.plays and self.player is not None and self.player == seat.person


def an_operator_stands(figures: Iterable[Figure]) -> bool:
    return any(isinstance(figure, Operator) and figure.conscious for figure in figures)
