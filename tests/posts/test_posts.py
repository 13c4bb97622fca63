from campaigns.engine.models import Entry, Roll


def posts():
    return Entry.objects.filter(command="post").count()


def test_a_post_sent_again_after_a_lost_reply_is_one_post(cast):
    for _ in range(2):
        assert cast.kit.post("post", key="page-1", text="I shoot.").status_code == 200
    assert posts() == 1
    cast.kit.post("post", key="page-2", text="I shoot.")
    assert posts() == 2


def test_a_roll_is_the_same_for_every_reader_every_time(cast):
    cast.kit.post("command", type="check", operator=cast.kit.operator, score="speed")
    readings = [one.log()[-1] for one in (cast.kit, cast.mox, cast.spectator, cast.kit)]
    assert all(each == readings[0] for each in readings)
    assert Roll.objects.get().event["roll"] == readings[0]["events"][0]["roll"]


def test_a_post_past_the_limit_is_refused_with_its_length(cast):
    response = cast.kit.post("post", text="x" * 50_001)
    assert (response.status_code, posts()) == (422, 0)
    assert "this has 50,001" in response.text


def test_a_whisper_to_someone_unknown_is_refused_never_made_public(cast):
    assert (cast.kit.post("post", text="Psst", to="Moxx").status_code, posts()) == (422, 0)


def test_nobody_speaks_as_anothers_operator(cast):
    assert cast.kit.post("post", text="I give up", speaker=cast.mox.operator).status_code == 403
