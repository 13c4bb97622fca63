from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from campaigns.engine.live import panels
        from missions import dossiers, forms  # noqa: F401

        panels.register("plans", "missions/plans.html", dossiers.plans_context, control_only=True)
