import random
from datetime import UTC, datetime

import pytest

from getess.errors import PageError
from getess.gather.page import MAX_PAGE_BYTES, Page
from getess.structure.parse import MAX_TAGS, parse_html


def text_of(body: bytes, content_type: str | None = None) -> str:
    page = Page("a.example", "https://a.example/", body, datetime(2024, 1, 1, tzinfo=UTC), content_type)
    return parse_html(page).body.text()


@pytest.mark.parametrize(
    ("body", "content_type"),
    [
        ("<p>Schöne Grüße für 5 €".encode(), None),
        ("<p>Schöne Grüße für 5 €".encode("utf-8-sig"), "text/html; charset=iso-8859-1"),
        ("<p>Schöne Grüße für 5 €".encode("utf-16"), None),
        ("<p>Schöne Grüße für 5 €".encode("cp1252"), None),
        ("<p>Schöne Grüße für 5 €".encode("iso-8859-15"), "text/html; charset=iso-8859-15"),
        ("<meta charset=iso-8859-1><p>Schöne Grüße für 5 €".encode("cp1252"), None),
    ],
)
def test_bytes_are_decoded_as_a_browser_does(body, content_type):
    assert text_of(body, content_type) == "Schöne Grüße für 5 €"


@pytest.mark.parametrize(
    "body",
    [
        b"<html><body><p>Willkommen</p>",
        b"<p>Willkommen, 3 < 4",
        b"Willkommen",
        b"<pre>Willkommen<br></pre>",
        b"<p>Willkommen\x00\x01\x02\x0b</p>",
        b"<html><body>Willkommen</body></html><scr",
    ],
)
def test_untidy_pages_and_fragments_are_read(body):
    assert "Willkommen" in text_of(body)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (random.Random(1).randbytes(3000), "binary"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "binary"),
        (b"%PDF-1.4\n1 0 obj << /Type /Catalog >>", "truncated or damaged PDF"),
        (b'<html><body><p>Willkommen <a href="zimm', "truncated"),
        (b"x" * (MAX_PAGE_BYTES + 1), "oversized"),
        (b"<br>" * (MAX_TAGS + 1), "oversized"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_page_is_refused_with_its_cause(body, cause):
    with pytest.raises(PageError, match=cause):
        text_of(body)


@pytest.mark.parametrize(
    "body",
    [
        b"<div>" * 400_000,
        b"<p>" + b"".join(b"<font size=%d>" % size for size in range(400)) + b"<p>x" * 8000,
        b'<p><a href="' + b"x" * 500_000 + b'">' + b"<p>x" * 8000,
    ],
    ids=["depth", "unclosed fonts", "one long unclosed link"],
)
def test_a_page_that_would_exhaust_the_parser_is_refused(body):
    with pytest.raises(PageError, match="nested too deeply, or too many unclosed tags"):
        text_of(body)


def test_a_very_long_flat_page_is_read():
    assert text_of(b"<p><b>x</b></p>" * 20_000) == "x" * 20_000
