from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "notices"

    def ready(self) -> None:
        from accounts import resets
        from campaigns.engine import listeners
        from campaigns.engine.live import panels
        from notices import dispatch, post_notices, reset_mail, views
        from posts import reading
        from posts.dialogs import editing

        listeners.recorded.append(dispatch.on_recorded)
        editing.listeners.append(post_notices.on_edited)
        reading.listeners.append(post_notices.on_read)
        resets.on_request.append(reset_mail.enqueue)
        panels.register("bell", "notices/bell.html", views.bell_context, personal=True)
