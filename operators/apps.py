from django.apps import AppConfig


class OperatorsConfig(AppConfig):
    name = "operators"

    def ready(self) -> None:
        from campaigns.engine import stores
        from campaigns.engine.live import panels
        from operators import (  # noqa: F401
            control_forms,
            edge_forms,
            pace_forms,
            recovery_forms,
            roll_forms,
            sheet,
        )
        from operators.models import RecruitRow, StandingOrdersRow, TallyRow
        from operators.stores import OperatorStore
        from rulebook.edge.tallies import Tally
        from rulebook.pace.standing import StandingOrders
        from rulebook.sheet.creation import Recruit

        stores.register(OperatorStore())
        stores.register(stores.RowStore("recruit", Recruit, RecruitRow))
        stores.register(stores.RowStore("tally", Tally, TallyRow))
        stores.register(stores.RowStore("standing_orders", StandingOrders, StandingOrdersRow))
        panels.register("squad", "operators/squad.html")
        panels.register("sheet", "operators/sheet_panel.html", sheet.sheet_context)
