"""What follows a secret roll, as pages, streams and the API give it."""

from tests.campaigns.engine.test_projection import who_sees

CAUSE = "from a Critical Failure on a Body Save"


def test_the_panic_check_after_a_secret_save_stays_secret_through_undo(cast):
    control = cast.control
    asking = {"operators": [cast.kit.operator], "score": "body_save", "visibility": "secret"}
    control.do("request_roll", faces=[88], **asking)
    before = cast.kit.log()
    (prompt,) = control.table()["prompts"]
    for _ in range(2):
        control.do("answer", prompt=prompt["id"], choice="roll", faces=[3])
        assert who_sees(cast, CAUSE) == {"control"}
        control.do("undo")
        assert cast.kit.log() == before


def test_control_is_told_who_will_read_an_answer(cast):
    control, kit = cast.control, cast.kit.operator
    control.do("skill_check", operator=kit, skill="tech", kind="d20", faces=[1])
    assert "what follows" not in control.get("table").text.lower()
    control.do("check", operator=kit, score="body_save", visibility="secret", faces=[88])
    assert "only Control will read what follows" in control.get("table").text
    assert [each["secrecy"] for each in control.table()["prompts"]] == ["", "secret"]
