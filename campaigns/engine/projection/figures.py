"""Operators and NPCs, as one viewer may see them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from campaigns.engine.projection.economy import GoodView, project_goods
from campaigns.engine.projection.faces import Face, face_of
from rulebook.board import compulsions
from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.calendar.work import quarters_left
from rulebook.checks import core_dice
from rulebook.combat.attack import arms_of
from rulebook.dice.sums import Sum
from rulebook.economy.holders import credits_of
from rulebook.figures import Effect, Figure, HeldDistortion, Npc, Operator, Stance, Wound
from rulebook.nerve.panic import panic_risk
from rulebook.nerve.scores import in_play
from rulebook.nerve.traits import DISTORTIONS, PANIC_ROWS
from rulebook.seat import EVERYONE, Seat, reads
from rulebook.secrecy import knows_numbers
from rulebook.settings import Settings
from rulebook.sheet.gear import Item, Program
from rulebook.sheet.numbers import Numbers
from rulebook.sheet.terms import Score
from rulebook.sheet.weapons import Weapon
from rulebook.squad.editing import value_of
from rulebook.standing_orders import StandingOrders, standing_orders_of
from rulebook.state import State, Timer


@dataclass(frozen=True, kw_only=True)
class EffectView:
    key: str
    name: str
    summary: str
    lasts: str
    private: bool


@dataclass(frozen=True, kw_only=True)
class DistortionView:
    id: str
    key: str
    name: str
    summary: str
    choice: str
    chosen: str
    """The choice as it is stored."""
    today: str
    """What it comes to just now, if that can change."""


@dataclass(frozen=True, kw_only=True)
class CompulsionView:
    cause: str
    text: str
    flee: bool
    target: str | None


@dataclass(frozen=True)
class ProjectView:
    summary: str
    due: datetime
    id: str = ""
    quarters: int = 0


@dataclass(frozen=True)
class StackView:
    name: str
    count: int


@dataclass(frozen=True, kw_only=True)
class FigureView:
    id: str
    handle: str
    face: Face
    scene: str | None
    wound: Wound
    conscious: bool
    bleeding: bool
    yours: bool
    """The viewer can act for them: their own Operator, or anyone for Control."""
    stacks: tuple[StackView, ...]
    next_roll: tuple[str, ...]
    with_squad: bool = True
    hidden: bool = False
    out_of_sight: bool = False
    unaware: bool = False
    stance: Stance | None = None
    shown: bool = True
    hp: int | None = None
    max_hp: int | None = None
    dr: int | None = None
    max_dr: int | None = None
    weapons: tuple[Weapon, ...] = ()
    programs: tuple[Program, ...] = ()
    last_weapon: str | None = None
    goods: tuple[GoodView, ...] = ()
    page: str | None = None
    """For Control, the id of an NPC's page."""

    def __hash__(self) -> int:
        """Views are keys of the fragment cache, and hashing every field is most of a look-up."""
        return hash((self.id, self.hp, self.yours))

    @property
    def condition(self) -> str:
        """The wound state, unless that would hide a Half-Life."""
        is_up = self.wound not in (Wound.DOWN, Wound.DEAD)
        return "Unconscious" if is_up and not self.conscious else self.wound.label


