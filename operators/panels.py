"""The squad's cards, and one Operator's sheet."""

from campaigns.engine.live import panels
from operators import sheet

_OPERATORS = ("operators", "mission", "downtime_ends", "paused", "settings")

panels.register("squad", "operators/squad.html", shows=(*_OPERATORS, "tallies"))
panels.register("sheet", "operators/sheet_panel.html", sheet.sheet_context, shows=_OPERATORS)
