from uuid import uuid4

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from rulebook.economy.amounts import opening_balance


def open_the_purses(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A plain number becomes a balance. Any other text stays beside a balance of 0."""
    alias = schema_editor.connection.alias
    operators = apps.get_model("operators", "OperatorRow").objects.using(alias)
    holdings = apps.get_model("economy", "HoldingsRow").objects.using(alias)
    lines = apps.get_model("economy", "LedgerLine").objects.using(alias)
    for row in list(
        operators.exclude(credits="").exclude(standing="undone").select_related("began")
    ):
        balance, kept = opening_balance(row.credits)
        operators.filter(pk=row.pk).update(credits=kept)
        if balance:
            key = uuid4()
            data = {"id": str(key), "holder": str(row.pk), "credits": balance, "goods": []}
            holdings.create(id=key, game_id=row.game_id, began=row.began, data=data)
            lines.create(
                game_id=row.game_id,
                entry=row.began,
                kind="opening",
                operator=row.pk,
                amount=balance,
                reason="Opening balance",
                at=row.began.at,
                audience=["everyone"],
            )


class Migration(migrations.Migration):
    dependencies = [("economy", "0001_ledger"), ("operators", "0003_offers")]

    operations = [migrations.RunPython(open_the_purses, migrations.RunPython.noop)]
