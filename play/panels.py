"""Where the game is, what waits on the viewer, and the parts of Control's Run pane."""

from campaigns.engine.live import panels
from play import call, first_steps, status

_TIME = ("mission", "day", "scenes", "clearing", "downtime_ends", "paused", "story_paused")
_FIGURES = ("operators", "npcs")

panels.register("where", "play/where.html", status.where_context, shows=(*_TIME, "roll_call"))
panels.register(
    "call",
    "play/call.html",
    call.call_context,
    shows=(*_TIME, "roll_call", "own_operators", "turns", "prompts", "requests", "waits", "votes"),
)
panels.register(
    "calendar",
    "play/calendar.html",
    status.calendar_context,
    control_only=True,
    shows=(
        *_TIME,
        *_FIGURES,
        "fighting",
        "scenes_with_fights",
        "heat",
        "tallies",
        "timers",
        "waits",
    ),
)
panels.register(
    "waiting",
    "play/waiting.html",
    status.waiting_context,
    control_only=True,
    shows=("waits", "scenes", "roll_call"),
)
panels.register(
    "roster",
    "play/roster.html",
    status.roster_context,
    control_only=True,
    shows=(*_TIME, *_FIGURES, "fighting"),
)
panels.register(
    "first_steps", "play/first_steps.html", first_steps.first_steps_context, control_only=True
)
