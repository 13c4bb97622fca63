from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns.engine import stores
        from campaigns.engine.live import panels
        from combat import board, prep
        from combat.dialogs import (
            actions,  # noqa: F401
            encounters,  # noqa: F401
            maps,  # noqa: F401
            npc_templates,  # noqa: F401
            npcs,  # noqa: F401
        )
        from combat.models import EncounterRow, NpcRow, OrdersRow, PreparedRow, TemplateRow
        from rulebook.board.encounter import Encounter
        from rulebook.combat.prepared import Prepared
        from rulebook.combat.templates import Template
        from rulebook.figures import Npc
        from rulebook.pace.orders import Orders

        stores.register(stores.RowStore("npc", Npc, NpcRow))
        stores.register(stores.RowStore("encounter", Encounter, EncounterRow))
        stores.register(stores.RowStore("template", Template, TemplateRow))
        stores.register(stores.RowStore("prepared", Prepared, PreparedRow))
        stores.register(stores.RowStore("orders", Orders, OrdersRow))
        panels.register("board", "combat/board.html", board.board_context)
        panels.register(
            "library", "combat/library.html#panel", prep.library_context, control_only=True
        )
        panels.register(
            "prepared", "combat/prepared.html#panel", prep.prepared_context, control_only=True
        )
