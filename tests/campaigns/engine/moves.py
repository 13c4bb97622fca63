"""A way to make up each command for a game as it stands."""

from contextlib import suppress
from datetime import timedelta

from campaigns.engine import timers
from play.demo_cast import ITEMS, PLAIN
from rulebook.board.encounter import Encounter
from rulebook.board.scene_maps import SceneMap
from rulebook.calendar.clocks import Clock
from rulebook.checks.tallies import Tally
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import STARTERS
from rulebook.economy.holders import goods_of
from rulebook.economy.payments import Debt
from rulebook.figures import Figure, Npc, Operator, Stance
from rulebook.pace.votes import Vote
from rulebook.refusal import Refusal
from rulebook.sheet.terms import SKILLS, Score
from rulebook.sheet.weapons import WEAPONS
from rulebook.squad.creation import Offer
from rulebook.standing_orders import DefaultTurn
from rulebook.state import Prompt, Scene
from rulebook.table import Question

OFTEN = [
    *("answer", "answer", "attack", "check", "end_turn", "start_encounter", "start_mission"),
    *("apply_panic", "appear", "move", "play_stance"),
]
WARES = ("Trauma patch", "Redline", "Frag grenade", "Kevlar vest", "Long rifle", "Targeting eye")
PAGE_KINDS = ("person", "place", "faction")
CORE_SHEET = {"rank": 7, "organization_skills": list(SKILLS), "late_core": True}


