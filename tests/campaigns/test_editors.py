"""Every dialog that edits stored values saves only what was changed, and clashes on the rest."""

import pytest
from django.urls import get_resolver

from campaigns.forms import Dialog
from missions.models import Plan
from tests.dialogs import OpenDialog, error_beside

# For each editor: a field, two values that two people might give it, and an edit to another field.
EDITORS = {
    "AdjustCombatantForm": ("initiative", 7, 8, {"ap": 1}),
    "AwayForm": ("last", "2030-02-10", "2030-02-11", {"first": "2030-02-02"}),
    "CharterForm": ("charter", "Be kind.", "Be brief.", {}),
    "ClockForm": ("segments", 5, 8, {"secret": True}),
    "CyberTechForm": ("note", "It hums.", "It ticks.", {"bonus": 5}),
    "DoorForm": ("tn", 11, 12, {"secret": True}),
    "FieldForm": ("maximum", 5, 6, {}),
    "FieldValueForm": ("value", 5, 6, {}),
    "FogForm": ("sight", 5, 6, {"on": True}),
    "NoteForm": ("text", "She lies.", "She pays.", {}),
    "PageForm": ("text", "A fixer.", "A fence.", {"aliases": "The Widow"}),
    "RecapForm": ("recap", "They won.", "They ran.", {}),
    "SecretForm": ("text", "A spy.", "A clone.", {}),
    "StatBlockForm": ("hp", 7, 8, {"dr": 2}),
    "WoundsForm": ("hp_lost", 3, 4, {"dr_lost": 1}),
    "PatrolForm": ("patrol", "A1, B1", "A2", {}),
    "PinForm": ("text", "A trap", "A safe", {"stops": True}),
    "PlacementForm": ("patrol", "A1, B1", "A2", {"unaware": True}),
    "EditPostForm": ("text", "The red door", "The blue door", {}),
    "NumbersForm": ("hp", 11, 12, {"max_hp": 25}),
    "PlanForm": ("brief", "Get in.", "Get out.", {"payout": "900"}),
    "PlayerForm": ("player", "mox", "control", {}),
    "PrepareForm": ("name", "Cellar", "Attic", {}),
    "ProgramForm": ("damage", "1d4", "1d8", {"tn": 12}),
    "RenameForm": ("name", "Day Shift", "Late Shift", {}),
    "ResizeForm": ("width", 5, 6, {"height": 7}),
    "SceneForm": ("opening", "Rain.", "Snow.", {"notes": "A sniper"}),
    "SettingsForm": ("bleed", 5, 6, {"cover_bonus": 4}),
    "StandingOrdersForm": ("reroll_below", 3, 4, {"auto_roll": True}),
    "TalentForm": ("name", "Steady", "Calm", {"wild_die": "8"}),
    "TemplateForm": ("hp", 7, 8, {"note": "Cowardly"}),
    "TextForm": ("bio", "Born in the rain.", "Born at sea.", {}),
    "WareForm": ("flavor", "Worn.", "New.", {"hidden": True}),
    "WeaponForm": ("damage", "1d4", "1d8", {"radius": 2}),
}
# These do something, or add something. None shows a stored value and then writes it back.
ACTIONS = """
    AddNpcForm AnnulForm AppearForm ApplyPanicForm AttachTallyForm AttackForm BackgroundForm
    BoundaryForm CheckForm DamageForm DeleteForm DeployForm DistortForm EndMissionForm EndSceneForm
    ExtendDowntimeForm FirstAidForm GiveForm GuidedForm HandoutForm HealForm HeatForm HelpForm
    IncrementForm MoveForm MoveOperatorForm NextSceneForm PanicCheckForm PortraitForm PostForm
    PrepareNpcForm ProjectForm RemovePostForm RequestForm SheetImportForm SkillCheckForm
    SkillCostForm StacksForm StartDowntimeForm StartEncounterForm StartMissionForm StartPlanForm
    StartSceneForm StressForm TypedForm UndoForm UseSkillForm WebhookForm
    PayForm PaySquadForm TransferForm DebtForm SettleForm UseItemForm HandOverForm TakeLootForm
    GrantForm CatalogueImportForm UseStatForm HackForm
    NewClockForm VoteForm MissionImportForm StarterForm
    BringInForm EnterPlaceForm GivePageForm KeepForm RevealForm StandingForm VaultForm
    ImportForm LineUpForm ShowMapForm NpcFaceForm PictureSceneForm TemplateFaceForm
"""
MAP_EDITORS = {
    "DoorForm": "edit_door",
    "FogForm": "set_fog",
    "PatrolForm": "set_patrol",
    "PinForm": "set_pin",
    "PlacementForm": "edit_placement",
}
PAGE_EDITORS = {
    "NoteForm": "edit_note",
    "PageForm": "edit_page",
    "SecretForm": "edit_secret",
    "StatBlockForm": "edit_stats",
}
ITEMS = {
    "CyberTechForm": {"kind": "cybertech", "slot": "limbs", "score": "strength", "bonus": 10},
    "ProgramForm": {"kind": "program", "damage": "1d6"},
    "TalentForm": {"kind": "talent", "wild_die": 6, "skill": "stealth"},
    "WeaponForm": {"kind": "weapon", "damage": "1d6"},
}


