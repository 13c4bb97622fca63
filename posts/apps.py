from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "posts"

    def ready(self) -> None:
        from campaigns.engine.live import panels
        from posts.forms import voices_context

        panels.register("voices", "posts/voices.html", voices_context)
