"""Making an NPC of a person who has a page, with the wounds and the enmities that they have."""

from collections.abc import Container
from dataclasses import dataclass, replace

from rulebook.combat.prepared import Placement
from rulebook.combat.templates import Profile, Template, template_of
from rulebook.events import Fact, Line
from rulebook.figures import Npc, Operator, Stance
from rulebook.folding import fold
from rulebook.limits import NAME_LENGTH
from rulebook.pages import PageFacts, PageFinder, PageKind
from rulebook.refs import Ref
from rulebook.settings import Settings
from rulebook.state import State
from rulebook.tagged import Json

NO_STAT_BLOCK = Profile(stance=Stance.HOLD)
"""The numbers of a person who has been given none."""


@dataclass(frozen=True, kw_only=True)
class Wounds:
    """What a person has lost, so that it still holds after their stat block is changed."""

    id: str
    page: str
    hp: int = 0
    dr: int = 0
    dead: bool = False


def wounds_of(state: State, page_id: str) -> Wounds | None:
    return next((wounds for wounds in state.all(Wounds) if wounds.page == page_id), None)


def hp_left(max_hp: int, lost: int) -> int:
    """Old wounds can leave someone Down, but a weaker stat block never kills them."""
    return max(max_hp - lost, 1 - max_hp)


def is_dead(state: State, page: PageFacts) -> bool:
    wounds = wounds_of(state, page.id)
    return wounds is not None and wounds.dead


def names_nemesis(choice: str, names: Container[str]) -> bool:
    """A Nemesis can be typed as a name, or as a link."""
    return fold(choice.strip("[]")) in names


def haunted_by(state: State, page: PageFacts) -> list[Operator]:
    """Those whose Nemesis this is: because Control has said so, or because it has that name."""
    return [
        operator
        for operator in state.all(Operator)
        for held in operator.distortions
        if held.key == "nemesis"
        and (operator.id in page.nemesis_of or names_nemesis(held.choice, page.names))
    ]


def stat_block_from(stats: Json | None, settings: Settings) -> Profile:
    """A Skill that the campaign has since dropped is left out."""
    if stats is None:
        return NO_STAT_BLOCK
    known = settings.skills
    skills = {skill: rank for skill, rank in stats["skills"].items() if skill in known}
    return Profile.model_validate(stats | {"skills": skills}, context={"skills": known})


def profile_for(page: PageFacts, settings: Settings, fallback: Profile = NO_STAT_BLOCK) -> Profile:
    profile = fallback if page.stats is None else stat_block_from(page.stats, settings)
    return profile.model_copy(update={"name": page.title[:NAME_LENGTH].strip()})


def as_the_person(state: State, npc: Npc, page: PageFacts) -> Npc:
    """`npc` is new and unhurt."""
    wounds = wounds_of(state, page.id) or Wounds(id="", page=page.id)
    hp = hp_left(npc.max_hp, wounds.hp)
    return replace(
        npc,
        page=page.id,
        hp=hp,
        dr=max(npc.max_dr - wounds.dr, 0),
        stable=hp <= 0,
        nemesis_of=tuple(operator.id for operator in haunted_by(state, page)),
    )


def person_in(placement: Placement, find_page: PageFinder) -> PageFacts | None:
    """Once its page is deleted, or is no longer a person's, it is a plain NPC of its template."""
    page = find_page(placement.page) if placement.page else None
    return page if page and page.kind is PageKind.PERSON else None


def template_for(state: State, placement: Placement, person: PageFacts | None) -> Template:
    template = template_of(state, placement.template)
    if person is None:
        return template
    profile = profile_for(person, state.settings, template.profile)
    return replace(template, profile=profile, look=person.look)


class StatBlockTaken(Fact, tag="stat_block_taken"):
    who: Ref
    page: Ref
    template: str

    def line(self) -> Line:
        return Line(text=f"{self.page} had no stat block, and takes the template {self.template}.")


class PersonAbsent(Fact, tag="person_absent"):
    page: Ref
    scene: Ref | None
    """Where they are instead. The dead are nowhere."""

    def line(self) -> Line:
        why = f"is in {self.scene}" if self.scene else "is dead"
        return Line(text=f"{self.page} {why}, and does not come on.")
