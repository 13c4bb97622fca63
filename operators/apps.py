from django.apps import AppConfig


class OperatorsConfig(AppConfig):
    name = "operators"

    def ready(self) -> None:
        from campaigns.engine import stores
        from campaigns.engine.live import panels
        from operators import control_forms, roll_forms, sheet  # noqa: F401
        from operators.models import RecruitRow
        from operators.stores import OperatorStore
        from rulebook.sheet.creation import Recruit

        stores.register(OperatorStore())
        stores.register(stores.RowStore("recruit", Recruit, RecruitRow))
        panels.register("squad", "operators/squad.html")
        panels.register("sheet", "operators/sheet_panel.html", sheet.sheet_context)