@dataclass(frozen=True, kw_only=True)
class OperatorView(FigureView):
    player: int | None
    mine: bool
    strength: int
    speed: int
    intellect: int
    combat: int
    sanity_save: int
    fear_save: int
    body_save: int
    mind: int
    body: int
    soul: int
    conviction: int
    max_conviction: int
    panic_risk: int
    luck: int
    prophecy_dice: int
    presence: bool
    effects: tuple[EffectView, ...]
    distortions: tuple[DistortionView, ...]
    core_dice: Mapping[int, int]
    """How many of each size are in hand, largest first."""
    core_breaks: Mapping[int, int]
    """How many pieces of each size a whole die would make."""
    may_break: bool
    compulsion: CompulsionView | None
    project: ProjectView | None
    projects: tuple[ProjectView, ...]
    quarters_left: int
    legwork: int
    credits: int
    conviction_trail: tuple[int, ...]
    fate: str
    away: bool
    away_from: datetime | None
    away_until: datetime | None
    standing_orders: StandingOrders | None
    base: Mapping[str, object]
    """The sheet as written, by the names that `adjust` takes."""
    sums: Mapping[Score, Sum]
    skills: Mapping[str, int]
    items: tuple[Item, ...]
    fields: Mapping[str, int | str]
    """The values of the campaign's sheet fields, by their names in lower case."""

    __hash__ = FigureView.__hash__


@dataclass(frozen=True, kw_only=True)
class _Standing:
    """All that an Operator's view takes from the rest of the game, and from the viewer."""

    mine: bool
    yours: bool
    compulsion: CompulsionView | None
    projects: tuple[ProjectView, ...]
    quarters_left: int
    credits: int
    orders: StandingOrders
    may_break: bool


_operators: BoundedCache[tuple[Operator, OperatorView]] = BoundedCache(
    8 * MEGABYTE, lambda _: 12_000
)
"""Most commands leave most Operators the same object. Keeping it here keeps its `id()` its own."""


def project_npc(state: State, npc: Npc, seat: Seat) -> FigureView:
    known = knows_numbers(seat, npc)
    return FigureView(
        id=npc.id,
        handle=npc.handle,
        face=face_of(npc),
        scene=npc.scene,
        wound=npc.wound,
        conscious=npc.conscious,
        bleeding=npc.bleeding,
        yours=seat.is_control,
        stacks=_stacks(state.settings, npc),
        next_roll=tuple(map(str, npc.next_roll)),
        shown=npc.shown,
        hp=npc.hp if known else None,
        max_hp=npc.max_hp if known else None,
        dr=npc.dr if known else None,
        max_dr=npc.max_dr if known else None,
        weapons=tuple(arms_of(state, npc)) if known else (),
        programs=tuple(npc.programs) if known else (),
        with_squad=npc.friendly,
        hidden=npc.hidden,
        out_of_sight=npc.out_of_sight,
        unaware=npc.unaware,
        stance=npc.stance if seat.is_control else None,
        last_weapon=npc.last_weapon if known else None,
        goods=project_goods(state.settings, npc.goods) if seat.is_control else (),
        page=npc.page if seat.is_control else None,
    )


def _stacks(settings: Settings, figure: Figure) -> tuple[StackView, ...]:
    stacks = figure.stacks if settings.has.edge_dice else ()
    return tuple(StackView(stack.name, stack.count) for stack in stacks)


def project_operator(state: State, operator: Operator, seat: Seat) -> OperatorView:
    settings = state.settings
    mine = operator.is_played_by(seat)
    yours = mine or seat.is_control
    standing = _Standing(
        mine=mine,
        yours=yours,
        compulsion=_compulsion(state, operator, yours=yours),
        projects=_projects(state, operator),
        quarters_left=quarters_left(state, operator),
        credits=credits_of(state, operator.id),
        orders=standing_orders_of(state, operator.id),
        may_break=core_dice.may_break(state, operator),
    )
    _, view = _operators.get(
        (id(operator), standing, settings.has, settings.words, settings.combat),
        lambda: (operator, _operator_view(operator, standing, settings)),
    )
    return view


