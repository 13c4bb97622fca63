from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "archive"

    def ready(self) -> None:
        from archive import returning
        from campaigns import invitations

        invitations.on_return.append(returning.take_over)
