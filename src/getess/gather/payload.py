"""Undo the transfer and content codings of an HTTP body.

warcio can do this too, but it inflates a chunk of any size at once and says nothing when a body is cut off.
"""

import re
import zlib

import brotli

from getess.errors import PageError
from getess.gather.kinds import GZIP_MAGIC, HEAD_BYTES, looks_like_html
from getess.gather.page import MAX_PAGE_BYTES, OVERSIZED

_MAX_GZIP_MEMBERS = 100
"""Each costs a copy of the rest of the body."""
_CHUNK = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\n]*)?\r?\n")


def decode_body(body: bytes, *, transfer_encoding: str, content_encoding: str, content_length: str) -> bytes:
    """Some archivers store the decoded body under the original headers, so the bytes have the last word."""
    if "chunked" in transfer_encoding.lower():
        body = _join_chunks(body) if _CHUNK.match(body) else body
    elif re.fullmatch(r"[0-9]{1,18}", content_length) and len(body) < int(content_length):
        raise PageError(f"truncated: {len(body):,} of {int(content_length):,} bytes")
    for coding in reversed(re.findall(r"[\w-]+", content_encoding.lower())):
        try:
            body = _decompress(body, coding)
        except PageError:
            if body.startswith(GZIP_MAGIC) or not looks_like_html(body[:HEAD_BYTES]):
                raise
    return body


def _join_chunks(body: bytes) -> bytes:
    chunks: list[bytes] = []
    position = 0
    while header := _CHUNK.match(body, position):
        size = int(header[1], 16)
        if not size:
            return b"".join(chunks)
        position = min(header.end() + size, len(body))
        chunks.append(body[header.end() : position])
    raise PageError("truncated: the last chunk is missing")


def _decompress(body: bytes, coding: str) -> bytes:
    try:
        if coding in ("gzip", "x-gzip", "deflate"):
            plain, complete = _inflate(body)
        elif coding == "br":
            decoder = brotli.Decompressor()
            plain, complete = decoder.process(body, output_buffer_limit=MAX_PAGE_BYTES + 1), decoder.is_finished()
        elif coding in ("zstd", "compress"):
            raise PageError(f"compressed with {coding}, which getess cannot read")
        else:
            return body  # "identity", or a mistake such as "utf-8".
    except (zlib.error, brotli.error):
        raise PageError(f"its {coding} compression is damaged") from None
    if len(plain) > MAX_PAGE_BYTES:
        raise PageError(OVERSIZED)
    if not complete:
        raise PageError("truncated: the compressed body is cut off")
    return plain


def _inflate(body: bytes) -> tuple[bytes, bool]:
    """At most one byte more than a page may have, and whether the data came to their end."""
    # Servers send "deflate" both with zlib's header and without.
    has_header = body.startswith(GZIP_MAGIC) or (body[:1] < b"\x80" and int.from_bytes(body[:2]) % 31 == 0)
    plain = bytearray()
    for _ in range(_MAX_GZIP_MEMBERS):
        inflater = zlib.decompressobj(wbits=47 if has_header else -15)
        plain += inflater.decompress(body, MAX_PAGE_BYTES + 1 - len(plain))
        body = inflater.unused_data
        if len(plain) > MAX_PAGE_BYTES or not body.startswith(GZIP_MAGIC):
            return bytes(plain), inflater.eof
    raise PageError(f"its gzip compression has more than {_MAX_GZIP_MEMBERS} parts")
