from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class EngineConfig(AppConfig):
    name = "campaigns.engine"

    def ready(self) -> None:
        from campaigns.engine import append_only, undo, word_index  # noqa: F401  (defines a command)
        from rulebook import catalog  # noqa: F401

        pre_migrate.connect(append_only.before_migrating, sender=self)
        post_migrate.connect(append_only.after_migrating, sender=self)
        post_migrate.connect(word_index.after_migrating, sender=self)
