"""Every route, and who gets in."""

from uuid import uuid4

from django.utils import timezone

from accounts.models import ApiToken
from campaigns import uploads
from campaigns.command_forms import FORMS
from campaigns.models import MissionRow
from combat.models import PreparedRow
from missions.models import Plan
from notices.mail import SIGNER
from notices.models import Device
from operators.models import OperatorRow
from operators.views import EDITORS
from tests.map_files import picture_of
from world import pictures

OWNER = {"control"}
CONTROL = OWNER | {"second_control"}
KITS = CONTROL | {"kit"}
PLAYING = KITS | {"mox"}
MEMBERS = PLAYING | {"spectator"}
SIGNED_IN = MEMBERS | {"outsider", "site_owner"}
ANYONE = SIGNED_IN | {"anonymous"}
PLAYERS_DIALOGS = {
    "attack",
    "call_vote",
    "check",
    "deploy",
    "first_aid",
    "move",
    "set_away",
    "set_standing_orders",
    "use_skill",
    "give_conviction",
    "start_project",
    "helping_hand",
    "panic_check",
    "skill_check",
    *("set_field", "hack", "use_stat"),
    *("transfer", "add_debt", "settle_debt", "use_item", "hand_over", "take_loot"),
}


def site_routes(cast):
    """Name, arguments, method, and who gets in. Anyone else who is signed in gets 404."""
    token = ApiToken.objects.create(user=cast.kit.user, name="bot", digest="0")
    device = Device.objects.create(user=cast.kit.user, endpoint=uuid4(), added_at=timezone.now())
    return [
        ("healthz", [], "get", ANYONE),
        ("setup", [cast.setup_token], "get", ANYONE),
        ("join", [cast.invitation.token], "get", ANYONE),
        ("account_signup", [], "get", ANYONE),
        ("account_login", [], "get", ANYONE),
        ("account_logout", [], "get", ANYONE),
        ("account_inactive", [], "get", ANYONE),
        ("account_reset_password", [], "get", ANYONE),
        ("account_reset_password_done", [], "get", ANYONE),
        ("account_reset_password_from_key", ["1", "key"], "get", ANYONE),
        ("account_reset_password_from_key_done", [], "get", ANYONE),
        ("account_change_password", [], "get", SIGNED_IN),
        ("account", [], "get", SIGNED_IN),
        *((name, [], "get", ANYONE) for name in ("manifest", "service_worker", "offline")),
        *((name, [], "get", SIGNED_IN) for name in ("days_away", "subscription")),
        *((name, [device.pk], "post", {"kit"}) for name in ("test_device", "remove_device")),
        ("home", [], "get", SIGNED_IN),
        ("notices", [], "get", SIGNED_IN),
        ("unsubscribe", [SIGNER.sign(str(cast.kit.user.pk))], "get", ANYONE),
        ("new_campaign", [], "get", SIGNED_IN),
        ("revoke_token", [token.pk], "post", {"kit"}),
        ("site", [], "get", {"site_owner"}),
        ("test_mail", [], "post", {"site_owner"}),
        ("add_demo", [], "post", {"site_owner"}),
        ("api:api-root", [], "get", set()),
        ("api:openapi-json", [], "get", ANYONE),
        ("api_docs", [], "get", ANYONE),
        ("import_campaign", [], "get", SIGNED_IN),
        ("import_progress", [], "get", SIGNED_IN),
        ("drawn_face", [7], "get", ANYONE),
        ("face_choices", [], "get", SIGNED_IN),
        ("leave_site", [], "get", SIGNED_IN),
    ]


