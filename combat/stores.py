"""Where NPCs, fights, orders and Control's preparations are kept."""

from campaigns.engine.stores import Export, RowStore, register
from combat.models import (
    EncounterRow,
    MapHistoryRow,
    NpcRow,
    OrdersRow,
    PreparedRow,
    SceneMapRow,
    SituationRow,
    TemplateRow,
)
from rulebook.board.encounter import Encounter
from rulebook.board.scene_maps import SceneMap, Situation
from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import Template
from rulebook.figures import Npc
from rulebook.mapping.history import History
from rulebook.pace.orders import Orders
from rulebook.tagged import Json


def _background(data: Json) -> str:
    return str((data.get("grid") or {}).get("background", ""))


def _portrait(data: Json) -> str:
    return str(data.get("look", {}).get("picture", ""))


# The posts of an NPC that has left still show its face.
register(RowStore("npc", Npc, NpcRow, Export(history=True, picture=_portrait)))
register(RowStore("encounter", Encounter, EncounterRow, Export(picture=_background)))
register(RowStore("template", Template, TemplateRow, Export(picture=_portrait)))
register(RowStore("prepared", Prepared, PreparedRow, Export(picture=_background)))
register(RowStore("map", SceneMap, SceneMapRow, Export(picture=_background)))
register(RowStore("situation", Situation, SituationRow))
register(RowStore("map_history", History, MapHistoryRow))
register(RowStore("orders", Orders, OrdersRow))
