from django.apps import AppConfig


class OperatorsConfig(AppConfig):
    name = "operators"

    def ready(self) -> None:
        from campaigns.engine import stores
        from campaigns.engine.live import panels
        from operators import control_forms, edge_forms, recovery_forms, roll_forms, sheet  # noqa: F401
        from operators.models import RecruitRow, TallyRow
        from operators.stores import OperatorStore
        from rulebook.edge.tallies import Tally
        from rulebook.sheet.creation import Recruit

        stores.register(OperatorStore())
        stores.register(stores.RowStore("recruit", Recruit, RecruitRow))
        stores.register(stores.RowStore("tally", Tally, TallyRow))
        panels.register("squad", "operators/squad.html")
        panels.register("sheet", "operators/sheet_panel.html", sheet.sheet_context)
