"""Control's plans for Missions to come."""

from campaigns.engine.live import panels
from missions import dossiers

panels.register(
    "plans",
    "missions/plans.html",
    dossiers.plans_context,
    control_only=True,
    shows=("mission", "scenes", "phase", "clearing", "scenes_with_fights", "prepared"),
)
