from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "notices"

    def ready(self) -> None:
        from accounts import resets
        from campaigns.engine import listeners
        from campaigns.engine.live import panels
        from notices import of_posts, reset_mail, telling, views
        from posts import editing, reading

        listeners.recorded.append(telling.on_recorded)
        editing.listeners.append(of_posts.on_edited)
        reading.listeners.append(of_posts.on_read)
        resets.on_request.append(reset_mail.enqueue)
        panels.register("bell", "notices/bell.html", views.bell_context, personal=True)
