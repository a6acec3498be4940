"""The rows that the arguments of a crawl stand for: addresses, and lists of them."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize
from urllib.parse import urlsplit

from getess.crawl.addresses import addresses_among, read_address
from getess.crawl.cells import Record, read_records
from getess.crawl.headers import Role, is_blank, role_of
from getess.crawl.layout import Layout, find_layout
from getess.crawl.rows import Row
from getess.errors import GetessError
from getess.gather.text_files import decode, plain_text
from getess.gather.urls import web_url

MAX_LIST_BYTES = 20_000_000
MAX_COLUMNS = 1000
STANDARD_INPUT = "-"
REMARK = "remark"
"""The column for words that share a cell with the address."""

_FILE_NAME = re.compile(r"(?i).*\.(?:[ct]sv|tab|te?xt|li?st|dat|urls?|xls[xmb]?|ods|numbers|jsonl?|html?|xml|warc|gz)")
_FOLDER = re.compile(r"[.~]*/|[^./:]+/|[A-Za-z]:[\\/](?!/)|[^:]*\\")
_MARKUP = re.compile(r'(?i)\s*(?:<!doctype\s|<html[\s>]|<\?xml\s|(?:\[\s*)?\{\s*")')
_PASSWORD = re.compile(r"(?<=//)[^\s/@]+@")


def read_rows(arguments: Sequence[str]) -> list[Row]:
    """Each argument is a list's file, `-` for standard input, or an address."""
    return [row for argument in arguments for row in _rows_of(argument)]


def row_of(text: str) -> Row:
    """One address. What is none gives a row with a fault."""
    address = read_address(text)
    return Row(_PASSWORD.sub("", text.strip()), address.urls, address.fault)


def _rows_of(argument: str) -> list[Row]:
    if argument == STANDARD_INPUT:
        return _read_list(sys.stdin.buffer.read(MAX_LIST_BYTES + 1), argument)
    # Unlike those of Path, these tests do not fail on a URL that is too long for a file's name.
    is_folder = os.path.isdir(argument)  # noqa: PTH112
    if os.path.exists(argument) and not is_folder:  # noqa: PTH110
        try:
            with Path(argument).open("rb") as file:
                return _read_list(file.read(MAX_LIST_BYTES + 1), argument)
        except OSError as error:
            raise GetessError(f"{argument} cannot be read: {error.strerror}.") from None
    if not read_address(argument).is_sure or argument.startswith("."):
        if is_folder:
            raise GetessError(f"{argument} is a folder. Name a list in it, or read saved pages with getess extract.")
        if "://" not in argument and (_FILE_NAME.fullmatch(argument) or _FOLDER.match(argument)):
            raise GetessError(f"There is no file {argument}. If you mean a site, put https:// before it.")
    return [row_of(argument)]


def _read_list(data: bytes, name: str) -> list[Row]:
    label = "Standard input" if name == STANDARD_INPUT else name
    if len(data) > MAX_LIST_BYTES:
        raise GetessError(f"{label} has more than {MAX_LIST_BYTES // 10**6} MB. Split it into several lists.")
    text = normalize("NFC", plain_text(decode(data, label)[0]))
    if _MARKUP.match(text):
        raise GetessError(f"{label} is HTML, XML or JSON, not a list. Save it as CSV, or with one address a line.")
    rows: list[Row] = []
    if records := read_records(text):
        if wide := next((record for record in records if any(record.cells[MAX_COLUMNS:])), None):
            raise GetessError(f"{label}:{wide.line}: this has more than {MAX_COLUMNS} columns. Put each row on a line.")
        layout = find_layout([Record(record.line, record.cells[:MAX_COLUMNS]) for record in records])
        rows = [
            replace(row, list_name=name, line=record.line)
            for record in records
            if layout.is_row(record)
            for row in _rows_in(record, layout)
        ]
    if not rows:
        raise GetessError(f"{label} has no rows. Write one address a line, such as example.org.")
    return rows


def _rows_in(record: Record, layout: Layout) -> Iterator[Row]:
    """A record gives several where it names several sites."""
    if not layout.header and record.addresses == record.width:
        yield from (row_of(cell) for cell in record.cells if cell)
        return
    column = layout.address
    is_out_of_line = len(record.cells) == 1 or (not layout.header and record.cell(column))
    if is_out_of_line and not read_address(record.cell(column)).urls:
        column = next((index for index, cell in enumerate(record.cells) if read_address(cell).is_sure), column)
    elif not record.cell(column):
        spare = (index for index, name in enumerate(layout.names) if role_of(name) is Role.ADDRESS)
        column = next((index for index in spare if read_address(record.cell(index)).is_sure), column)
    text = record.cell(column)
    cells = enumerate(zip(layout.names, record.cells, strict=False))
    columns = [(name, cell) for index, (name, cell) in cells if cell and index != column]
    found, remark = ([], "") if read_address(text).urls else addresses_among(text)
    if found and remark:
        columns.append((layout.names[column] if layout.header else REMARK, remark))
    written = "" if layout.path is None else record.cell(layout.path)
    path = _path(written)
    for row in map(row_of, found or [text]):
        if path is None and row.urls:
            yield Row(row.text, (), f'"{written}" is no path; write it like /berlin/', columns=tuple(columns))
        else:
            yield replace(row, path=path or "", columns=tuple(columns))


def _path(written: str) -> str | None:
    """As it stands in a URL; empty for the whole site."""
    text = written.removesuffix("*")
    if is_blank(text):
        return ""
    if not text.startswith("/") and "/" in text and (address := read_address(text)).is_sure:
        path = urlsplit(address.urls[0]).path
    elif re.search(r"[\\*?#\n]|[,;]\s*/|\s/", text):
        return None
    else:
        path = urlsplit(web_url(f"https://localhost/{text.lstrip('/')}")).path
    return "" if path == "/" else path
