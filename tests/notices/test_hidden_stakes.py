"""A stake that Control hides, sought through every outlet before the roll and after it."""

from tests.campaigns.engine.test_projection import who_sees
from tests.notices.outlets import pages_for, readable_routes

STAKE = "zqstake"


def test_a_hidden_stake_reaches_no_player_until_the_roll(clock, cast, mail, channel):
    kit, routes = cast.kit, readable_routes(cast)
    asking = {"operators": [kit.operator], "what": "fear_save", "stake": STAKE}
    assert 'name="stake_hidden"' in cast.control.get("do", "request_roll").text
    cast.control.post("do", "request_roll", **asking, stake_hidden="on")
    clock(minutes=5)
    clock(hours=19)  # By now the reminder is due too.
    clock(minutes=5)

    (prompt,) = kit.table()["prompts"]
    roll = {"type": "check", "operator": kit.operator, "score": "fear_save"}
    odds = kit.bot.post(kit.url("api:odds"), roll, content_type="application/json")
    builder = kit.get("do", "check", operator=kit.operator, request=prompt["id"])
    letters = [each.get_content() for each in mail.to("kit")]
    assert odds.status_code == 200
    assert "Control asks: Kit: Fear Save." in builder.text
    assert any("Reminder: Kit: Fear Save." in each for each in letters)
    outlets = [odds.text, builder.text, *letters, *kit.notices, str(channel.received)]
    for person in (kit, cast.mox, cast.spectator):
        outlets += [body for _, _, body in pages_for(cast, person, routes)]
        outlets.append(person.streamed())
    assert STAKE not in "\n".join(outlets)
    assert who_sees(cast, STAKE) == {"control"}

    kit.do("answer", prompt=prompt["id"], choice="roll")
    assert who_sees(cast, STAKE) == {"control", "kit", "mox", "spectator"}
    cast.control.do("undo")
    assert [each["text"] for each in kit.table()["prompts"]] == ["Kit: Fear Save."]
