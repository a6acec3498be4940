"""Which record of a list is its header, and which columns hold the address and the path."""

from collections.abc import Sequence
from dataclasses import dataclass

from getess.crawl.addresses import addresses_among, read_address
from getess.crawl.cells import SAMPLE_SIZE, Record
from getess.crawl.headers import Role, role_of, roles_in

MAX_TITLE_ROWS = 20


@dataclass(frozen=True, slots=True)
class Layout:
    header: Record | None
    names: tuple[str, ...]
    """One for each column, and no two alike."""
    address: int
    path: int | None

    def is_row(self, record: Record) -> bool:
        if record.is_comment or not self.header:
            return not record.is_comment
        if record.line < self.header.line:
            return read_address(record.cell(self.address)).is_sure
        # Lists that were joined repeat their header.
        return record.cells != self.header.cells


def find_layout(records: Sequence[Record]) -> Layout:
    header = _find_header(records)
    body = [record for record in records if not record.is_comment and not (header and record.line <= header.line)]
    width = max(len(record.cells) for record in records)
    headers = [" ".join(header.cell(index).split()) if header else "" for index in range(width)]
    if header and header.is_comment:
        headers[0] = headers[0].lstrip("#/ ") or headers[0]
    sample = body[:: len(body) // SAMPLE_SIZE + 1]
    address = max(range(width), key=lambda index: _rank(headers[index], [record.cell(index) for record in sample]))
    path = next((index for index, name in enumerate(headers) if role_of(name) is Role.PATH and index != address), None)
    return Layout(header, _names(headers), address, path)


def _find_header(records: Sequence[Record]) -> Record | None:
    """It takes a known word: a row whose address is missing looks like any other header."""
    best, most, widest_row = None, (0, 0), 0
    comments = [record for record in records[:SAMPLE_SIZE] if record.is_comment]
    others = [record for record in records[:SAMPLE_SIZE] if not record.is_comment]
    for record in sorted([*comments, *others[: MAX_TITLE_ROWS + 1]], key=lambda record: record.line):
        if record.addresses:
            widest_row = max(widest_row, 0 if record.is_comment else record.width)
        elif record.width > widest_row and (known := _known_words(record, others)) and (known, record.width) > most:
            best, most = record, (known, record.width)
    return best


def _known_words(record: Record, records: Sequence[Record]) -> int:
    known = [index for index, cell in enumerate(record.cells) if role_of(cell)]
    if len(known) > 1:
        return len(known)
    others = [other for other in records if other.cells != record.cells]
    row = next((other for other in others if other.line > record.line and other.addresses), None)
    if row and not all(record.cell(index) for index, cell in enumerate(row.cells) if read_address(cell).is_sure):
        return 0
    if record.is_comment and record.width == 1:
        return 0
    # A word that recurs in its column is a value, such as the text of a link that lost its target.
    return sum(all(other.cell(index) != record.cells[index] for other in others) for index in known)


def _rank(header: str, cells: Sequence[str]) -> tuple[bool, bool, int, int, bool]:
    """A column's claim to hold the addresses. Its header counts only if its cells bear it out."""
    roles, is_named = roles_in(header), role_of(header) is Role.ADDRESS
    if Role.EMAIL in roles or role_of(header) is Role.PATH:
        return False, False, -1, 0, False
    sure = sum(read_address(cell).is_sure or bool(addresses_among(cell)[0]) for cell in cells)
    possible = sum(bool(read_address(cell).urls) for cell in cells)
    return is_named and bool(sure or not any(cells)), Role.ADDRESS in roles and bool(sure), sure, possible, is_named


def _names(headers: Sequence[str]) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for number, header in enumerate(headers, start=1):
        name = header or f"column {number}"
        while name in names:
            name += f" ({number})"
        names[name] = None
    return tuple(names)
