"""The squad's cards, and one Operator's sheet."""

from campaigns.engine.live import panels
from operators import sheet

_AROUND = ("mission", "downtime_ends", "paused", "settings", "debts", "loot")

panels.register("squad", "operators/squad.html", shows=("operators", "tallies", *_AROUND))
panels.register(
    "sheet", "operators/sheet_panel.html", sheet.sheet_context, shows=("operators", *_AROUND)
)
panels.register(
    "own_sheet",
    "operators/sheet_panel.html",
    sheet.own_sheet_context,
    shows=("own_operators", "roll_call", *_AROUND),
)
