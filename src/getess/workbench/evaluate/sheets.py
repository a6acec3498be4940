"""A file of labels as rows of cells, in whatever way an editor or a spreadsheet saved it."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from pathlib import Path

from getess.errors import GetessError
from getess.gather.text_files import decode, header_key, plain_text
from getess.knowledge.findings import suggest
from getess.store.query import Cell

SITE = "site"
NO_ROWS = "(no rows)"
NOT_LABELLED = "?"
NOTE = "#"
MAX_TITLE_ROWS = 20

_DELIMITERS = ",;\t|"
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]]|(?:#|//).*)*")


@dataclass(frozen=True, slots=True)
class SheetRow:
    line: int
    cells: Mapping[str, Cell]
    """By the view's columns. One that is absent is not labelled."""
    denies: bool
    """It says that its site has no rows."""


@dataclass(frozen=True, slots=True)
class Sheet:
    path: Path
    rows: tuple[SheetRow, ...]

    @property
    def columns(self) -> set[str]:
        return {column for row in self.rows for column in row.cells}


def read_sheet(path: Path, columns: Sequence[str]) -> Sheet:
    """`columns` are those of the view."""
    try:
        text = plain_text(decode(path.read_bytes(), path)[0])
    except OSError as error:
        raise GetessError(f"{path} cannot be read: {error.strerror}.") from None
    is_json = path.suffix.lower() == ".jsonl" or re.match(r"[\s\[]*\{", text)
    rows = tuple((_json_rows if is_json else _csv_rows)(text, path, columns))
    if not rows:
        raise GetessError(f'{path} has no rows. For a site without any, write its name and "{NO_ROWS}".')
    return Sheet(path, rows)


def _json_rows(text: str, path: Path, columns: Sequence[str]) -> Iterator[SheetRow]:
    """An editor may have spread an object over several lines, or put them all in an array."""
    decoder, start, end, line = json.JSONDecoder(parse_float=Decimal, parse_constant=str), 0, 0, 1
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        line, start = line + text.count("\n", start, gap.end()), gap.end()
        try:
            content, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = f": {error.msg}" if isinstance(error, json.JSONDecodeError) else ""
            raise GetessError(f"{path}:{line}: this is not JSON{cause}.") from None
        if not isinstance(content, dict):
            raise GetessError(f'{path}:{line}: a row must be an object, such as {{"{columns[0]}": "…"}}.')
        names = _columns_of(list(content), columns, f"{path}:{line}")
        cells = {name: cell for name, cell in zip(names, content.values(), strict=True) if name}
        for name, cell in cells.items():
            if any(isinstance(item, dict | list) for item in (cell if isinstance(cell, list) else [cell])):
                raise GetessError(f'{path}:{line}: "{name}" must hold a value, a list of values or null.')
        if cells:
            yield _row(line, cells, denies=list(cells) == [SITE])


def _csv_rows(text: str, path: Path, columns: Sequence[str]) -> Iterator[SheetRow]:
    delimiter, header_line = _find_header(text, columns)
    lines = islice(io.StringIO(text), header_line - 1, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    names: list[str | None] = []
    header: list[str] = []
    line = header_line
    try:
        for record in reader:
            cells, where = [cell.strip() for cell in record], f"{path}:{line}"
            if not header:
                header, names = cells, _columns_of(cells, columns, where)
            elif any(cells) and cells != header and not _is_a_note(cells, header):
                _check_cells(record, header, delimiter, where)
                padded = cells + [""] * len(names)
                yield _row(line, {name: cell for name, cell in zip(names, padded, strict=False) if name})
            line = header_line + reader.line_num
    except csv.Error as error:
        raise GetessError(f"{path}:{line}: this cannot be read as CSV: {error}.") from None


def _find_header(text: str, columns: Sequence[str]) -> tuple[str, int]:
    """The delimiter and the line that give most of the view's columns; without any, the first line of several cells."""
    known, best, found = set(map(header_key, columns)), (0, False), (_DELIMITERS[0], 1)
    filled = (pair for pair in enumerate(io.StringIO(text), start=1) if pair[1].strip(_DELIMITERS + ' "\n'))
    for number, line in islice(filled, MAX_TITLE_ROWS):
        for delimiter in _DELIMITERS:
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                rank = (len(known.intersection(map(header_key, cells))), sum(map(bool, cells)) > 1)
                if rank > best:
                    best, found = rank, (delimiter, number)
    return found


def _is_a_note(cells: list[str], header: list[str]) -> bool:
    return len(cells) == 1 < len(header) and cells[0].startswith(NOTE)


def _check_cells(cells: list[str], header: list[str], delimiter: str, where: str) -> None:
    for index, cell in enumerate(cells):
        if cell.strip() and not "".join(header[index : index + 1]):
            raise GetessError(
                f'{where}: "{cell}" stands under no column. Put a value that holds "{delimiter}" in double quotes, '
                f'and head a column of notes with "{NOTE}".'
            )
        # Such a cell has swallowed the rows below it.
        if len(header) > 1 and any(line.count(delimiter) >= len(header) - 1 for line in cell.split("\n")[1:]):
            raise GetessError(f'{where}: a double quote is not closed. Write one inside a value as "".')


def _columns_of(names: list[str], columns: Sequence[str], where: str) -> list[str | None]:
    """None stands for a column of notes."""
    known = {header_key(column): column for column in columns}
    found: list[str | None] = []
    for name in names:
        column = name if name in columns else known.get(header_key(name))
        if not name or name.startswith(NOTE):
            column = None
        elif not column:
            advice = suggest(name.lower(), columns) or f' To keep it as notes, call it "{NOTE}{name}".'
            raise GetessError(f'{where}: the view has no column "{name}".{advice} It has: {", ".join(columns)}.')
        elif column in found:
            raise GetessError(f'{where}: the column "{column}" is there twice. Delete one.')
        found.append(column)
    return found


def _row(line: int, cells: Mapping[str, Cell], *, denies: bool = False) -> SheetRow:
    if denies or any(isinstance(cell, str) and cell.casefold() == NO_ROWS for cell in cells.values()):
        return SheetRow(line, {name: cell if name == SITE else None for name, cell in cells.items()}, denies=True)
    return SheetRow(line, {name: cell for name, cell in cells.items() if cell != NOT_LABELLED}, denies=False)
