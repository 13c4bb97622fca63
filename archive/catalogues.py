"""A campaign's catalogue as CSV, out and in."""

import re
from itertools import zip_longest

from pydantic import TypeAdapter

from archive import spreadsheets
from archive.reading import tidied, validated
from rulebook.economy.amounts import read_amount
from rulebook.economy.catalogue import MOST_WARES
from rulebook.folding import fold
from rulebook.refusal import Refusal
from rulebook.settings import Settings
from rulebook.sheet.terms import skill_label
from rulebook.sheet.wares import Ware
from rulebook.tagged import Json

MOST_BYTES = 2**20
COLUMNS = tuple(Ware.model_fields)
_WARE = TypeAdapter(Ware)
_SWITCHES = ("hidden", "melee", "bulky")
_YES = {"yes", "y", "x", "1", "true", "wahr", "vrai", "verdadero", "vero", "waar"}
_NO = {"no", "n", "0", "false", "falsch", "faux", "falso", "onwaar"}
_OTHER_NAMES = {"flavour": "flavor", "cost": "price", "type": "kind", "item": "name"}


def _cell(value: object) -> object:
    return "yes" if value is True else value


def written(wares: list[Ware]) -> str:
    rows = (
        ware.model_dump(mode="json", exclude_defaults=True) | {"price": ware.price}
        for ware in wares
    )
    cells = ([_cell(row.get(column, "")) for column in COLUMNS] for row in rows)
    return spreadsheets.heading(COLUMNS) + spreadsheets.written(cells)


def _term(text: str) -> str:
    return fold(text).replace(" ", "_")


def _columns(headings: list[str]) -> list[str]:
    columns = [_OTHER_NAMES.get(_term(heading), _term(heading)) for heading in headings]
    for needed in ("name", "kind", "price"):
        if needed not in columns:
            raise Refusal(f"Its first row must name the columns, and has none called {needed}.")
    for heading, column in zip(headings, columns, strict=True):
        if column and column not in COLUMNS:
            raise Refusal(f"There is no column “{heading[:40]}”. They are: {', '.join(COLUMNS)}.")
        if column and columns.count(column) > 1:
            raise Refusal(f"Two columns are called {column}.")
    return columns


def _value(column: str, cell: str, settings: Settings) -> object:
    """A price has no fractions, so 1.500 can only be a spreadsheet's way to write 1,500."""
    term = _term(cell)
    if column == "price":
        return read_amount(cell).value
    if column in _SWITCHES and term in _YES | _NO:
        return term in _YES
    if column == "kind":
        return term.removesuffix("s").replace("armour", "armor")
    if column in ("slot", "score"):
        return term
    if column == "skill":
        return next((key for key in settings.skills if _term(skill_label(key)) == term), term)
    if column in ("name", "flavor", "condition", "damage", "heals"):
        return cell
    return re.sub(r"^d|[.,]0+$", "", term)


def _ware(
    number: int, columns: list[str], cells: list[str], settings: Settings, known: dict[str, Ware]
) -> Ware:
    fields: Json = {}
    for column, cell in zip_longest(columns, cells):
        if cell and not column:
            raise Refusal(f"Row {number} has a cell under no heading: “{cell[:40]}”.")
        if "\x00" in (cell or ""):
            raise Refusal(f"Row {number} is not text.")
        try:
            if cell:
                fields[column] = _value(column, tidied(cell), settings)
        except Refusal as refusal:
            raise Refusal(f"In row {number}, {column}: {refusal.message}") from None
    if "price" not in fields:
        raise Refusal(f"Row {number} has no price.")
    old = known.get(fold(fields.get("name", "")))
    if old and old.kind == fields.get("kind"):
        fields |= old.model_dump(mode="json", exclude_defaults=True, exclude=set(columns))
    return validated(_WARE, fields, f"row {number}", skills=settings.skills)


def read(raw: bytes, settings: Settings, catalogue: list[Ware]) -> tuple[Ware, ...]:
    """An item of the `catalogue` keeps what the file has no column for."""
    if len(raw) > MOST_BYTES:
        raise Refusal(f"A catalogue’s file can be {MOST_BYTES >> 20} MB at most.")
    rows = spreadsheets.rows_in(raw)
    columns = _columns(next(rows, (0, []))[1])
    known = {fold(ware.name): ware for ware in catalogue}
    wares: dict[str, Ware] = {}
    for number, cells in rows:
        ware = _ware(number, columns, cells, settings, known)
        if wares.setdefault(fold(ware.name), ware) is not ware:
            raise Refusal(f"Row {number} is the second that is called {ware.name}.")
        if len(wares) > MOST_WARES:
            raise Refusal(f"A catalogue holds {MOST_WARES} items at most.")
    if not wares:
        raise Refusal("It has no items under its first row.")
    return tuple(wares.values())
