"""The board, and the panels in which Control prepares fights."""

from campaigns.engine.live import panels
from combat import board, prep

panels.register("board", "combat/board.html", board.board_context)
panels.register("library", "combat/library.html#panel", prep.library_context, control_only=True)
panels.register("prepared", "combat/prepared.html#panel", prep.prepared_context, control_only=True)
