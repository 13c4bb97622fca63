from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns import watchers
        from campaigns.dialogs import (
            calendar,  # noqa: F401
            settings,  # noqa: F401
            undo,  # noqa: F401
        )
        from campaigns.engine import stores
        from campaigns.models import MissionRow, PauseRow, SceneRow
        from campaigns.stores import ColumnStore
        from rulebook.pace.pauses import Pause
        from rulebook.settings import Settings
        from rulebook.state import Calendar, Mission, Scene

        stores.register(ColumnStore("settings", Settings))
        stores.register(ColumnStore("calendar", Calendar))
        stores.register(stores.RowStore("mission", Mission, MissionRow))
        stores.register(stores.RowStore("scene", Scene, SceneRow))
        stores.register(stores.RowStore("pause", Pause, PauseRow))
        user_logged_out.connect(watchers.end_streams)