def campaign_routes(cast):
    """Any other member gets 403, and an outsider 404."""
    kit, member = cast.kit.operator, cast.mox.member.pk
    portrait = uploads.keep(cast.campaign.pk, picture_of(4, 4, kind="WEBP"))
    OperatorRow.objects.filter(pk=kit).update(portrait=portrait)
    cast.control.do("prepare_encounter", name="Roof", map=["..", ".."])
    prepared, fight = PreparedRow.objects.first().pk, cast.control.table()["encounters"][0]["id"]
    cast.control.do("resize_map", map=fight, width=4, height=4)
    cast.control.do("set_background", map=fight, picture=portrait)
    handout = cast.control.do("post", text="A plan", picture=portrait).number
    plan, mission = (
        Plan.objects.create(campaign=cast.campaign, name="Next"),
        MissionRow.objects.get().pk,
    )
    guard, scene = cast.figure("Guard").id, cast.figure("Guard").scene
    cast.control.do("set_face", figure=guard, picture=portrait)
    cast.control.do("save_template", name="Thug")
    cast.control.do("set_pace", pace="orders")
    while cast.control.table()["encounters"][0]["pace"] == "live":
        cast.control.do("end_turn", combatant=cast.control.table()["encounters"][0]["active"])
    report = cast.run_round().number
    cast.control.do("set_pace", pace="live")
    shown = pictures.keep(cast.campaign.pk, picture_of(4, 4, kind="WEBP"))
    title = f"Sable {uuid4()}"
    page = cast.control.write(title, text=f"![]({shown}.webp)", secret="A spy", revealed=True)
    secret = cast.control.page(page)["secrets"][0]["id"]
    forecast = cast.control.api("post", "forecasts", of=fight).json()["id"]
    commands = cast.control.table()["commands"]
    forms = {name: form for name, form in FORMS.items() if form.tag in commands}
    for_readers = ("page", "page_preview", "page_posts", "page_said", "page_mentions", "api:page")
    for_control = ("page_secrets", "page_edits", "edit_page", "new_secret", "edit_stats")
    return [
        *((name, [page], "get", MEMBERS) for name in for_readers),
        *((name, [page], "get", CONTROL) for name in for_control),
        *(
            (name, [], "get", MEMBERS)
            for name in ("world", "timeline", "page_names", "export_world")
        ),
        *((name, [], "get", CONTROL) for name in ("import_world", "vault_progress")),
        ("page_picture", [page, shown], "get", MEMBERS),
        ("edit_secret", [page, secret], "get", CONTROL),
        ("edit_note", [page], "get", PLAYING),
        ("speak_as", [page], "post", CONTROL),
        ("new_page", [], "get", PLAYING),
        ("add_picture", [], "post", PLAYING),
        ("recap", [mission], "get", CONTROL),
        ("api:pages", [], "get", MEMBERS),
        ("api:pages", [], "post", PLAYING),
        ("api:page", [page], "patch", CONTROL),
        ("api:page", [page], "delete", CONTROL),
        ("api:secrets", [page], "post", CONTROL),
        ("api:secret", [page, secret], "put", CONTROL),
        ("api:note", [page], "put", PLAYING),
        ("api:search", [], "get", MEMBERS),
        ("face", [guard, portrait], "get", MEMBERS),
        ("details", [report], "get", MEMBERS),
        ("replay", [report], "get", MEMBERS),
        ("presence", [], "post", MEMBERS),
        *((tab, [], "get", MEMBERS) for tab in ("map_tab", "me_tab", "squad_tab")),
        ("figure", [kit], "get", KITS),
        ("awaited", [], "get", MEMBERS),
        ("palette", [], "get", MEMBERS),
        ("rule", ["gutless"], "get", MEMBERS),
        ("mission", [mission], "get", MEMBERS),
        ("story", [mission, "md"], "get", MEMBERS),
        ("new_plan", [], "get", CONTROL),
        ("edit_plan", [plan.pk], "get", CONTROL),
        *(
            (name, [plan.pk], "get", CONTROL)
            for name in ("read_plan", "export_mission", "api:plan")
        ),
        *((name, [], "get", CONTROL) for name in ("import_mission", "add_starter", "api:plans")),
        ("api:plans", [], "post", CONTROL),
        *(
            (name, [], "post", OWNER)
            for name in ("take_a_seat", "play_the_others", "back_to_control")
        ),
        ("new_planned_scene", [plan.pk], "get", CONTROL),
        ("planned_scene", [plan.pk, plan.scenes.create(name="Roof").pk], "get", CONTROL),
        ("as_player", [member], "get", CONTROL),
        ("export_campaign", [], "get", CONTROL),
        ("export_rolls", [], "get", MEMBERS),
        ("export_sheet", [kit], "get", MEMBERS),
        ("import_sheet", [], "get", PLAYING),
        ("later", [2], "get", MEMBERS),
        ("threads", [], "get", MEMBERS),
        ("search", [], "get", MEMBERS),
        ("read", [], "post", MEMBERS),
        ("draft", [], "get", PLAYING),
        ("permalink", [handout], "get", MEMBERS),
        ("handout", [handout], "get", MEMBERS),
        ("post_history", [handout], "get", MEMBERS),
        ("pin", [handout], "post", CONTROL),
        ("webhook", [], "get", CONTROL),
        ("charter", [], "get", MEMBERS),
        ("edit_charter", [], "post", CONTROL),
        ("add_boundary", [], "post", PLAYING),
        ("remove_boundary", [1], "post", CONTROL),
        ("aim", [kit], "get", MEMBERS),
        ("background", [portrait], "get", MEMBERS),
        ("tile", [scene, 16, 0, 0], "get", MEMBERS),
        ("ping", [scene], "post", MEMBERS),
        ("map_as_players", [scene], "get", CONTROL),
        ("map_progress", [], "get", CONTROL),
        ("api:maps", [], "post", CONTROL),
        *((name, [fight], "get", CONTROL) for name in ("forecast", "forecast_results")),
        ("forecast_results", [fight], "post", CONTROL),
        ("cancel_forecast", [forecast], "post", CONTROL),
        ("api:forecasts", [], "post", CONTROL),
        *(("api:forecast", [forecast], method, CONTROL) for method in ("get", "delete")),
        ("library", [], "get", CONTROL),
        ("prepared", [prepared], "get", CONTROL),
        ("table", [], "get", MEMBERS),
        ("dashboard", [], "get", CONTROL),
        ("earlier", [2], "get", MEMBERS),
        ("command", [], "post", PLAYING),
        ("post", [], "post", PLAYING),
        ("preview", [], "post", PLAYING),
        ("edit_post", [cast.kit.do("post", text="Mine").number], "get", KITS),
        ("rules", [], "get", MEMBERS),
        ("memorial", [], "get", MEMBERS),
        ("rolls", [], "get", MEMBERS),
        *(("odds", [name], "get", PLAYING) for name, form in forms.items() if form.has_odds),
        ("retry_timer", [uuid4()], "post", CONTROL),
        *(
            ("do", [name], method, PLAYING if name in PLAYERS_DIALOGS else CONTROL)
            for name in forms
            for method in ("get", "post")
        ),
        ("people", [], "get", MEMBERS),
        ("invite", [], "post", CONTROL),
        ("revoke_invitation", [cast.invitation.pk], "post", CONTROL),
        ("set_role", [member], "post", CONTROL),
        ("remove_member", [member], "post", CONTROL),
        ("hand_over", [member], "post", OWNER),
        ("leave", [], "post", MEMBERS),
        ("rename_campaign", [], "post", CONTROL),
        ("delete_campaign", [], "post", OWNER),
        ("my_operator", [], "get", MEMBERS),
        ("new_operator", [], "get", PLAYING),
        ("prospect", [], "post", PLAYING),
        *(
            (name, [], "get", MEMBERS)
            for name in ("ledger", "downtime", "export_ledger", "export_catalogue")
        ),
        *((name, [], "get", MEMBERS) for name in ("api:ledger", "api:catalogue")),
        ("import_catalogue", [], "get", CONTROL),
        ("guided_operator", [], "post", PLAYING),
        ("typed_operator", [], "get", PLAYING),
        ("sheet", [kit], "get", MEMBERS),
        ("portrait", [kit, portrait], "get", MEMBERS),
        *(
            ("edit_sheet", [kit, part], method, CONTROL if part == "player" else KITS)
            for part in EDITORS
            for method in ("get", "post")
        ),
        ("api:campaign", [], "get", MEMBERS),
        ("api:log", [], "get", MEMBERS),
        ("api:rolls", [], "get", MEMBERS),
        ("api:odds", [], "post", PLAYING),
        ("api:commands", [], "post", PLAYING),
    ]
