"""The status of the game on the table page, and the parts of Control's dashboard."""

from campaigns.engine.live import panels
from play import status

panels.register("where", "play/where.html", status.where_context)
panels.register("call", "play/call.html", status.call_context)
panels.register("calendar", "play/calendar.html", status.calendar_context, control_only=True)
panels.register("waiting", "play/waiting.html", status.waiting_context, control_only=True)
panels.register("glance", "play/glance.html", control_only=True)
panels.register("roster", "play/roster.html", status.roster_context, control_only=True)
