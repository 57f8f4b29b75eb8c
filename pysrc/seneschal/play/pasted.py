"""Lists as a GM pastes them: from a spreadsheet, a document, or typed, with or without a header."""

from seneschal.books.record import MOST_ROWS
from seneschal.engine.inputs import Input, Number, checked
from seneschal.engine.text import Data, Refusal, Text, _, in_english
from seneschal.engine.typed import parse_all

SEPARATORS = (";", "|", ",", ":")
BULLETS = ("- ", "* ", "• ", "– ")
BLANKS = ("-", "–", "—", "n/a")
MOST_LINES_ABOVE_HEADER = 10


def _fault(line: int, reason: Text) -> Refusal:
    return Refusal("text", _("Line {n}: {reason}", n=line, reason=reason))


def _separator(text: str) -> str:
    """A tab is never part of a cell. Of the others, it is the one that the most lines have outside quotes."""
    if "\t" in text:
        return "\t"
    lines = "".join(text.split('"')[::2]).splitlines()
    return max(SEPARATORS, key=lambda mark: len([1 for line in lines if mark in line]))


def _split(text: str) -> list[tuple[int, list[str]]]:
    """Each row's line number and cells. Quotes keep a separator or a line break inside a cell."""
    separator = _separator(text)
    rows: list[tuple[int, list[str]]] = []
    cells, quoted, start = [""], False, 1
    for number, line in enumerate(text.splitlines(), 1):
        for index, piece in enumerate((line.strip().removeprefix("|") if separator == "|" else line).split(separator)):
            if quoted:
                cells[-1] += (separator if index else " ") + piece
            else:
                cells = [*cells, piece.lstrip()] if index else [piece.lstrip()]
            quoted = cells[-1].startswith('"') and cells[-1].count('"') % 2 == 1
        if not quoted:
            rows.append((start, [_unquoted(cell) for cell in cells]))
            start = number + 1
    if quoted:
        raise _fault(start, _("A quotation mark is never closed."))
    return [(number, cells) for number, cells in rows if [cell for cell in cells if cell.strip("-: ")]]


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = cell[1:-1].replace('""', '"')
    words = cell.split()
    # Most cells are one word, and joining is dear in the browser.
    return words[0] if len(words) == 1 else " ".join(words)


def _word(text: str) -> str:
    return "".join([letter for letter in text.lower() if letter.isalnum()])


def _titles(name: str, column: Input) -> list[str]:
    return [_word(name), _word(in_english(column.label))]


def _header(cells: list[str], columns: dict[str, Input]) -> list[str] | None:
    """The column of each cell, if this row is a header. A column that the list does not have is named ""."""
    found = [next((name for name in columns if _word(cell) in _titles(name, columns[name])), "") for cell in cells]
    if any(found) and "name" not in found:
        # The names are often headed by what they are: Item, Artifact, Layman.
        first = next(index for index, cell in enumerate(cells) if cell)
        found[first] = found[first] or "name"
    return found if "name" in found else None


def _number(cell: str, titles: list[str]) -> str:
    """Without what a spreadsheet or a book adds to a whole number: 1,200 or 1 200, 22.0 or 22,00, and TN 22."""
    for title in titles:
        cell = cell.lower().removeprefix(title).strip()
    for zeros in (".0", ".00", ",0", ",00"):
        cell = cell.removesuffix(zeros)
    head, *groups = cell.replace(",", " ").replace(".", " ").replace("'", " ").split(" ")
    return head + "".join(groups) if all(len(group) == 3 for group in groups) else cell


def _read_row(number: int, cells: list[str], order: list[str], columns: dict[str, Input]) -> Data:
    if any(cells[len(order) :]):
        raise _fault(number, _("It has more than {n} cells. Put quotes round a cell that holds a comma.", n=len(order)))
    typed = {name: cell for name, cell in zip(order, cells, strict=False) if name and cell.lower() not in BLANKS}
    for name, cell in typed.items():
        if isinstance(columns[name], Number) and not cell.isdigit():
            typed[name] = _number(cell, _titles(name, columns[name]))
    if typed.get("name", "").startswith(BULLETS):
        typed["name"] = typed["name"][2:]
    given = parse_all(columns, typed)
    try:
        values = checked(columns, given)
    except Refusal as refusal:
        cell = typed.get(refusal.field, "")[:40]
        cause = _("{reason} It is “{cell}”.", reason=refusal.message, cell=cell) if cell else refusal.message
        raise _fault(number, cause) from None
    return {name: values[name] for name in given}


def read_rows(text: str, columns: dict[str, Input]) -> tuple[list[Data], list[str]]:
    """The checked values of each row's cells that are not blank, and the lines and columns that were passed over.

    Without a header, the cells are the columns in order.
    """
    rows = [row for row in _split(text.removeprefix("\ufeff")) if not row[1][0].startswith("```")]
    order = list(columns)
    passed_over: list[str] = []
    for index, (_line, cells) in enumerate(rows[:MOST_LINES_ABOVE_HEADER]):
        header = _header(cells, columns)
        if header:
            passed_over = [" ".join(above).strip() for _line, above in rows[:index]]
            passed_over += [cell for cell, name in zip(cells, header, strict=True) if cell and not name]
            order, rows = header, [row for row in rows[index + 1 :] if row[1] != cells]
            break
    if rows and "total" in [_word(cell) for cell in rows[-1][1]]:
        passed_over.append(" ".join(rows.pop()[1]).strip())
    if not 1 <= len(rows) <= MOST_ROWS:
        raise Refusal("text", _("Paste from 1 to {most} rows.", most=MOST_ROWS))
    by_name: dict[str, Data] = {}
    for number, cells in rows:
        values = _read_row(number, cells, order, columns)
        if by_name.setdefault(name_key(values["name"]), values) != values:
            raise _fault(number, _("{name} is on an earlier line too, with other values.", name=values["name"]))
    return list(by_name.values()), passed_over


def name_key(name: str) -> str:
    """The prefix keeps a name such as `__proto__` an ordinary key in the browser."""
    return "=" + name.lower()
