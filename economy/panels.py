from campaigns.engine.live import panels
from campaigns.engine.projection.viewer import Viewer
from economy import shopping, statements
from rulebook.economy.holders import SQUAD
from rulebook.figures import Wound

LATEST = 100


def ledger_context(viewer: Viewer, purse: str) -> dict[str, object]:
    table = viewer.table
    lines = list(statements.statements(viewer))
    trails = statements.trails(lines)
    purses = [
        (operator.id, operator.handle, operator.credits, operator.face)
        for operator in table.operators
        if operator.credits or operator.wound is not Wound.DEAD
    ]
    names = {SQUAD.id: SQUAD.name} | {operator.id: operator.handle for operator in table.operators}
    chosen = [line for line in lines if purse in ("", line.purse)]
    return {
        "purses": [
            {
                "id": key,
                "name": name,
                "credits": credits,
                "face": face,
                "trail": trails.get(key, [0]),
            }
            for key, name, credits, face in (
                *purses,
                (SQUAD.id, SQUAD.name, table.squad_credits, None),
            )
        ],
        "top": max((max(trail) for trail in trails.values()), default=0),
        "chosen": purse,
        "lines": chosen[: -LATEST - 1 : -1],
        "has_earlier": len(chosen) > LATEST,
        "debts": [(names[debt.holder], debt) for debt in table.debts],
        "own": shopping.customer_for(viewer, ""),
    }


panels.register("ledger", "economy/ledger_panel.html", ledger_context)
panels.register(
    "downtime",
    "economy/plans.html",
    shopping.plans_context,
    shows=("operators", "downtime_ends", "paused", "settings", "heat", "squad_credits", "mission"),
)
panels.register("shop", "economy/shop.html", shopping.shop_context)
