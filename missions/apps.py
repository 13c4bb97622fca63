from django.apps import AppConfig


class MissionsConfig(AppConfig):
    name = "missions"

    def ready(self) -> None:
        from campaigns.engine import listeners
        from campaigns.engine.live import panels
        from missions import dossiers, played_scenes
        from missions.dialogs import missions  # noqa: F401

        listeners.recorded.append(played_scenes.on_recorded)
        panels.register("plans", "missions/plans.html", dossiers.plans_context, control_only=True)
