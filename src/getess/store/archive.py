"""A site's pages as gzipped WARC, so that it can be merged anew without fetching anything."""

import gzip
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import BinaryIO
from uuid import NAMESPACE_URL, uuid5

from getess.gather.page import Page
from getess.store.nodes import clean, iri

# warcio's writer always compresses at level 9, which takes about as long as reading the page.
_COMPRESSION = 1


def write_archive(pages: Iterable[Page], out: BinaryIO) -> None:
    for page in pages:
        url = iri(page.url).value
        date = page.fetched_at.astimezone(UTC).isoformat().replace("+00:00", "Z")
        headers = {
            "WARC-Type": "resource",
            "WARC-Record-ID": f"<{uuid5(NAMESPACE_URL, f'{url} {date}').urn}>",
            "WARC-Target-URI": url,
            "WARC-Date": date,
            "Content-Type": " ".join(clean(page.content_type or "").split()),
            "Last-Modified": " ".join(clean(page.last_modified or "").split()),
            "Content-Length": str(len(page.body)),
        }
        head = "WARC/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
        out.write(gzip.compress(b"%s\r\n%s\r\n\r\n" % (head.encode(), page.body), _COMPRESSION, mtime=0))


def read_archive(stream: BinaryIO, site: str) -> list[Page]:
    from warcio.archiveiterator import ArchiveIterator  # type: ignore[import-untyped,unused-ignore]

    return [
        Page(
            site=site,
            url=record.rec_headers.get_header("WARC-Target-URI"),
            body=record.raw_stream.read(),
            fetched_at=datetime.fromisoformat(record.rec_headers.get_header("WARC-Date")),
            content_type=record.rec_headers.get_header("Content-Type"),
            last_modified=record.rec_headers.get_header("Last-Modified"),
        )
        for record in ArchiveIterator(stream)
    ]
