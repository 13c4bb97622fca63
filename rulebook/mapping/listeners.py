"""A map's history follows every change to it, whichever command made that, and ends with it."""

from rulebook import hooks
from rulebook.board.scene_maps import map_in
from rulebook.combat.prepared import Prepared
from rulebook.mapping.edits import remember_edit
from rulebook.mapping.history import Draft, History, history_of
from rulebook.state import Scene, State
from rulebook.table import Table


@hooks.command_ended.listen
def _keep_histories(table: Table, before: State) -> None:
    for prepared in table.state.all(Prepared):
        old = before.find(Prepared, prepared.id)
        is_recorded = history_of(before, prepared.id) != history_of(table.state, prepared.id)
        if old and old is not prepared and old.layout and prepared.layout and not is_recorded:
            drafts = Draft.of(old.layout, old.npcs), Draft.of(prepared.layout, prepared.npcs)
            remember_edit(table, prepared.id, *drafts)
    for history in table.state.all(History):
        if not (table.state.find(Prepared, history.map) or _is_shown(table.state, history.map)):
            table.remove(history)


def _is_shown(state: State, map_id: str) -> bool:
    maps = (map_in(state, scene.id) for scene in state.all(Scene))
    return any(shown and shown.id == map_id for shown in maps)
