"""CSV as spreadsheets save it: a header of keys, and a sheet in each row."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.matching import fold
from beastmind.formats.outlines import Parsed
from beastmind.formats.parsing import LocatedError, decode, parse_text
from beastmind.formats.schemas import MAX_KEYS, Cell

DELIMITERS = ",;\t"
MAX_TITLE_ROWS = 20  # above the header
MAX_STEPS = 6  # in a header such as `evolutions.1.specials.2.name`
# As spreadsheets save them in English, German, French, Spanish, Italian, Portuguese and Dutch.
TRUE = ("true", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar")
FALSE = ("false", "falsch", "faux", "falso", "onwaar")


def _yaml(text: str) -> Any:
    try:
        return parse_text(text, Path("cell"))
    except LocatedError as error:
        raise InputError(str(error).partition(": ")[2]) from None


def _items(text: str, separators: str) -> list[str]:
    """Split the text, but not inside brackets or double quotes."""
    items, start, depth = [], 0, 0
    for mark in re.finditer(rf'"[^"]*"|[][{{}}(){separators}]', text):
        depth += (mark[0] in "[{(") - (mark[0] in "]})")
        if mark[0] in separators and depth <= 0:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [item.strip() for item in (*items, text[start:]) if item.strip()]


class _Cell(Cell):
    def as_scalar(self) -> Any:
        if self.lower() in (*TRUE, *FALSE):
            return self.lower() in TRUE
        whole = re.fullmatch(r"(-?[0-9]{1,9})[.,](0{1,2}|0{4,})", self)  # 3.000 may mean 3000
        return whole[1] if whole else str(self)

    def as_parts(self) -> Any:
        """YAML, in which the outer brackets may be left off, and `;` or `|` may part the items."""
        text = self.replace("\u201c", '"').replace("\u201d", '"')
        lines = _items(text, "\n")
        is_block = len(lines) > 1 and all(re.match(r"- |\w[\w ]*:(\s|$)", line) for line in lines)
        names = len(re.findall(r"(?im)^name:", text))
        if text.startswith("- ") or (is_block and names < 2):
            return _yaml(text)
        items = [one for item in _items(text, ";|\n") for one in self._one_or_more(item)]
        return items[0] if len(items) == 1 else items

    @staticmethod
    def _one_or_more(text: str) -> list[Any]:
        if re.match(r"\w[\w ]*:\s", text):
            return [_yaml(f"{{{text}}}")]
        return [_yaml(one) if one[0] in '[{"' else one for one in _items(text, ",")]


def _text(content: bytes, path: Path) -> str:
    try:
        return decode(content, path)
    except LocatedError:  # Excel's plain "CSV", in Western Europe and the Americas
        return re.sub(r"\r\n?", "\n", content.decode("cp1252", "replace"))


def _rows(text: str, delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row that has something in it, and its first line, counted from 0."""
    # A quote that is never closed would swallow the later rows, and so this empty one too.
    reader = csv.reader(io.StringIO(f"{text}\n\n"), delimiter=delimiter, skipinitialspace=True)
    line, last = 0, text.count("\n") + 2
    with suppress(csv.Error):  # the cell has grown past the module's limit
        for row in reader:
            if reader.line_num == last:
                if row:
                    break
                return
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num
    raise LocatedError(f"{path} line {line + 1}: a quote is never closed, or a cell is too long.")


def _from_the_header(text: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """The header is the first row with a `name` column. It also shows what the delimiter is."""
    declared = re.match(r'(?i)"?sep=([^"\n ])', text)
    found = []
    for delimiter in declared[1] if declared else DELIMITERS:
        rows = _rows(text, delimiter, path)
        with suppress(LocatedError):  # with the wrong delimiter, quotes may not pair up
            for line, cells in islice(rows, MAX_TITLE_ROWS + 1):
                if "name" in map(fold, cells) and len([*filter(None, cells)]) > 1:
                    found.append((line, cells, rows))
                    break
    if not found:
        raise LocatedError(f'{path} line 1: expected a header of keys, one of them "name".')
    line, cells, rows = min(found, key=lambda one: one[0])
    yield line, cells
    yield from rows


def _check_header(header: list[str], place: Document) -> None:
    keys = [fold(key) for key in header if key]
    if len(keys) > MAX_KEYS:
        place.fail((), f"a sheet has at most {MAX_KEYS} keys.")
    for key in filter(None, header):
        if keys.count(fold(key)) > 1:
            place.fail((), f'two columns are headed "{key}".')


def _steps(key: str) -> list[str]:
    is_path = re.fullmatch(r"[\w -]+(\.[\w -]+)+", key) and key.count(".") < MAX_STEPS
    return [step.strip() for step in key.split(".")] if is_path else [key]


def _numbered_as_lists(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    if all(re.fullmatch("[0-9]{1,3}", key) for key in data):
        return [_numbered_as_lists(data[key]) for key in sorted(data, key=int)]
    return {key: _numbered_as_lists(value) for key, value in data.items()}


def _sheet(columns: list[list[str]], cells: list[str], place: Document) -> Any:
    sheet: dict[str, Any] = {}
    for at, cell in enumerate(cells):
        if not cell:
            continue
        *outer, key = columns[at] if at < len(columns) else [""]
        if not key:
            advice = "If it is the rest of another cell, put that cell in quotes."
            place.fail((), f'"{cell[:60]}" is in a column with no header. {advice}')
        part = sheet
        for step in outer:
            part = part.setdefault(step, {}) if isinstance(part, dict) else part
        if not isinstance(part, dict) or key in part:
            place.fail((), f'"{columns[at][0]}" is given both whole and in parts.')
        part[key] = _Cell(cell)
    return {key: _numbered_as_lists(value) for key, value in sheet.items()}


def read_rows(content: bytes, path: Path) -> Iterator[Parsed]:
    """A sheet for each row. Only a key's type can say what its `Cell` means."""
    rows = _from_the_header(_text(content, path), path)
    line, header = next(rows)
    _check_header(header, Document(None, path, lines=[line]))
    columns = [_steps(key.lower()) for key in header]
    for line, cells in rows:
        if cells != header:  # it may be repeated above each group of rows
            sheet = _sheet(columns, cells, Document(None, path, lines=[line]))
            if len(sheet) > 1:  # a lone cell is a heading or a footnote
                yield Parsed(Document(sheet, path, lines=[line]), (), sheet)
