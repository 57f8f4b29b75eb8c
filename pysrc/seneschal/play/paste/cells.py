"""Pasted text, cut into rows of cells."""

from seneschal.books.record import MOST_ROWS
from seneschal.engine.text import Refusal, Text, _

MOST_CELLS = 100
LINES_SAMPLED = 200
SPACES = "  "
MARKS = {"spaces": SPACES, "tabs": "\t", "semicolons": ";", "bars": "|", "commas": ",", "colons": ":"}
# The GM's choices. Under GUESS, whatever could be read in two ways is refused.
GUESS, NUMBERS, NOTHING = "guess", "commas outside numbers", "nothing"
SEPARATORS: dict[str, Text] = {
    GUESS: _("Detect automatically"),
    "tabs": _("Tabs"),
    "semicolons": _("Semicolons"),
    "bars": _("Bars"),
    "commas": _("Every comma"),
    NUMBERS: _("Commas, but 12,500 is one number"),
    "colons": _("Colons"),
    "spaces": _("Two or more spaces"),
    NOTHING: _("Nothing: each line is a name"),
}
TOO_MANY_ROWS = _("Paste from 1 to {most} rows.", most=MOST_ROWS)


class Line:
    """A row as it was pasted. `splits` are the cells that may be only the start of a number, as 12 is in 12,500."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.cells: list[str] = []
        self.splits: list[int] = []

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def fault(self, reason: Text) -> Refusal:
        return Refusal("text", _("Line {n}: {reason}", n=self.number, reason=reason))


def _outside_quotes(text: str) -> str:
    """Each quoted part becomes one quotation mark."""
    return '"'.join(text.split('"')[::2])


def _separates(mark: str, line: str) -> bool:
    """A comma between two digits may be part of a number. Spaces count only before a number, and before other marks."""
    if mark == SPACES:
        pieces = line.split(SPACES)
        numbers = [at for at in range(1, len(pieces)) if pieces[at].lstrip()[:1].isdigit()]
        return bool(numbers) and not [other for other in MARKS.values() if other in "".join(pieces[: numbers[0]])]
    if mark != ",":
        return mark in line
    pieces = line.split(",", MOST_CELLS)
    return any(not (pieces[at - 1][-1:].isdigit() and pieces[at][:1].isdigit()) for at in range(1, len(pieces)))


def _likeliest_mark(text: str) -> str:
    """A tab between two cells settles it. Of the others, it is the mark that the most lines have."""
    lines = [line.strip() for line in _outside_quotes(text).strip().splitlines()[:LINES_SAMPLED]]
    if any("\t" in line for line in lines):
        return "\t"
    counts = {mark: len([line for line in lines if _separates(mark, line)]) for mark in MARKS.values()}
    likeliest = max(counts, key=lambda mark: counts[mark])
    return likeliest if counts[likeliest] else ","


def _is_thousands(before: str, after: str) -> bool:
    return before[-1:].isdigit() and len(after) >= 3 and after[:3].isdigit() and not after[3:4].isdigit()


def _add_piece(line: Line, piece: str, separator: str, spaced: bool) -> None:
    """Add what follows a comma, to the last cell if the comma is inside a number.

    It is if the line's other commas have a space after them, or if no number would start as this piece does.
    """
    last = line.cells[-1]
    thousands = _is_thousands(last, piece)
    inside = spaced and len(line.cells) > 1 and last[-1:].isdigit() and piece[:1].isdigit()
    if inside or (thousands and (piece[0] == "0" or (separator == NUMBERS and len(line.cells) > 1))):
        line.cells[-1] += "," + piece
        return
    if thousands and separator == GUESS:
        line.splits.append(len(line.cells) - 1)
    line.cells.append(piece.lstrip())


def _tidy(cell: str) -> str:
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        cell = cell[1:-1].replace('""', '"')
    words = cell.split()
    # Most cells are one word, and joining is dear in the browser.
    return words[0] if len(words) == 1 else " ".join(words)


_last_split: dict[str, list[Line]] = {}


def split(text: str, separator: str) -> list[Line]:
    """The rows that hold anything. The last answer is kept, for a form and its preview both need it."""
    key = f"{separator}:{text}"
    if key not in _last_split:
        _last_split.clear()
        _last_split[key] = _split(text, separator)
    return list(_last_split[key])


def _split(text: str, separator: str) -> list[Line]:
    """Quotes keep a separator or a line break inside a cell."""
    text = text.removeprefix("\ufeff").replace("\xa0", " ")
    # No line holds a line break.
    mark = _likeliest_mark(text) if separator == GUESS else "," if separator == NUMBERS else MARKS.get(separator, "\n")
    minds_numbers = mark == "," and separator in (GUESS, NUMBERS)
    lines: list[Line] = []
    line, quoted, sources = Line(1), False, text.splitlines()
    for number, source in enumerate(sources, 1):
        if not quoted:
            if not source.strip() or source.startswith("```"):
                continue
            line = Line(number)
        spaced = minds_numbers and ", " in _outside_quotes(source).rstrip()
        for index, piece in enumerate(_pieces(source, mark)):
            if quoted:
                line.cells[-1] += (mark if index else " ") + piece
            elif index >= MOST_CELLS:
                raise line.fault(_("It has more than {n} cells. Put each row on a line of its own.", n=MOST_CELLS))
            elif index and minds_numbers:
                _add_piece(line, piece, separator, spaced)
            else:
                line.cells.append(piece.lstrip())
            if '"' in piece and line.cells[-1].startswith('"') and piece.count('"') % 2:
                quoted = not quoted
        if not quoted:
            line.cells = [_tidy(cell) for cell in line.cells]
            if [cell for cell in line.cells if cell.strip("-: ")]:
                lines.append(line)
        # A long list may repeat its header on each page.
        if len(lines) > MOST_ROWS * 2:
            raise Refusal("text", TOO_MANY_ROWS)
    if quoted:
        raise line.fault(_("A quotation mark is never closed."))
    if mark == SPACES and lines:
        _refuse_blank_cells(lines, sources)
    return lines


def _pieces(source: str, mark: str) -> list[str]:
    if mark == SPACES:
        return [piece for piece in source.split(mark) if piece.strip()]
    return (source.strip().removeprefix("|") if mark == "|" else source).split(mark)


def _refuse_blank_cells(lines: list[Line], sources: list[str]) -> None:
    """Spaces do not mark a blank, so a row with fewer cells must end before the column that it lacks."""
    widest = max(lines, key=lambda line: len(line.cells))
    full = sources[widest.number - 1]
    starts = [at for at in range(len(full)) if full[at] != " " and not full[max(0, at - 2) : at].strip()]
    for line in [line for line in lines if 1 < len(line.cells) < min(len(widest.cells), len(starts))]:
        if len(sources[line.number - 1].rstrip()) > starts[len(line.cells)]:
            raise line.fault(_("It is not clear which of its cells is blank. Put a dash there."))