def a_furnished_map(cast):
    control = cast.control
    door = {"from": [1, 0], "to": [1, 1]}
    control.do("import_map", name="Roof", width=3, height=3, doors=[door], fog=False)
    on = {"map": control.table()["prepared"][0]["id"]}
    control.do("set_pin", **on, square="A1", text="A note")
    control.do("prepare_npc", prepared=on["map"], template="guard")
    prepared = control.table()["prepared"][0]
    door, pin = (prepared["fittings"][name][0]["id"] for name in ("doors", "pins"))
    return on | {"prepared": on["map"], "door": door, "pin": pin, "npc": prepared["npcs"][0]["id"]}


def opener(cast, editor):
    """Sets up something to edit. Each call of what it returns opens the dialog on one screen."""
    control, kit = cast.control, cast.kit.operator
    query = {}
    if editor in ITEMS:
        control.do("equip", operator=kit, item={"name": "Thing", **ITEMS[editor]})
        where = ("edit_sheet", kit, ITEMS[editor]["kind"])
        query = {"id": cast.figure("Kit").items[-1].id}
    elif editor in ("NumbersForm", "TextForm", "PlayerForm"):
        where = ("edit_sheet", kit, EDITORS[editor][0])
    elif editor in ("PlanForm", "SceneForm"):
        plan = Plan.objects.create(campaign=cast.campaign, name="Next")
        scene = plan.scenes.create(name="Roof")
        where = ("edit_plan", plan.pk)
        if editor == "SceneForm":
            where = ("planned_scene", plan.pk, scene.pk)
    elif editor in ("PrepareForm", "ResizeForm"):
        control.do("prepare_encounter", name="Roof", map=["...", "..."])
        prepared = control.table()["prepared"][0]["id"]
        where = ("do", "prepare_encounter" if editor == "PrepareForm" else "resize_map")
        query = {"prepared": prepared, "map": prepared}
    elif editor in PAGE_EDITORS:
        page = control.write("Sable", text="Someone.", secret="Something.")
        OpenDialog(control, "edit_stats", page).save()
        where = (PAGE_EDITORS[editor], page)
        if editor == "SecretForm":
            where += (control.page(page)["secrets"][0]["id"],)
    elif editor == "WoundsForm":
        where, query = ("do", "set_wounds"), {"page": control.write("Sable")}
    elif editor in ("FieldForm", "FieldValueForm"):
        control.do("define_field", name="Grit", kind="counter")
        where = ("do", "define_field" if editor == "FieldForm" else "set_field")
        query = {"replaces": "Grit", "field": "Grit", "operator": kit}
    elif editor == "WareForm":
        where, query = ("do", "edit_catalogue"), {"item": "Kevlar vest"}
    elif editor == "RecapForm":
        where = ("recap", control.table()["mission"]["id"])
    elif editor == "ClockForm":
        control.do("add_clock", name="Doom", segments=4)
        where, query = ("do", "edit_clock"), {"clock": control.table()["clocks"][0]["id"]}
    elif editor in MAP_EDITORS:
        where, query = ("do", MAP_EDITORS[editor]), a_furnished_map(cast)
        if editor == "PatrolForm":
            control.do("show_map", prepared=query["map"])
            query = {"npc": cast.figure("Guard").id}
    elif editor == "AdjustCombatantForm":
        cast.fight()
        where, query = ("do", "adjust_combatant"), {"combatant": kit}
    elif editor == "TemplateForm":
        control.do("save_template", name="Thug", hp=9)
        own = next(t for t in control.table()["templates"] if t["profile"]["name"] == "Thug")
        where, query = ("do", "save_template"), {"like": own["id"]}
    elif editor == "AwayForm":
        control.do("set_away", operator=kit, starts="2030-02-01T00:00Z", until="2030-02-06T00:00Z")
        where, query = ("do", "set_away"), {"operator": kit}
    elif editor == "StandingOrdersForm":
        where, query = ("do", "set_standing_orders"), {"operator": kit}
    elif editor == "EditPostForm":
        where = ("edit_post", control.do("post", text="A door").number)
    else:
        where = {
            "CharterForm": ("edit_charter",),
            "RenameForm": ("rename_campaign",),
            "SettingsForm": ("do", "change_settings"),
        }[editor]
    return lambda: OpenDialog(control, *where, **query)