def moves(state, chance, pages=None):
    """The fields of one plausible command of each type. Many will be refused.

    `pages` has the id of a page of each kind.
    """

    def any_of(things, otherwise="nothing"):
        things = list(things)
        return chance.choice(things) if things else otherwise

    def any_id(kind):
        return any_of(each.id for each in state.all(kind))

    operator = any_of(state.all(Operator), None)
    who = {"operator": operator.id if operator else "nobody"}
    effect = any_of(each.key for each in operator.effects) if operator else "none"
    active = any_of(each.active for each in state.all(Encounter) if each.active)
    scene = {"scene": any_id(Scene)}
    tags = {any_of(["joins", "stranger", "horror"]): True}
    tags["nemesis_of"] = [each.id for each in state.all(Operator) if each.has("nemesis")]
    prompt = any_of(state.all(Prompt), None)
    choices = Question.load(prompt.question).choices(state) if prompt else []
    amount = {"operator": any_id(Figure), "amount": chance.choice([1, 3, 7, 20, 45])}
    fight = {"map": any_id(Encounter)}
    square = any_of("ABCDEF") + any_of("1234")
    shown = {"map": any_of([fight["map"], scene["scene"]])}
    fittings = [each.fittings for each in state.all(SceneMap)]
    door = {"door": any_of(door.id for each in fittings for door in each.doors)}
    clock = {"name": "Doom", "segments": chance.randint(2, 4), "secret": chance.random() < 0.3}
    clock |= {**scene, "lasts": any_of(["scene", "mission", "campaign"])}
    x, y = chance.randint(0, 4), chance.randint(0, 2)
    stretch = {"from": [x, y], "to": any_of([[x + 1, y], [x, y + 1], [x + 2, y + 1]])}
    person, place, faction = ({"page": (pages or {}).get(kind, "none")} for kind in PAGE_KINDS)
    pin = any_of(pin.id for each in fittings for pin in each.pins)
    holder = any_of([who["operator"], who["operator"], any_id(Npc), pin, "squad"])
    held = {"item": any_of(good.name for good in goods_of(state, who["operator"]))}
    purse = any_of([who, who, {}])
    credits = {"amount": any_of([1, 250, 3000]), "reason": "A favor"}
    return {
        "define_field": any_of(
            [
                {"name": "Grit", "kind": "counter"},
                {"name": "Nerve", "kind": "roll", "formula": "1d6 + Grit", "over": "Grit"},
            ]
        ),
        "remove_field": {"field": any_of(["Grit", "Nerve"])},
        "set_field": {**who, "field": "Grit", "by": any_of([-1, 3])},
        "roll_field": {**who, "field": "Nerve"},
        "hack": {"operator": any_of([active, who["operator"]]), "run": any_id(Clock)},
        "use_stat": {"operator": active, "score": "speed", "skill": "tech"},
        "pay": purse | credits | {"amount": any_of([-100, 700, 5000])},
        "pay_squad": {any_of(["each", "total"]): 1001, "reason": "A job"},
        "transfer": {**purse, **credits, "to": any_of([any_id(Operator), "squad", None])},
        "add_debt": {**purse, **credits, "party": "Sable", "owed_to_them": chance.random() < 0.5},
        "settle_debt": {"debt": any_id(Debt), "amount": any_of([None, 1])},
        "buy": {**who, "item": any_of(WARES), "equip": chance.random() < 0.5},
        "sell": who | held,
        "equip_item": who | held,
        "stow_item": {**who, "item": any_of([*WARES, "Katana"])},
        "use_item": {"combatant": who["operator"], **held},
        "hand_over": {
            "combatant": who["operator"],
            **held,
            "to": any_of([any_id(Figure), "squad"]),
        },
        "take_loot": {
            "combatant": who["operator"],
            "source": holder,
            "item": any_of(["", *WARES[:2]]),
        },
        "grant_item": {
            "to": holder,
            "item": any_of(WARES),
            "quantity": 2,
            "credits": any_of([0, 90]),
        },
        "discard_item": {"holder": who["operator"], **held},
        "take_ready_made": {"key": any_of(["anvil", any_id(Offer)])},
        "random_operator": {},
        "withdraw_offer": {"offer": any_id(Offer)},
        "use_legwork": who,
        "reveal_page": any_of([person, faction]) | any_of([{}, {"operators": [who["operator"]]}]),
        "introduce_pages": {"pages": [person["page"], faction["page"]]},
        "hide_page": person,
        "bring_in": {**person, **scene, "hidden": chance.random() < 0.3},
        "keep_npc": {**person, "npc": any_id(Npc)},
        "set_wounds": {**person, "hp_lost": any_of([0, 4, 12])},
        "enter_place": {**place, **scene, "new_scene": chance.random() < 0.5},
        "change_standing": {**faction, "by": any_of([-2, 1]), "reason": "A favor"},
        "add_clock": clock
        | any_of(
            [{}, {"ticks": "heat"}, {"ticks": "day"}, {"ticks": "hack"}, {"every_seconds": 900}]
        ),
        "edit_clock": clock | {"clock": any_id(Clock)},
        "tick_clock": {"clock": any_id(Clock), "by": any_of([-1, 1, 5])},
        "strike_clock": {"clock": any_id(Clock)},
        "remove_clock": {"clock": any_id(Clock)},
        "call_vote": {**scene, "question": "Now?", "options": ["Yes", "No"]},
        "cast_vote": {"vote": any_id(Vote), "option": "Yes"},
        "close_vote": {"vote": any_id(Vote), "drop": chance.random() < 0.3},
        "advance_patrols": scene,
        "draw_walls": {**shown, "walls": [stretch | {"kind": any_of(["wall", "door", "window"])}]},
        "edit_door": {
            **shown,
            **door,
            **any_of([{"secret": True}, {"skill": "tech", "tn": 9}, {}]),
        },
        "erase_walls": {**shown, "walls": [stretch]},
        "fit_picture": {**shown, "square": 70, "width": 6, "height": 4},
        "freeze_map": {**scene, "frozen": chance.random() < 0.5},
        "go_to": {"combatant": active, "to": square},
        "open_door": {"combatant": active, **door},
        "pick_lock": {"combatant": any_id(Figure), **door},
        "put_map_away": scene,
        "remove_pin": {**shown, "pin": pin},
        "reveal_squares": {**shown, "squares": [square], "revealed": chance.random() < 0.5},
        "set_awareness": {"npc": any_id(Npc), "unaware": chance.random() < 0.8},
        "set_door": {**door, "open": chance.random() < 0.6},
        "set_fog": {**shown, "on": chance.random() < 0.8, "sight": any_of([1, 3, 30])},
        "set_patrol": {"npc": any_id(Npc), "patrol": [square, "A1"]},
        "set_pin": {**shown, "square": square, "text": "Here", "stops": True},
        "show_map": {**scene, "prepared": any_id(Prepared)},
        "step_through_edits": {**shown, "forward": chance.random() < 0.3},
        "adjust_combatant": {"combatant": any_id(Figure), "initiative": chance.randint(1, 12)},
        "close_on": {"combatant": active, "target": any_id(Figure)},
        "default_turn": {"encounter": fight["map"]},
        "get_to_cover": {"combatant": active},
        "hold_round": {**scene, "held": chance.random() < 0.5},
        "run_round": {"encounter": fight["map"]},
        "set_pace": {**scene, "pace": any_of(["live", "orders"])},
        "change_heat": {"amount": any_of([-1, 2])},
        "deploy": {"combatant": active, "program": "Lullaby", "target": any_id(Figure)},
        "first_aid": {"combatant": any_of([active, who["operator"]]), "patient": any_id(Figure)},
        "hide_npc": {"npc": any_id(Npc), "hidden": chance.random() < 0.3},
        "move": {
            "combatant": any_of([active, active, any_id(Figure)]),
            "to": any_of([square, square, None]),
        },
        "paint_map": {**fight, "terrain": any_of(["wall", "cover", "floor"]), "squares": [square]},
        "place": {"combatant": any_id(Figure), "to": square},
        "play_stance": {"combatant": active, "onward": chance.random() < 0.5},
        "repair_armor": {"operator": any_id(Figure)},
        "reroll_initiative": {"combatant": any_id(Operator)},
        "resize_map": {**fight, "width": chance.randint(4, 8), "height": chance.randint(3, 6)},
        "picture_scene": {**scene, "picture": "abc"},
        "request_panic_check": {"prompt": prompt.id if prompt else "none"},
        "set_face": {"figure": any_id(Figure), "seed": chance.randrange(1000)},
        "set_background": {**fight, "picture": "abc"},
        "set_skill_cost": {**scene, "skill": "tech", "ap": any_of([1, 2])},
        "set_stance": {"npc": any_id(Npc), "stance": any_of(Stance)},
        "use_skill": {"operator": active, "skill": "tech", "cybertech": True},
        "appear": {**scene, **tags, "npc": any_of([None, any_id(Npc)])},
        "compel": who,
        "drop_project": who,
        "flee": {"combatant": active},
        "give_conviction": {**who, "giver": any_of([active, any_id(Operator)]), "amount": 2},
        "open_rest": scene,
        "start_project": {
            **who,
            "work": any_of(["repair", "train", "legwork", "lie_low", "install"]),
            "item": "Targeting eye",
            "skill": "tech",
            "seconds": 60,
        },
        "add_increment": {"tally": "The plan", "reason": "Blueprints", "steps": 4},
        "attach_tally": {**who, "tally": any_id(Tally)},
        "break_core_die": {**who, "into": 6},
        "close_tally": {"tally": any_id(Tally)},
        "helping_hand": {**who, "helper": any_id(Operator)},
        "request_roll": any_of([{"score": "fear_save"}, {"skill": "tech", "difficulty": 12}])
        | {"stake_stress": 1, "roll_now": chance.random() < 0.3},
        "set_stacks": {**who, "condition": "Bother+", "count": 2},
        "show_npc": {"npc": any_id(Npc)},
        "withdraw_request": {"prompt": any_id(Prompt)},
        "add_npc": {
            "template": any_of(STARTERS),
            "hidden": chance.random() < 0.3,
            "count": chance.randint(1, 2),
            "weapons": ["smg"],
            **scene,
            **tags,
        },
        "adjust": {
            **who,
            "set": any_of(
                [
                    {"conviction": 1},
                    {"prophecy_dice": 6},
                    {"skills": {"tech": 2}},
                    {"hp": 5},
                    CORE_SHEET,
                ]
            ),
        },
        "annul_distortion": {
            **who,
            "distortion": any_of(each.key for each in operator.distortions) if operator else "none",
            "reason": "A slip",
        },
        "answer": {"prompt": prompt.id if prompt else "none", "choice": any_of(choices)},
        "apply_panic": {**who, "row": chance.randint(1, 20)},
        "attack": {"attacker": active, "target": any_id(Figure), "weapon": any_of(WEAPONS)},
        "change_settings": {
            "set": {
                "panic_triggers": any_of(["ask", "auto", "off"]),
                "shopping": any_of(["always", "always", "ask"]),
                "priced_projects": chance.random() < 0.5,
            }
        },
        "check": {**who, "score": any_of(Score), "burn": chance.choice([0, 0, 1])},
        "complete_downtime": {},
        "create_operator": {"handle": "Spare", "sheet": PLAIN}
        | any_of([{}, {"offered_as": "A spare"}]),
        "cut_downtime": {},
        "damage": amount,
        "distort": who,
        "end_effect": {**who, "effect": effect},
        "end_encounter": scene,
        "end_mission": any_of([{}, {"each": 2000}]),
        "end_scene": scene,
        "end_turn": {"combatant": active},
        "equip": {**who, "item": any_of(ITEMS)},
        "extend_downtime": {"seconds": 60},
        "full_defense": {"combatant": active},
        "heal": amount,
        "join_encounter": {"combatant": any_id(Figure)},
        "leave_encounter": {"combatant": any_id(Figure)},
        "move_operator": {**who, **scene},
        "new_day": {},
        "next_round": scene,
        "panic_check": who,
        "remove_npc": {"npc": any_id(Npc)},
        "retire_operator": who,
        "roll_stats": {},
        "show_effect": {**who, "effect": effect},
        "skill_check": {
            **who,
            "skill": any_of(SKILLS),
            "difficulty": 14,
            "kind": any_of(["core", "d20"]),
            "inflicts": "Bane+",
        },
        "start_downtime": {"seconds": 3600},
        "start_encounter": {
            **scene,
            "map": any_of([None, ["..#...", ".+....", "...#+.", "......"]]),
        },
        "start_mission": {"name": "Next"},
        "start_scene": {"operators": [who["operator"]], "cast_only": chance.random() < 0.5},
        "stress": {**who, "amount": 9},
        "take_cover": {"combatant": active},
        "unequip": {
            **who,
            "item": any_of(each.id for each in operator.items) if operator else "none",
        },
    }


