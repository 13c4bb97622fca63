"""What holds for every fight action that needs no details, a new one included."""

import pytest

from rulebook.board.actions import Action, fight_actions
from rulebook.refusal import Refusal

PLAIN = {
    tag: kind
    for tag, kind in fight_actions().items()
    if issubclass(kind, Action)
    and kind.least_ap
    and [name for name, field in kind.model_fields.items() if field.is_required()] == ["combatant"]
}


@pytest.mark.parametrize("tag", PLAIN)
def test_it_waits_for_its_turn_and_costs_what_its_button_says(cast, tag):
    cast.fight()
    with pytest.raises(Refusal, match="It is Kit’s turn"):
        cast.mox.do(tag, combatant=cast.mox.operator)
    cast.kit.do(tag, combatant=cast.kit.operator)
    places = cast.kit.table()["encounters"][0]["combatants"]
    left = [place["ap"] for place in places if place["id"] == cast.kit.operator]
    assert left == ([] if PLAIN[tag].is_flight else [3 - PLAIN[tag].least_ap])
