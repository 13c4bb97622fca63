from django.apps import AppConfig


class OperatorsConfig(AppConfig):
    name = "operators"

    def ready(self) -> None:
        from campaigns.engine import stores
        from campaigns.engine.live import panels
        from operators import sheet
        from operators.dialogs import (
            control,  # noqa: F401
            recovery,  # noqa: F401
            roll_requests,  # noqa: F401
            rolls,  # noqa: F401
            standing_orders,  # noqa: F401
        )
        from operators.models import RecruitRow, StandingOrdersRow, TallyRow
        from operators.stores import OperatorStore
        from rulebook.checks.tallies import Tally
        from rulebook.squad.creation import Recruit
        from rulebook.standing_orders import StandingOrders

        stores.register(OperatorStore())
        stores.register(stores.RowStore("recruit", Recruit, RecruitRow))
        stores.register(stores.RowStore("tally", Tally, TallyRow))
        stores.register(stores.RowStore("standing_orders", StandingOrders, StandingOrdersRow))
        panels.register("squad", "operators/squad.html")
        panels.register("sheet", "operators/sheet_panel.html", sheet.sheet_context)
