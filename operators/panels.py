"""The squad's cards, and one Operator's sheet."""

from campaigns.engine.live import panels
from operators import sheet

panels.register("squad", "operators/squad.html")
panels.register("sheet", "operators/sheet_panel.html", sheet.sheet_context)
