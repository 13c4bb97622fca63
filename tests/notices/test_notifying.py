from campaigns import membership
from notices.models import Notice
from tests.markup import words_in


def test_the_next_player_is_told_once_and_a_quoted_name_is_not(cast):
    juno = cast.seat("Juno")
    cast.control.do("add_npc", name="Guard")
    cast.control.do(
        "start_encounter", operators=[cast.kit.operator, cast.mox.operator], faces=[9, 3, 6]
    )
    cast.control.do("damage", operator=cast.figure("Guard").id, amount=99)
    cast.kit.do("end_turn", combatant=cast.kit.operator, says="> @Juno, wait here\n\nYours, @Mox.")
    assert (cast.mox.notices, juno.notices, cast.kit.notices) == (["It is Mox’s turn."], [], [])


def test_a_new_guard_or_an_edited_initiative_brings_no_second_notice(cast):
    cast.fight()
    cast.control.do("add_npc", name="Late guard")
    cast.control.do("adjust_combatant", combatant=cast.mox.operator, initiative=30)
    assert cast.kit.notices == ["It is Kit’s turn."]


def test_a_mention_tells_only_those_who_can_read_it_and_reading_the_post_reads_it(cast):
    cast.kit.say("/w Control: Is @Mox lying?")
    cast.kit.say("Over here, @mox", thread="ooc")
    assert cast.mox.notices == ["kits-player mentions you."]
    assert "1 new" in words_in(cast.mox.get("table"), "#panel-bell")
    assert "1 new" not in words_in(cast.mox.read_to(999, thread="ooc"), "#panel-bell")


def test_there_is_one_reminder_and_then_the_standing_order(clock, cast):
    cast.fight()
    seen = []
    for _ in range(5):
        clock(hours=5)
        seen += [cast.kit.notices]
    turn, reminder = ["It is Kit’s turn."], ["Reminder: It is Kit’s turn."]
    assert seen == [
        turn,
        turn,
        turn,
        reminder,
        ["Missed: “It is Kit’s turn.” Instead: Full Defense."],
    ]


def test_over_a_skipped_weekend_the_reminder_comes_with_a_quarter_of_the_clock_left(clock, cast):
    cast.control.do("change_settings", set={"skip_weekends": True})
    clock(days=3, hours=14)  # Friday 02:00, so due on Monday at 02:00.
    cast.fight()
    clock(hours=17)
    assert cast.kit.notices == ["It is Kit’s turn."]
    clock(hours=2)
    assert cast.kit.notices == ["Reminder: It is Kit’s turn."]


def test_whoever_is_waited_on_is_told_when_a_pause_ends(clock, cast):
    cast.fight()
    cast.control.do("pause_campaign")
    clock(days=9)
    cast.control.do("resume")
    assert (cast.kit.notices, cast.mox.notices) == (["The clock is running. It is Kit’s turn."], [])


def by_orders(cast):
    guard = cast.fight(hp=99)
    cast.control.do("set_pace", pace="orders")
    return guard


def test_a_stalled_fight_that_starts_again_brings_a_new_notice_and_reminder(clock, cast):
    by_orders(cast)
    clock(hours=19)
    clock(hours=6)
    cast.kit.do("submit_orders", combatant=cast.kit.operator)
    assert cast.mox.notices == ["The clock is running. Round 1 needs Mox’s orders."]
    assert ">Late<" not in cast.control.get("dashboard").text
    clock(hours=19)
    assert cast.mox.notices == ["Reminder: Round 1 needs Mox’s orders."]


def test_orders_that_were_not_handed_in_are_what_the_deadline_is_said_to_bring(cast):
    by_orders(cast)
    action = {"type": "take_cover", "combatant": cast.kit.operator}
    cast.kit.do("add_order", combatant=cast.kit.operator, action=action)
    assert ": The orders run as they stand." in cast.kit.get("table").text
    assert Notice.objects.get(member=cast.kit.member).otherwise == "The orders run as they stand"


def test_a_mention_in_a_report_is_told_beside_the_next_round(clock, cast):
    cast.control.do("adjust", operator=cast.mox.operator, set={"max_hp": 99, "hp": 99})
    by_orders(cast)
    cast.kit.do("submit_orders", combatant=cast.kit.operator, says="Down, @Mox!")
    cast.mox.do("submit_orders", combatant=cast.mox.operator)
    clock(seconds=1)
    assert cast.mox.notices == ["Round 2 needs Mox’s orders.", "Round 1 mentions you."]


def test_a_player_is_told_when_their_operator_falls_and_no_longer_once_it_is_undone(cast):
    seen = []
    for tag in ("damage", "damage", "undo", "undo"):
        cast.control.do(
            tag, **{"operator": cast.mox.operator, "amount": 20} if tag != "undo" else {}
        )
        seen.append(cast.mox.notices)
    assert seen == [["Mox is Down."], ["Mox is dead."], ["Mox is Down."], []]
    assert cast.kit.notices == []


def test_a_sealed_roll_is_in_no_notice(cast):
    cast.control.do("request_roll", operators=[cast.kit.operator], skill="deception", kind="social")
    cast.kit.do("skill_check", operator=cast.kit.operator, skill="deception")
    assert (cast.kit.notices, cast.control.notices) == ([], [])
    assert "What total do they claim?" in cast.kit.browser.get("/").text
    assert "What total" not in cast.control.browser.get("/").text


def test_notices_go_with_the_membership(cast):
    cast.control.say("/w Kit: Psst")
    membership.remove(cast.kit.member)
    assert cast.kit.notices == []


def test_without_mail_the_page_says_so(cast):
    assert "Mail is off on this site" in cast.kit.browser.get("/notices/").text


def test_a_player_who_has_heard_of_a_death_hears_that_it_was_undone(cast):
    death = cast.control.do("damage", operator=cast.mox.operator, amount=60)
    cast.mox.read_to(death.number)
    cast.control.do("undo")
    assert cast.mox.notices == ["Mox is back on their feet."]


def test_a_missed_turn_that_is_given_back_is_no_longer_missed(clock, cast):
    cast.fight()
    clock(hours=25)
    cast.control.do("undo")
    assert cast.kit.notices == ["It is Kit’s turn."]


def test_a_scene_that_has_ended_waits_on_nobody(cast):
    cast.control.say("What do you do?")
    assert cast.kit.notices == ["Control has posted, and the Scene is waiting on you."]
    cast.control.do("end_mission")
    assert cast.kit.notices == []
