from campaigns import membership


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
    assert "1 new" in cast.mox.get("table").text
    assert "1 new" not in cast.mox.read_to(999, thread="ooc").text


def test_there_is_one_reminder_and_then_the_standing_order(clock, cast):
    cast.fight()
    seen = []
    for _ in range(5):
        clock(hours=5)
        seen += [cast.kit.notices]
    turn, reminder = ["It is Kit’s turn."], ["Reminder: It is Kit’s turn."]
    assert seen == [turn, turn, turn, reminder, []]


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
