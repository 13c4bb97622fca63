from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "posts"

    def ready(self) -> None:
        from campaigns.engine.live import panels

        panels.register("voices", "posts/voices.html")
