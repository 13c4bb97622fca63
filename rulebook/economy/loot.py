"""What lies in a Scene for the taking: on the fallen, and at pins that have been revealed."""

from dataclasses import dataclass

from rulebook.board.positions import place_on_map, square_of
from rulebook.board.scene_maps import known_map, map_in
from rulebook.economy.holders import credits_of, goods_of, mid_sentence, pin_ref
from rulebook.figures import Figure, Npc
from rulebook.maps.grid import Square
from rulebook.refs import Ref
from rulebook.secrecy import in_sight
from rulebook.state import State


@dataclass(frozen=True)
class Pile:
    holder: Ref
    square: Square | None

    def out_of_reach(self, state: State, taker: Figure) -> str:
        where = place_on_map(state, taker)
        if where is None or self.square is None:
            return ""
        grid, here = where
        is_near = here == self.square or grid.can_touch(here, self.square)
        return "" if is_near else f"Move next to {mid_sentence(self.holder)} first."


def has_anything(state: State, holder_id: str) -> bool:
    return bool(goods_of(state, holder_id) or credits_of(state, holder_id))


def lying_in(state: State, scene_id: str | None) -> list[Pile]:
    """As the Scene's cast knows it. A squadmate is not robbed while they live."""
    piles = [
        Pile(figure.ref, square_of(state, figure.id))
        for figure in state.all(Figure)
        if figure.scene == scene_id
        and (figure.dead or (isinstance(figure, Npc) and not figure.conscious))
        and in_sight(state, figure)
        and has_anything(state, figure.id)
    ]
    shown = map_in(state, scene_id)
    if shown and any(has_anything(state, pin.id) for pin in shown.fittings.pins):
        pins = known_map(state, shown).fittings.pins
        piles += (Pile(pin_ref(pin), pin.square) for pin in pins if has_anything(state, pin.id))
    return piles