def arrangements(state, chance, now):
    """The same for the commands that are no part of play, and so are never undone."""
    made_up, figure = moves(state, chance), chance.choice([*state.all(Figure), None])
    who = figure.id if figure else "nobody"
    actors = ("attacker", "combatant")
    actions = [
        {"type": tag, **{key: value for key, value in made_up[tag].items() if key not in actors}}
        for tag in chance.sample(["attack", "move", "close_on", "get_to_cover", "flee"], 2)
    ]
    return {
        "submit_orders": {"combatant": who, "actions": actions, "says": "Now [[1d6]]"},
        "add_order": {"combatant": who, "action": actions[0]},
        "clear_orders": {"combatant": who},
        "set_away": {"operator": who, "until": chance.choice([None, str(now + timedelta(days=3))])},
        "set_standing_orders": {
            "operator": who,
            "turn": chance.choice(list(DefaultTurn)),
            "reroll_below": chance.choice([0, 5]),
            "prophecy": "any",
            "late_core": True,
            "auto_roll": chance.random() < 0.5,
        },
        "pause_campaign": {},
        "pause_scene": made_up["end_scene"],
        "resume": chance.choice([{}, made_up["end_scene"]]),
    }


def play_any(cast, state, chance):
    """Play some command that the rules accept, and return it."""
    if not hasattr(cast, "pages"):
        cast.pages = {kind: cast.control.write(f"A {kind}", kind) for kind in PAGE_KINDS}
    while True:
        made_up = moves(state, chance, cast.pages)
        tag = chance.choice([*made_up, *OFTEN * 3])
        fields = made_up[tag] | {"override": chance.random() < 0.1}
        with suppress(Refusal):
            cast.control.do(tag, **fields)
            timers.sweep()
            return tag, fields
