from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "chrome_site"

    def ready(self) -> None:
        from chrome_site import celery  # noqa: F401  (makes it the app that tasks are sent to)
