from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "chrome_site"

    def ready(self) -> None:
        # Importing `celery` makes it the app that tasks are sent to.
        from chrome_site import celery, discovery  # noqa: F401

        discovery.import_declarations()