def _operator_view(operator: Operator, standing: _Standing, settings: Settings) -> OperatorView:
    """Of the settings it reads only what is in its cache's key."""
    conscious = operator.conscious
    if not settings.nerve:
        operator = replace(operator, effects=(), record=(), prophecy_dice=0, trail=())
    yours = standing.yours
    orders = standing.orders
    sums = {score: in_play(operator, score) for score in Score}
    return OperatorView(
        id=operator.id,
        handle=operator.handle,
        face=face_of(operator),
        scene=operator.scene,
        wound=operator.wound,
        conscious=conscious,
        bleeding=operator.bleeding,
        yours=yours,
        hp=operator.hp,
        max_hp=operator.max_hp,
        dr=operator.dr,
        max_dr=operator.max_dr,
        weapons=tuple(map(settings.system.armed, operator.arms)),
        programs=tuple(operator.programs),
        last_weapon=operator.last_weapon,
        player=operator.player,
        mine=standing.mine,
        strength=sums[Score.STRENGTH].value,
        speed=sums[Score.SPEED].value,
        intellect=sums[Score.INTELLECT].value,
        combat=sums[Score.COMBAT].value,
        sanity_save=sums[Score.SANITY_SAVE].value,
        fear_save=sums[Score.FEAR_SAVE].value,
        body_save=sums[Score.BODY_SAVE].value,
        mind=operator.mind,
        body=operator.body,
        soul=operator.soul,
        conviction=operator.conviction,
        max_conviction=operator.max_conviction,
        panic_risk=panic_risk(operator),
        luck=operator.luck,
        prophecy_dice=operator.prophecy_dice,
        presence=operator.presence,
        effects=tuple(
            _effect(effect) for effect in operator.effects if yours or not effect.private
        ),
        distortions=tuple(_distortion(held, operator) for held in operator.distortions),
        next_roll=tuple(map(str, operator.next_roll)),
        stacks=_stacks(settings, operator),
        core_dice=dict(sorted(core_dice.held(operator).items(), reverse=True)),
        core_breaks=core_dice.ways_to_break(operator),
        compulsion=standing.compulsion,
        project=next(iter(standing.projects), None),
        projects=standing.projects,
        quarters_left=standing.quarters_left,
        legwork=operator.legwork,
        credits=standing.credits,
        goods=project_goods(settings, operator.goods),
        conviction_trail=operator.trail,
        fate=operator.fate,
        away=orders.away,
        away_from=orders.away_from,
        away_until=orders.away_until,
        standing_orders=orders if yours else None,
        may_break=standing.may_break,
        base={name: value_of(operator, name) for name in Numbers.model_fields if name != "skills"},
        sums=sums,
        skills=operator.skills,
        items=operator.items,
        fields=operator.fields,
    )


def _compulsion(state: State, operator: Operator, *, yours: bool) -> CompulsionView | None:
    compulsion = compulsions.compulsion_of(state, operator)
    private = {effect.key for effect in operator.effects if effect.private}
    if compulsion is None or (compulsion.cause in private and not yours):
        return None
    if not yours and not reads(EVERYONE, state.readers(operator.scene)):
        return None  # It may name someone in a Scene that this viewer cannot read.
    return CompulsionView(
        cause=compulsion.cause,
        text=compulsions.worded(state, compulsion),
        flee=compulsion.flee,
        target=compulsion.target,
    )


def _projects(state: State, operator: Operator) -> tuple[ProjectView, ...]:
    return tuple(
        ProjectView(
            project.summary, state.get(Timer, project.timer).due, project.timer, project.quarters
        )
        for project in operator.projects
    )


def _effect(effect: Effect) -> EffectView:
    row = PANIC_ROWS[effect.key]
    return EffectView(
        key=row.key,
        name=row.name,
        summary=row.summary,
        lasts=f"{row.lasts}, {effect.progress} so far" if effect.progress else row.lasts,
        private=effect.private,
    )


def _distortion(held: HeldDistortion, holder: Operator) -> DistortionView:
    distortion = DISTORTIONS[held.key]
    return DistortionView(
        id=held.id,
        key=held.key,
        name=distortion.name,
        summary=distortion.summary,
        chosen=held.choice,
        today=distortion.as_it_stands(holder),
        choice=distortion.describe_choice(held.choice) if held.choice else "",
    )
