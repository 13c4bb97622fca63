from django.apps import AppConfig


class PostsConfig(AppConfig):
    name = "posts"

    def ready(self) -> None:
        from campaigns.engine import listeners
        from campaigns.engine.live import panels
        from posts import index, mentions, throttle
        from posts.dialogs import handouts  # noqa: F401
        from posts.forms import voices_context
        from posts.panels import notes_context, tabs_context

        listeners.guards.append(throttle.guard)
        listeners.recorded[:0] = [
            mentions.settle,
            index.add,
        ]  # Other listeners read what they keep.
        panels.register("voices", "posts/voices.html", voices_context)
        panels.register("tabs", "posts/tabs.html", tabs_context, personal=True)
        panels.register("notes", "posts/notes.html", notes_context)
