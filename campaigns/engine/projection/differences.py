"""What differs between two sights of a game, in words. It reads views, so it tells no secret."""

from collections.abc import Iterator

from campaigns.engine.projection.encounters import EncounterView
from campaigns.engine.projection.figures import FigureView, OperatorView
from campaigns.engine.projection.maps import MapView
from campaigns.engine.projection.table import TableView
from rulebook.combat_system import SYSTEMS
from rulebook.house_rules import SETTINGS, setting_in_words
from rulebook.sheet.numbers import label_of, worded
from rulebook.sheet.terms import skill_label

_FIGHTING = "in the fight"
_OF_A_FIGHT = (
    _FIGHTING,
    "initiative",
    *(system.words.points for system in SYSTEMS.values()),
    "square",
    "orders",
)
_SWITCHES = {
    "orders": ("orders are no longer in", "orders are back in"),
    "hidden": ("is in sight again", "is hidden again"),
    "bleeding": ("is no longer bleeding", "is bleeding again"),
    "numbers shown": ("its numbers are hidden again", "its numbers are shown again"),
    "unaware": ("is alert again", "is unaware again"),
    "frozen": ("is no longer frozen", "is frozen again"),
    "fog": ("has no fog", "has its fog again"),
    "held": ("the round is free to run", "the round is held again"),
}

Facts = dict[str, object]
"""A value of True is something that is simply there, such as an effect."""


def _of_figure(table: TableView, figure: FigureView) -> Facts:
    scene = table.scene(figure.scene)
    words = table.settings.words
    facts: Facts = {words.hp: figure.hp, words.dr: figure.dr, "condition": figure.condition}
    facts |= {
        "Scene": scene.title if scene else "none",
        "hidden": figure.hidden,
        "bleeding": figure.bleeding,
    }
    facts |= {stack.name: stack.count for stack in figure.stacks} | dict.fromkeys(
        figure.next_roll, True
    )
    if isinstance(figure, OperatorView):
        facts |= {words.say(label_of(name)): worded(value) for name, value in figure.base.items()}
        facts |= {skill_label(name): rank for name, rank in figure.skills.items()}
        facts |= {f"Core d{sides}": count for sides, count in figure.core_dice.items()}
        marks = [effect.name for effect in figure.effects] + [
            f"◆ {distortion.name}" for distortion in figure.distortions
        ]
        marks += [item.name for item in figure.items]
        marks += [compulsion.text for compulsion in [figure.compulsion] if compulsion]
        facts |= dict.fromkeys(marks + [project.summary for project in figure.projects], True)
        facts["credits"] = figure.credits
        marks_of_goods = (f"{good.name} ×{good.quantity}" for good in figure.goods)
        facts |= dict.fromkeys(marks_of_goods, True)
    elif figure.stance:
        facts |= {"stance": figure.stance.label, "numbers shown": figure.shown}
        facts["unaware"] = figure.unaware
    fight = table.encounter_of(figure.id)
    for place in (place for place in fight.combatants if place.id == figure.id) if fight else ():
        facts |= {
            _FIGHTING: True,
            "initiative": place.initiative,
            table.settings.words.points: place.ap,
        }
        facts |= {"square": str(place.square or "none"), "orders": place.handed_in}
        facts |= dict.fromkeys(place.conditions, True)
    if square := table.square_of(figure):
        facts["square"] = str(square)
    return facts


def _of_fight(table: TableView, fight: EncounterView) -> Facts:
    active = table.figures.get(fight.active or "")
    facts: Facts = {"round": fight.round, "turn": active.handle if active else "nobody’s"}
    return facts | {"pace": fight.next_pace or fight.pace, "held": fight.held}


def _of_map(shown: MapView) -> Facts:
    facts: Facts = {"frozen": shown.frozen, "fog": shown.fog}
    facts["explored squares"] = len(shown.explored) if shown.fog else None
    facts["map"] = shown.grid, shown.walls, shown.windows, shown.pins, shown.sight
    for door in shown.doors:
        state = "open" if door.open else "locked" if door.lock else "closed"
        facts[f"door at {door.square}"] = f"secret, {state}" if door.secret else state
    return facts


def _subjects(table: TableView) -> dict[str, tuple[str, Facts]]:
    campaign: Facts = {"Mission": table.mission.name if table.mission else "none", "day": table.day}
    campaign |= {"Heat": table.heat, "Downtime": table.downtime_ends is not None}
    campaign |= {scene.title: True for scene in table.scenes} | {
        tally.name: tally.level for tally in table.tallies
    }
    campaign |= {
        info.title or name: setting_in_words(table.settings, name)
        for name, info in SETTINGS.items()
    }
    return {
        "campaign": ("Campaign", campaign),
        **{
            encounter.id: ("The fight", _of_fight(table, encounter))
            for encounter in table.encounters
        },
        **{
            figure.id: (figure.handle, _of_figure(table, figure))
            for figure in table.figures.values()
        },
        **{f"map {shown.scene}": ("The map", _of_map(shown)) for shown in table.maps},
        **{
            clock.id: (clock.name, {"filled": clock.filled, "segments": clock.segments})
            for clock in table.clocks
        },
        **{
            vote.id: (
                f"The vote “{vote.question}”",
                {one.text: len(one.voters) for one in vote.options},
            )
            for vote in table.votes
        },
        "prompts": ("Prompts", {f"“{prompt.text}”": True for prompt in table.prompts}),
    }


def _changes(now: Facts, then: Facts) -> Iterator[str]:
    if now.get(_FIGHTING) != then.get(_FIGHTING):
        yield "is back in the fight" if then.get(_FIGHTING) else "is out of the fight"
        now, then = (
            {k: v for k, v in table.items() if k not in _OF_A_FIGHT} for table in (now, then)
        )
    for name in now | then:
        old = now.get(name)
        new = then.get(name)
        if old == new or not (old or new):
            continue
        if name in _SWITCHES:
            yield _SWITCHES[name][bool(new)]
        elif new is True or old is True:
            yield f"{name} {'comes back' if new else 'is removed'}"
        elif name in ("map", "Doubles table"):
            yield f"the {name.lower()} as it was"
        elif name in ("Scene", "Mission"):
            yield f"back to {new}" if new != "none" else f"no {name}"
        elif old is not None or not now.keys() < then.keys():
            yield f"{name} {old or 0} → {new or 0}"
        else:
            yield f"{name} {new}"


def differences(now: TableView, then: TableView) -> list[tuple[str, list[str]]]:
    """Each subject, and how it would change in going from `now` to `then`."""
    old = _subjects(now)
    new = _subjects(then)
    found = []
    for key, (name, _) in (old | new).items():
        if key in old and key in new:
            found.append((name, list(_changes(old[key][1], new[key][1]))))
        elif now.operator(key):
            found.append(
                (name, ["is removed, with all of their sheet. Export it first to keep it."])
            )
        else:
            found.append((name, ["comes back" if key in new else "is removed"]))
    ids = {timer.id for timer in now.timers}
    back = sum(timer.id not in ids for timer in then.timers)
    if back:
        found.append(("Timers", [f"{back} back on the clock"]))
    return [(name, changes) for name, changes in found if changes]
