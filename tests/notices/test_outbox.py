"""The outbox when the server's clock is set back."""

from datetime import timedelta

from django.utils import timezone

from notices import outbox
from notices.models import MailOut, Reach


def test_what_was_about_to_go_still_goes(clock, cast, mail, channel):
    cast.control.say("Look, @Kit")
    clock(hours=-1)
    assert (len(mail.to("kit")), len(channel.received)) == (1, 1)


def test_a_retry_does_not_wait_for_the_lost_hour(clock, cast, mail):
    mail.stop()
    cast.control.say("/w Kit: Psst")
    clock(seconds=2)
    mail.start()
    clock(hours=-1)
    clock(seconds=31)
    assert len(mail.received) == 1


def test_a_digest_still_waits_for_its_hour(clock, cast, mail):
    Reach.objects.create(user=cast.kit.user, mail="daily", digest_hour=13)
    cast.control.say("/w Kit: Psst")
    clock(hours=-1)
    assert mail.received == []
    clock(hours=2)
    assert len(mail.received) == 1


def test_a_row_that_a_worker_holds_is_taken_over_after_the_usual_time(clock, cast, mail):
    cast.control.say("/w Kit: Psst")
    MailOut.objects.update(held_until=timezone.now() + outbox.HOLD)
    clock(hours=-1)
    assert mail.received == []
    clock(seconds=(outbox.HOLD + timedelta(seconds=1)).total_seconds())
    assert len(mail.received) == 1
