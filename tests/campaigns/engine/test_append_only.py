import pytest
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from campaigns import membership
from campaigns.engine import append_only
from campaigns.engine.models import Roll, RollNote
from operators.models import DistortionRecord

LEDGERS = [Roll, RollNote, DistortionRecord]


def fill_the_ledgers(cast):
    cast.control.do("distort", operator=cast.kit.operator, faces=[5])
    cast.control.do("undo")


@pytest.mark.parametrize("model", LEDGERS)
@pytest.mark.parametrize(
    "sql", ["UPDATE {0} SET entry_id = entry_id", "DELETE FROM {0}", "wholesale"]
)
def test_the_database_itself_refuses_to_change_or_delete_a_record(committed_cast, model, sql):
    fill_the_ledgers(committed_cast)
    if sql == "wholesale":
        on_sqlite = connection.vendor == "sqlite"
        sql = (
            "INSERT OR REPLACE INTO {0} SELECT * FROM {0}" if on_sqlite else "TRUNCATE {0} CASCADE"
        )
    with pytest.raises(DatabaseError, match="permanent"), transaction.atomic():
        connection.cursor().execute(sql.format(model._meta.db_table))
    assert model.objects.exists()


def test_deleting_the_whole_campaign_is_the_one_way_out(committed_cast):
    fill_the_ledgers(committed_cast)
    membership.delete(committed_cast.campaign)
    assert [model.objects.count() for model in LEDGERS] == [0, 0, 0]
    assert append_only.missing_triggers(connection) == []


def test_the_triggers_are_back_after_tables_are_rebuilt(committed_cast):
    call_command("migrate", "operators", "zero", verbosity=0)
    call_command("migrate", verbosity=0)
    assert append_only.missing_triggers(connection) == []


def test_a_missing_trigger_is_noticed_and_put_back_by_migrating(committed_cast):
    append_only.remove(connection)
    assert append_only.missing_triggers(connection)
    call_command("migrate", verbosity=0)
    assert append_only.missing_triggers(connection) == []
