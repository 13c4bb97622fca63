"""The bell, which counts a person's unread notices."""

from campaigns.engine.live import panels
from notices import views

panels.register(
    "bell",
    "notices/bell.html",
    views.bell_context,
    personal=True,
    shows=("waits", "prompts", "operators", "phase", "scenes"),
)
