import gzip
import io
import sys
import zlib

import brotli
import pytest

from getess.errors import PageError
from getess.gather.page import MAX_PAGE_BYTES
from getess.gather.sources import index_sources

PAGE = b"<html><body>Willkommen im Haus am See</body></html>"
HTML = "Content-Type: text/html\r\n"


def record(url="https://a.example/", body=PAGE, *, day=1, status="200 OK", http=HTML, warc="", kind="response"):
    block = f"HTTP/1.1 {status}\r\n{http}\r\n".encode() + body
    headers = f"WARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2024-01-{day:02}T12:00:00Z\r\n{warc}"
    return f"WARC/1.0\r\n{headers}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


def chunked(body):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:10], body[10:], b""))


PACKINGS = {
    "plain": b"".join,
    "gzip by record": lambda records: b"".join(map(gzip.compress, records)),
    "gzip as a whole": lambda records: gzip.compress(b"".join(records)),
}


@pytest.fixture
def index(tmp_path):
    def index(archive):
        (tmp_path / "crawl.warc").write_bytes(archive)
        return index_sources([tmp_path / "crawl.warc"], tmp_path)

    return index


def bodies(index):
    return {site: {page.url: page.load().body for page in pages} for site, pages in index.sites.items()}


@pytest.mark.parametrize("pack", PACKINGS.values(), ids=PACKINGS)
def test_pages_are_grouped_by_site_and_the_newest_capture_wins(index, pack):
    records = [
        record("https://www.a.example/", b"<p>new", day=3),
        record("<https://b.example/a b>"),
        record("http://a.example/", b"<p>old", day=2),
    ]
    found = index(pack(records))
    assert bodies(found) == {
        "a.example": {"https://www.a.example/": b"<p>new"},
        "b.example": {"https://b.example/a%20b": PAGE},
    }
    assert found.problems == ()


def test_only_successful_html_responses_are_pages(index):
    records = [
        record("https://a.example/gone", status="404 Not Found"),
        record("https://a.example/moved", status="301 Moved"),
        record("https://a.example/logo", http="Content-Type: image/png\r\n"),
        record("https://a.example/asked", kind="request"),
        record("https://a.example/untyped-image", b"\x89PNG", http=""),
        record("https://a.example/untyped-page", http=""),
    ]
    assert bodies(index(b"".join(records))) == {"a.example": {"https://a.example/untyped-page": PAGE}}


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ("Transfer-Encoding: chunked", chunked(PAGE)),
        ("Content-Encoding: gzip", gzip.compress(PAGE)),
        ("Content-Encoding: deflate", zlib.compress(PAGE)),
        ("Content-Encoding: deflate", zlib.compress(PAGE, wbits=-15)),
        ("Content-Encoding: br", brotli.compress(PAGE)),
        ("Transfer-Encoding: Chunked\r\nContent-Encoding: gzip", chunked(gzip.compress(PAGE))),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", PAGE),
    ],
    ids=range(7),
)
def test_chunked_and_compressed_bodies_are_decoded(index, headers, body):
    assert bodies(index(record(body=body, http=f"{HTML}{headers}\r\n"))) == {"a.example": {"https://a.example/": PAGE}}


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (record(warc="WARC-Truncated: length\r\n"), "truncated by the crawler"),
        (record(http=f"{HTML}Content-Length: 999\r\n"), "truncated: 51 of 999 bytes"),
        (record(body=chunked(PAGE)[:-12], http=f"{HTML}Transfer-Encoding: chunked\r\n"), "truncated"),
        (record(body=gzip.compress(PAGE)[:-12], http=f"{HTML}Content-Encoding: gzip\r\n"), "truncated"),
        (record()[:-20], "truncated: the archive ends inside it"),
        (record(body=gzip.compress(b" " * 2 * MAX_PAGE_BYTES), http=f"{HTML}Content-Encoding: gzip\r\n"), "oversized"),
        (
            record(body=brotli.compress(b" " * 2 * MAX_PAGE_BYTES, quality=1), http=f"{HTML}Content-Encoding: br\r\n"),
            "oversized",
        ),
    ],
    ids=range(7),
)
def test_an_incomplete_or_oversized_body_is_refused(index, archive, cause):
    with pytest.raises(PageError, match=cause):
        bodies(index(archive))


@pytest.mark.parametrize("pack", PACKINGS.values(), ids=PACKINGS)
def test_wherever_an_archive_is_cut_the_earlier_pages_are_read_and_the_cut_is_reported(index, pack, capsys):
    first = record()
    archive = pack([first, record("https://b.example/", bytes(range(33, 127)) * 3)])
    for end in range(len(pack([first])) + 12, len(archive) - 16):
        found = index(archive[:end])
        assert found.sites["a.example"][0].load().body == PAGE
        assert any("cut off" in problem.cause for problem in found.problems), end
    assert capsys.readouterr().err == ""


def test_a_record_with_a_broken_url_costs_only_itself(index):
    found = index(record("https://a<b/") + record())
    assert (list(found.sites), list(map(str, found.problems))) == (["a.example"], ["https://a<b/: not a valid URL"])


def test_a_file_that_is_no_archive_is_said_to_be_none(index):
    assert [problem.cause for problem in index(PAGE).problems] == ["not a WARC archive, or damaged at its start"]


def test_an_archive_can_be_piped_in(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(record()))))
    assert bodies(index_sources(["-"], tmp_path)) == {"a.example": {"https://a.example/": PAGE}}