def case_of(cast, editor):
    field, mine, theirs, other = EDITORS[editor]
    if field == "player":
        mine, theirs = (getattr(cast, name).user.pk for name in (mine, theirs))
    return opener(cast, editor), field, mine, theirs, other


def shows(dialog, values):
    return {name: str(dialog.shown[name]) for name in values} == {
        name: str(value) for name, value in values.items()
    }


def final_dialogs(parent=Dialog):
    for child in parent.__subclasses__():
        if hasattr(child, "tag") or not child.__subclasses__():
            yield child.__name__
        yield from final_dialogs(child)


def test_every_dialog_is_known_as_an_editor_or_as_an_action():
    assert get_resolver().url_patterns  # It imports every view, and so every dialog.
    assert set(final_dialogs()) - {"ItemForm", "CreationForm"} == {*EDITORS, *ACTIONS.split()}


@pytest.mark.parametrize("editor", EDITORS)
@pytest.mark.long
def test_a_dialog_saves_only_what_its_person_changed(clock, cast, editor):
    open_it, field, _, theirs, other = case_of(cast, editor)
    stale = open_it()
    assert type(stale.form).__name__ == editor
    assert open_it().save(**{field: theirs}).status_code == 200
    assert stale.save(**other).status_code == 200
    assert shows(open_it(), {field: theirs, **other})


@pytest.mark.parametrize("editor", EDITORS)
def test_two_edits_of_one_value_clash_and_saving_again_replaces_it(clock, cast, editor):
    open_it, field, mine, theirs, _ = case_of(cast, editor)
    stale = open_it()
    open_it().save(**{field: theirs})
    assert "while you were editing" in error_beside(stale.save(**{field: mine}), field)
    assert shows(open_it(), {field: theirs})
    assert stale.save().status_code == 200
    assert shows(open_it(), {field: mine})


def test_a_new_initiative_does_not_bring_back_the_ap_that_was_spent_meanwhile(cast):
    guard = cast.fight()
    dialog = OpenDialog(cast.control, "do", "adjust_combatant", combatant=cast.kit.operator)
    cast.kit.do("attack", attacker=cast.kit.operator, target=guard, weapon="smg")
    left = cast.kit.table()["encounters"][0]["combatants"][0]["ap"]
    dialog.save(initiative=10)
    kit = cast.kit.table()["encounters"][0]["combatants"][0]
    assert (kit["initiative"], kit["ap"]) == (10, left)
    assert left < dialog.shown["ap"]


def test_an_approval_clashes_as_a_direct_edit_would_and_the_request_shows_as_waiting(cast):
    kit = cast.kit.operator
    cast.control.do("change_settings", set={"players_edit_numbers": False})
    cast.control.do("adjust", operator=kit, set={"hp": 9})
    cast.kit.do("adjust", operator=kit, set={"hp": 11})
    assert "HP 9 → 11" in cast.kit.get("sheet", kit).text
    cast.control.do("damage", operator=kit, amount=5)
    answer = {"prompt": cast.control.table()["prompts"][0]["id"], "choice": "approve"}
    assert "HP became 4" in cast.control.send("answer", **answer).text
    assert cast.figure("Kit").hp == 4
    cast.control.do("answer", override=True, **answer)
    assert cast.figure("Kit").hp == 11


def test_an_approved_edit_of_an_item_keeps_what_control_changed_meanwhile(cast):
    open_it = opener(cast, "CyberTechForm")
    cast.control.do("change_settings", set={"players_edit_numbers": False})
    item = cast.figure("Kit").items[-1].id
    OpenDialog(cast.kit, "edit_sheet", cast.kit.operator, "cybertech", id=item).save(note="Hums")
    open_it().save(bonus=5)
    cast.control.do("answer", prompt=cast.control.table()["prompts"][0]["id"], choice="approve")
    assert shows(open_it(), {"note": "Hums", "bonus": 5})


def test_an_undo_that_was_overtaken_is_drawn_again_and_then_works(cast):
    first = cast.control.do("damage", operator=cast.kit.operator, amount=3)
    dialog = OpenDialog(cast.control, "do", "undo", entry=first.number)
    cast.control.do("damage", operator=cast.kit.operator, amount=4)
    assert dialog.save().status_code == 422
    assert dialog.save().status_code == 200
    assert cast.figure("Kit").hp == 20
