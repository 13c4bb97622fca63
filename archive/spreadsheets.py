"""CSV as spreadsheets read and save it. Nobody's text is ever a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from archive.reading import decoded
from rulebook.refusal import Refusal

_FORMULA_STARTS = tuple("=+-@\t\r\n＝＋－＠")
_DELIMITERS = ",;\t"


def _is_risky(text: str) -> bool:
    return text.startswith(_FORMULA_STARTS) or text.lstrip().startswith(_FORMULA_STARTS)


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _is_risky(cell) else cell


def heading(columns: Sequence[str]) -> str:
    """The byte-order mark is what makes Excel read it as UTF-8."""
    return "\ufeff" + ",".join(columns) + "\r\n"


def written(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Where the list separator is a semicolon, an unquoted one would start a new cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_typed(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _is_risky(cell[1:]) else cell


def rows_in(raw: bytes) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its number. The first says what divides the cells."""
    if raw.startswith((b"PK", b"\xd0\xcf")):
        raise Refusal("That is a workbook. Save it as CSV, and import that.")
    text = re.sub(r"\A\s*\"?sep=.\"?\s*", "", decoded(raw) if raw else "")
    first = next((line for line in text.splitlines() if line.strip(f' "{_DELIMITERS}')), "")
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=max(_DELIMITERS, key=first.count),
        skipinitialspace=True,
    )
    try:
        for number, row in enumerate(reader, 1):
            if any(cells := [_as_typed(cell) for cell in row]):
                yield number, cells
    except csv.Error:
        raise Refusal(
            f"Line {reader.line_num} cannot be read. Look for a stray quotation mark."
        ) from None
