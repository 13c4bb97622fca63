"""NPC templates: the eight that every campaign starts with, and its own."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from rulebook.events import Fact, Line
from rulebook.faces import LookCommand
from rulebook.figures import Look, Stance
from rulebook.limits import Id, Name, OptionalName, OptionalRemark
from rulebook.refs import Ref
from rulebook.refusal import Refusal
from rulebook.seat import CONTROL
from rulebook.settings import Settings
from rulebook.sheet.gear import CustomWeapon, Program
from rulebook.sheet.numbers import AttributeScore, DamageReduction, MaxHp, SkillRanks, Weapons
from rulebook.state import State
from rulebook.table import Command, Table

MOST_TEMPLATES = 100
MOST_NPC_ITEMS = 10
NpcItem = Annotated[CustomWeapon | Program, Field(discriminator="kind")]


class Profile(BaseModel):
    """What an NPC is made from."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: OptionalName = ""
    hp: MaxHp = 10
    dr: DamageReduction = 0
    mind: AttributeScore = 5
    body: AttributeScore = 5
    soul: AttributeScore = 5
    skills: SkillRanks = {}
    weapons: Weapons = ()
    items: Annotated[tuple[NpcItem, ...], Field(max_length=MOST_NPC_ITEMS)] = ()
    stance: Stance = Stance.ATTACK
    horror: bool = False


@dataclass(frozen=True, kw_only=True)
class Template:
    id: str
    profile: Profile
    note: str = ""
    look: Look = field(default_factory=Look)


def starter(key: str, note: str, **profile: object) -> Template:
    name = key.replace("_", " ").title()
    return Template(id=key, note=note, profile=Profile.model_validate({"name": name, **profile}))


# What the notes say of four new Operators is from `python -m benchmarks.starters`.
STARTERS = {
    template.id: template
    for template in (
        starter(
            "street_punk",
            "A mook: any hit drops it. Four new Operators beat eight easily, and twelve at a cost.",
            hp=1,
            body=4,
            weapons=["light_melee"],
        ),
        starter(
            "hired_gun",
            "A mook with a pistol. Eight are easy for four new Operators, and sixteen are even.",
            hp=1,
            body=4,
            weapons=["light_pistol"],
        ),
        starter(
            "guard",
            "Paid too little. Four are no threat to four new Operators, but six may put one Down.",
            hp=10,
            dr=1,
            skills={"ranged": 1},
            weapons=["light_pistol", "light_melee"],
            stance=Stance.WARY,
        ),
        starter(
            "sentry_drone",
            "Hard to dent. Four are no threat to four new Operators, but eight can beat them.",
            hp=6,
            dr=3,
            mind=3,
            soul=1,
            skills={"ranged": 2},
            weapons=["light_pistol"],
        ),
        starter(
            "marksman",
            "Best kept hidden, far across the map. Six are an even fight for four new Operators.",
            hp=10,
            body=7,
            skills={"ranged": 3, "stealth": 2},
            items=[CustomWeapon(name="Long rifle", damage="2d8", reach=30)],
            stance=Stance.HOLD,
        ),
        starter(
            "ice_warden",
            "Burns nerves through walls and armor. Four new Operators beat six, and lose to eight.",
            hp=8,
            mind=9,
            body=4,
            skills={"hacking": 3},
            items=[Program(name="Spike", damage="1d6", condition="Bother+")],
            stance=Stance.HOLD,
        ),
        starter(
            "corporate_blade",
            "One may put a new Operator Down. Two beat a squad of four one time in five.",
            hp=22,
            dr=3,
            body=9,
            skills={"melee": 3, "athletics": 2},
            weapons=["katana"],
        ),
        starter(
            "graft_horror",
            "A horror. Four new Operators beat one, but more often than not someone goes Down.",
            hp=45,
            dr=2,
            mind=2,
            body=9,
            soul=1,
            skills={"melee": 3, "athletics": 1},
            items=[CustomWeapon(name="Cable limbs", damage="2d8+1", melee=True, reach=2)],
            stance=Stance.RAMPAGE,
            horror=True,
        ),
    )
}


CASTS: dict[str, dict[str, Template]] = {}
"""By a combat system's key, the starters that it has in place of those."""


def starters_of(settings: Settings) -> dict[str, Template]:
    return CASTS.get(settings.combat, STARTERS)


def every_starter() -> dict[str, Template]:
    """What was prepared with one system's starters still works with another."""
    return {key: one for cast in (*CASTS.values(), STARTERS) for key, one in cast.items()}


def template_of(state: State, template_id: str) -> Template:
    starters = every_starter() | starters_of(state.settings)
    template = starters.get(template_id) or state.find(Template, template_id)
    if template is None:
        raise Refusal(
            f"There is no such template. Give the id of one of the campaign’s, or one of: "
            f"{', '.join(starters_of(state.settings))}.",
            field="template",
        )
    return template


class Preparation(Command):
    """Control's homework. It is no part of play, so it is not undone, and players never see it."""

    undoable: ClassVar[bool] = False
    in_stories: ClassVar[bool] = False


class TemplateSaved(Fact, tag="template_saved"):
    template: Ref

    def line(self) -> Line:
        return Line(text=f"The template {self.template} is saved.")


class SaveTemplate(Preparation, Profile, tag="save_template"):
    """Saves an NPC template. NPCs that are already in play keep their numbers.

    With `template` it replaces that one.
    """

    template: Id | None = None
    """The campaign's own template that this replaces."""
    name: Name
    note: OptionalRemark = ""

    def apply(self, table: Table) -> None:
        look = Look()
        if self.template:
            look = table.state.get(Template, self.template).look
        elif len(table.state.all(Template)) >= MOST_TEMPLATES:
            raise Refusal(f"A campaign holds {MOST_TEMPLATES} templates at most. Delete one first.")
        profile = Profile(**{name: getattr(self, name) for name in Profile.model_fields})
        template = Template(
            id=self.template or table.new_id(), profile=profile, note=self.note, look=look
        )
        table.put(template)
        table.tell(TemplateSaved(template=Ref(template.id, self.name)), to=CONTROL)


class SetTemplateFace(Preparation, LookCommand, tag="set_template_face"):
    """Gives a template a drawn face or a portrait, for the NPCs that are made from it."""

    template: Id

    def apply(self, table: Table) -> None:
        template = table.change(table.state.get(Template, self.template), look=self.look)
        table.tell(TemplateSaved(template=Ref(template.id, template.profile.name)), to=CONTROL)
