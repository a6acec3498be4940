"""The lines of a list as cells: which delimiter it has, if any, and where its quotes end."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from getess.crawl.addresses import read_address
from getess.crawl.headers import Role, role_of

SAMPLE_SIZE = 200
"""So many records decide how a list is laid out."""
MAX_LINES_OF_A_RECORD = 50

_DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'(?i)"?sep=(.)"?[\t;,| ]*')
_COMMENT = re.compile(r"#|//(?:\s|$)")
_NUMBER_OR_ERROR = re.compile(r"#[A-Z\d/]+[!?]?")  # A spreadsheet writes "#N/A" or "#REF!" where a formula fails.
_COMMENT_AT_END = re.compile(r"\s(?:#|//)(?:\s.*)?$", re.DOTALL)
_RULE = re.compile(r"[-=_*:+ ]{3,}|```\w*")


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def is_comment(self) -> bool:
        first, *rest = self.cells
        return bool(_COMMENT.match(first)) and not (any(rest) and _NUMBER_OR_ERROR.fullmatch(first))

    @property
    def addresses(self) -> int:
        return sum(read_address(cell).is_sure for cell in self.cells)


def read_records(text: str) -> list[Record]:
    """Those that hold anything, comments too: a header may be written as one."""
    lines = text.split("\n")
    first = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if declared := _DECLARED.fullmatch(lines[first].strip(" ")):
        lines[first] = ""
    return list(_records(lines, declared[1] if declared else _find_delimiter(lines)))


def _find_delimiter(lines: Sequence[str]) -> str | None:
    """A URL may hold commas and semicolons, so a delimiter must bring out more than whole lines give."""

    def rank(delimiter: str | None) -> tuple[int, int, int]:
        records = list(islice(_records(lines, delimiter), SAMPLE_SIZE))
        headers = max((sum(role_of(cell) is not None for cell in record.cells) for record in records), default=0)
        named = any(len(record.cells) > 1 and Role.ADDRESS in map(role_of, record.cells) for record in records)
        sizes = [len(record.cells) for record in records if record.addresses and not record.is_comment]
        is_even = len(sizes) > 1 and len(set(sizes)) == 1
        return headers if headers > 1 or named else 0, len(sizes), sizes[0] if is_even else 1

    return max([None, *_DELIMITERS], key=rank)


def _records(lines: Sequence[str], delimiter: str | None) -> Iterator[Record]:
    index = 0
    while index < len(lines):
        line, length = lines[index], 1
        if delimiter is None:
            cells = [_COMMENT_AT_END.sub("", line.strip())]
        elif '"' in line:
            cells, length = _quoted(lines[index : index + MAX_LINES_OF_A_RECORD], delimiter)
        else:
            cells = line.split(delimiter)
        cells = [cell.strip() for cell in cells]
        if not all(not cell or _RULE.fullmatch(cell) for cell in cells):
            yield Record(index + 1, tuple(cells))
        index += length


def _quoted(lines: Sequence[str], delimiter: str) -> tuple[list[str], int]:
    """The first record and its number of lines. A quote that is not closed must not swallow the rows below it."""
    with suppress(csv.Error):
        reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=True)
        cells = next(reader)
        inside = (line.split(delimiter) for cell in cells for line in cell.split("\n")[1:])
        if not any(len(parts) > 1 and any(read_address(part).is_sure for part in parts) for parts in inside):
            return cells, reader.line_num
    if lines[0].count('"') % 2 == 0:
        with suppress(csv.Error):
            return next(csv.reader(lines[:1], delimiter=delimiter, skipinitialspace=True)), 1
    return [cell.strip().strip('"') for cell in lines[0].split(delimiter)], 1
