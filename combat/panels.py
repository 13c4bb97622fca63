"""A fight's map, initiative and controls, and the panels in which Control prepares fights."""

from campaigns.engine.live import panels
from combat import prep
from combat.spotlight import board_context

_AROUND = ("operators", "npcs", "scenes", "mission", "settings")
_A_FIGHT = ("encounters", "maps", *_AROUND)

panels.register("board", "combat/board.html", board_context, shows=_A_FIGHT)
panels.register("glance", "combat/glance.html", board_context, shows=_A_FIGHT)
panels.register(
    "actions",
    "combat/dock.html",
    board_context,
    shows=("turns", "footing", "waits", "loot", *_AROUND),
)
panels.register("library", "combat/library.html#panel", prep.library_context, control_only=True)
panels.register("prepared", "combat/prepared.html#panel", prep.prepared_context, control_only=True)
