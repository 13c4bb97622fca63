from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from campaigns.engine import stores
        from campaigns.engine.live import panels
        from combat import board, forms  # noqa: F401
        from combat.models import EncounterRow, NpcRow
        from rulebook.combat.board import Encounter
        from rulebook.figures import Npc

        stores.register(stores.RowStore("npc", Npc, NpcRow))
        stores.register(stores.RowStore("encounter", Encounter, EncounterRow))
        panels.register("board", "combat/board.html", board.board_context)
