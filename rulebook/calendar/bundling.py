"""Making a bundle of prepared encounters, with the templates and the loot that they use."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple

from rulebook.calendar.bundles import Bundle, BundledEncounter, BundledTemplate
from rulebook.combat.prepared import Placement, Prepared
from rulebook.combat.templates import Template
from rulebook.economy.holders import credits_of, goods_of
from rulebook.maps.layout import Layout
from rulebook.maps.lines import SQUARE, Segment
from rulebook.state import State
from rulebook.tagged import Json


def _stretch(segment: Segment) -> Json:
    x1, y1, x2, y2 = (number / SQUARE for number in segment)
    return {"from": (x1, y1), "to": (x2, y2)}


def _map(state: State, layout: Layout) -> Json:
    fittings = layout.fittings
    doors = [
        _stretch(door.segment)
        | {"open": door.open, "secret": door.secret, "lock": door.lock and vars(door.lock)}
        for door in fittings.doors
    ]
    pins = [
        {
            "square": pin.square,
            "text": pin.text,
            "revealed": pin.revealed,
            "stops": pin.stops,
            "credits": credits_of(state, pin.id),
            "goods": [
                {"item": good.ware, "quantity": good.quantity} for good in goods_of(state, pin.id)
            ],
        }
        for pin in fittings.pins
    ]
    return {
        "rows": layout.grid.rows,
        "picture": layout.grid.background,
        "fit": fittings.fit and astuple(fittings.fit),
        "fog": fittings.fog,
        "sight": fittings.sight,
        "walls": list(map(_stretch, fittings.walls)),
        "windows": list(map(_stretch, fittings.windows)),
        "doors": doors,
        "pins": pins,
    }


def _npc(npc: Placement, titles: Mapping[str, str]) -> Json:
    fields = {name: value for name, value in vars(npc).items() if name not in ("id", "page")}
    return fields | {"person": titles.get(npc.page or "")}


def _encounter(state: State, prepared: Prepared, titles: Mapping[str, str]) -> Json:
    npcs = [_npc(npc, titles) for npc in prepared.npcs]
    shown = prepared.layout and _map(state, prepared.layout)
    return {"key": prepared.id, "name": prepared.name, "map": shown, "npcs": npcs}


def _template(template: Template) -> Json:
    look = {"face": template.look.seed, "picture": template.look.picture}
    return {**dict(template.profile), "key": template.id, "note": template.note, **look}


def bundle_of(state: State, prepared_ids: Iterable[str], titles: Mapping[str, str]) -> Bundle:
    """Their ids are their keys. One that has been deleted is left out.

    `titles` are those of the pages that travel with them, by id. No other person is named.
    """
    found = (state.find(Prepared, key) for key in dict.fromkeys(prepared_ids))
    encounters = list(filter(None, found))
    used = {npc.template for prepared in encounters for npc in prepared.npcs}
    return Bundle.model_construct(
        templates=tuple(
            BundledTemplate.model_validate(_template(template))
            for template in state.all(Template)
            if template.id in used
        ),
        encounters=tuple(
            BundledEncounter.model_validate(_encounter(state, one, titles)) for one in encounters
        ),
    )
