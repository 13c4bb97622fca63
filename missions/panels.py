"""Control's plans for Missions to come, and the clocks."""

from campaigns.engine.live import panels
from missions import dials, dossiers

panels.register(
    "plans",
    "missions/plans.html",
    dossiers.plans_context,
    control_only=True,
    shows=("mission", "phase", "clearing"),
)
panels.register(
    "running_plan",
    "missions/running_plan.html",
    dossiers.running_plan_context,
    control_only=True,
    shows=(
        "mission",
        "scenes",
        "phase",
        "clearing",
        "scenes_with_fights",
        "scenes_with_maps",
        "prepared",
    ),
)
panels.register(
    "clocks", "missions/clocks.html", dials.clocks_context, shows=("clocks", "own_operators")
)
