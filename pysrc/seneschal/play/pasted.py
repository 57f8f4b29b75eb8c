"""Lists as a GM pastes them: from a spreadsheet, a document, or typed, with or without a header."""

from seneschal.books.record import MOST_ROWS
from seneschal.engine.inputs import Input, Number, checked
from seneschal.engine.text import Data, Refusal, Text, _, in_english
from seneschal.engine.typed import parse_all

SEPARATORS = ("\t", ";", "|", ",")


def _split(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """Each row's line number and cells. Quotes keep a separator or a line break inside a cell."""
    rows: list[tuple[int, list[str]]] = []
    cells, quoted, start = [""], False, 1
    for number, line in enumerate(text.splitlines(), 1):
        for index, piece in enumerate(line.split(separator)):
            if quoted:
                cells[-1] += (separator if index else " ") + piece
            else:
                cells = [*cells, piece.strip()] if index else [piece.strip()]
            quoted = cells[-1].startswith('"') and cells[-1].count('"') % 2 == 1
        if not quoted:
            rows.append((start, [_unquoted(cell) for cell in cells]))
            start = number + 1
    if quoted:
        raise _fault(start, _("A quotation mark is never closed."))
    return [(number, cells) for number, cells in rows if any(cell.strip("-: ") for cell in cells)]


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return " ".join((cell[1:-1].replace('""', '"') if quoted else cell).split())


def _fault(line: int, reason: Text) -> Refusal:
    return Refusal("text", _("Line {n}: {reason}", n=line, reason=reason))


def _word(text: str) -> str:
    return "".join([letter for letter in text.lower() if letter.isalnum()])


def _header(cells: list[str], columns: dict[str, Input]) -> list[str] | None:
    """The column of each cell, if this row is a header. A column that the list does not have is named ""."""
    names = [(_word(title), name) for name, spec in columns.items() for title in (name, in_english(spec.label))]
    found = [next((name for title, name in names if title == _word(cell)), "") for cell in cells]
    return found if "name" in found else None


def _number(cell: str) -> str:
    """Without what a spreadsheet adds to a whole number: 1,200 or 1 200, and 22.0 or 22,00."""
    for zeros in (".0", ".00", ",0", ",00"):
        cell = cell.removesuffix(zeros)
    head, *groups = cell.replace(",", " ").replace(".", " ").replace("'", " ").split(" ")
    return head + "".join(groups) if all(len(group) == 3 for group in groups) else cell


def read_rows(text: str, columns: dict[str, Input]) -> list[Data]:
    """The checked rows. Without a header, the cells are the columns in order. Nothing is guessed or dropped."""
    text = text.removeprefix("\ufeff")
    lines = [line for line in text.splitlines() if line.strip()]
    # A tab is never part of a cell. Of the others, the separator is the one that the most lines have.
    separator = "\t" if "\t" in text else max(SEPARATORS, key=lambda mark: len([1 for line in lines if mark in line]))
    rows = _split(text, separator)
    if separator == "|":
        rows = [(number, cells if cells[0] else cells[1:]) for number, cells in rows]
    order = list(columns)
    for index, (_number_of_line, cells) in enumerate(rows[:10]):
        header = _header(cells, columns)
        if header:
            order, rows = header, [row for row in rows[index + 1 :] if row[1] != cells]
            break
    if not 1 <= len(rows) <= MOST_ROWS:
        raise Refusal("text", _("Paste from 1 to {most} rows.", most=MOST_ROWS))
    return [_read_row(number, cells, order, columns) for number, cells in rows]


def _read_row(number: int, cells: list[str], order: list[str], columns: dict[str, Input]) -> Data:
    if any(cells[len(order) :]):
        raise _fault(number, _("It has more than {n} cells. Put quotes round a cell that holds a comma.", n=len(order)))
    typed = {name: cell for name, cell in zip(order, cells, strict=False) if name}
    for name, cell in typed.items():
        if isinstance(columns[name], Number):
            typed[name] = _number(cell)
    try:
        return checked(columns, parse_all(columns, typed))
    except Refusal as refusal:
        raise _fault(number, refusal.message) from None
