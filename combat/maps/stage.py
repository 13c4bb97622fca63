"""A Scene's map with everyone on it, laid out for one viewer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.engine.projection.encounters import CombatantView
from campaigns.engine.projection.figures import FigureView
from campaigns.engine.projection.maps import MapView
from campaigns.engine.projection.table import TableView
from combat.maps.drawing import Drawing, Fog, Token
from combat.maps.tiles import Art
from rulebook.maps.area import Area
from rulebook.maps.grid import Square
from rulebook.maps.layout import Layout


def art_of(layout: Layout, picture: str, shown: Area | None = None) -> Art | None:
    width, height = layout.grid.width, layout.grid.height
    if not picture:
        return None
    whole = Area.box(width, height)
    return Art(picture, layout.fittings.fit, width, height, whole if shown is None else shown)


def art_for(shown: MapView, *, for_control: bool) -> Art | None:
    return art_of(
        shown.layout, shown.picture, shown.explored if shown.fog and not for_control else None
    )


def token_of(
    figure: FigureView, square: Square, place: CombatantView | None, *, acting: bool
) -> Token:
    marks = {
        "active": acting,
        "hidden": figure.hidden,
        "fogged": figure.out_of_sight,
        "unaware": figure.unaware and figure.conscious,
        "covered": place and place.cover,
        "fallen": not figure.conscious,
        figure.wound.value: True,
    }
    words = {
        "hidden": figure.hidden,
        "out of sight": figure.out_of_sight,
        "unaware": marks["unaware"],
    }
    status = [figure.condition, *(place.conditions if place else ())]
    return Token(
        id=figure.id,
        name=figure.handle,
        face=figure.face,
        square=square,
        round=figure.with_squad,
        marks=" ".join(mark for mark, applies in marks.items() if applies),
        status=", ".join([*status, *(word for word, applies in words.items() if applies)]),
    )


@dataclass(frozen=True)
class Stage:
    table: TableView
    shown: MapView
    for_control: bool
    acting: str | None = None

    @cached_property
    def drawing(self) -> Drawing:
        """It goes by its Scene's id, which stays the same if a fight's grid becomes a full map."""
        shown = self.shown
        return Drawing(
            shown.scene,
            shown.grid,
            shown.layout.fittings,
            fog=Fog(shown.visible, shown.explored, self.for_control) if shown.fog else None,
            art=art_for(shown, for_control=self.for_control),
            source=shown.scene,
            last_seen=shown.marks,
            patrols=tuple(token.patrol for token in shown.tokens if token.patrol),
        )

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        fight = self.table.fight_in(self.shown.scene)
        places: Mapping[str, CombatantView] = {
            one.id: one for one in (fight.combatants if fight else ())
        }
        return tuple(
            token_of(
                self.table.figures[token.id],
                token.square,
                places.get(token.id),
                acting=token.id == self.acting,
            )
            for token in self.shown.tokens
        )

    def beside_the_table(self) -> tuple[Drawing, tuple[Token, ...]]:
        """With ids of its own, for a page that already shows this map."""
        drawing = replace(self.drawing, id=f"seen-{self.drawing.id}")
        return drawing, tuple(replace(token, id=f"seen-{token.id}") for token in self.tokens)
