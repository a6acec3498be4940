"""WARC archives: one pass notes where the pages are, and each is loaded when its site's turn comes."""

import gzip
import io
import re
import sys
import tempfile
import zlib
from contextlib import redirect_stderr
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from getess.errors import PageError
from getess.gather.capture import Capture, Problem
from getess.gather.kinds import HEAD_BYTES, is_content
from getess.gather.page import MAX_PAGE_BYTES, OVERSIZED
from getess.gather.payload import decode_body
from getess.gather.urls import site_of, web_url

_HTML_TYPES = ("text/html", "application/xhtml+xml")
# What documents are served as. Their first bytes have the last word.
_DOCUMENT_TYPE = re.compile(r"pdf|xml|octet-stream|download", re.I)
_SUCCESS = ("200", "203", "206")
# warcio fails with an AttributeError for a record without a URL, and with an OverflowError for an absurd length.
_DAMAGE = (ArchiveLoadFailed, AttributeError, OverflowError, EOFError, zlib.error)


@dataclass(frozen=True, slots=True)
class RecordCapture(Capture):
    offset: int

    def _read(self) -> tuple[bytes, str | None]:
        with self.path.open("rb") as file, _quietly():
            file.seek(self.offset)
            try:
                record = next(WARCIterator(file))
                return _body(record), _content_type(record) or None
            except (*_DAMAGE, StopIteration):
                raise PageError("its record in the archive is damaged") from None


def index_archive(path: Path, label: str, scratch: Path) -> list[Capture | Problem]:
    """The successful responses that are pages, up to where the archive is cut off or damaged."""
    found: list[Capture | Problem] = []
    end, whole, path = 0, True, path.absolute()
    with path.open("rb") as file, _quietly():
        records = WARCIterator(file)
        try:
            for record in records:
                is_page = _is_page(record)
                offset = records.get_record_offset()  # This reads the record to its end.
                end = offset + records.get_record_length()
                inflater = records.reader.decompressor
                whole = _is_whole(record) and (not inflater or inflater.eof)
                if is_page:
                    found.append(_capture(record, path, offset))
                if not _is_whole(record):
                    break
        except _DAMAGE as error:
            if "non-chunked gzip" in str(error):
                return _index_unpacked(path, label, scratch)
            whole = False
        file.seek(max(end, 0))
        if not whole or file.read(HEAD_BYTES).strip():
            found.append(Problem(label, _damage(end)))
    return found


def _index_unpacked(path: Path, label: str, scratch: Path) -> list[Capture | Problem]:
    """`gzip crawl.warc` makes one stream, in which no record can be reached without all that come before it."""
    cut: list[Capture | Problem] = []
    with gzip.open(path) as packed, tempfile.NamedTemporaryFile(dir=scratch, delete=False) as plain:
        try:
            while block := packed.read1():
                plain.write(block)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            cut = [Problem(label, _damage(plain.tell()))]
    return list(dict.fromkeys(index_archive(Path(plain.name), label, scratch) + cut))


def _damage(end: int) -> str:
    if not end:
        return "not a WARC archive, or damaged at its start"
    return "the archive is cut off or damaged; the records before that point are read"


def _is_page(record: Any) -> bool:
    if record.rec_type == "response":
        if not record.http_headers or record.http_headers.get_statuscode() not in _SUCCESS:
            return False
    elif record.rec_type != "resource" or not _target(record).startswith(("http:", "https:")):
        return False
    content_type = _content_type(record).lower()
    if content_type.startswith(_HTML_TYPES):
        return True
    if content_type and not _DOCUMENT_TYPE.search(content_type):
        return False
    try:
        return is_content(_body(record)[:HEAD_BYTES], content_type, _target(record))
    except PageError:
        return "/pdf" in content_type  # Loading it will name the cause.


def _capture(record: Any, path: Path, offset: int) -> Capture | Problem:
    try:
        url = web_url(_target(record))
    except ValueError:
        return Problem(_target(record), "not a valid URL")
    try:
        time = datetime.fromisoformat(record.rec_headers.get_header("WARC-Date", ""))
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return Problem(url, "its record has no valid WARC-Date")
    modified = (record.http_headers or record.rec_headers).get_header("Last-Modified")
    return RecordCapture(sys.intern(site_of(url)), url, time, url, path, offset, last_modified=modified)


def _body(record: Any) -> bytes:
    body: bytes = record.raw_stream.read(MAX_PAGE_BYTES + 1)
    if len(body) > MAX_PAGE_BYTES:
        raise PageError(OVERSIZED)
    if not _is_whole(record):
        raise PageError("truncated: the archive ends inside it")
    if reason := record.rec_headers.get_header("WARC-Truncated"):
        raise PageError(f"truncated by the crawler ({reason})")
    if not (http := record.http_headers):
        return body
    if http.get_statuscode() == "206":
        raise PageError("truncated: the server sent a part only")
    return decode_body(
        body,
        transfer_encoding=http.get_header("Transfer-Encoding", ""),
        content_encoding=http.get_header("Content-Encoding", ""),
        content_length=http.get_header("Content-Length", ""),
    )


def _is_whole(record: Any) -> bool:
    """For a record that has been read to its end: the archive had all the bytes that it announced."""
    return bool(record.rec_headers.get_header("Content-Length")) and not record.raw_stream.limit


def _target(record: Any) -> str:
    return str(record.rec_headers.get_header("WARC-Target-URI", ""))


def _content_type(record: Any) -> str:
    return str((record.http_headers or record.rec_headers).get_header("Content-Type", ""))


def _quietly() -> redirect_stderr[io.StringIO]:
    """warcio prints its complaints, with the archive's raw bytes in them. They are reported as problems instead."""
    return redirect_stderr(io.StringIO())
