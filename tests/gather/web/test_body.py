import gzip
import socket
import struct
import threading
import time
import tracemalloc
import zlib

import brotli
import pytest

from getess.gather.page import MAX_PAGE_BYTES, OVERSIZED
from getess.gather.web.answer import Failure
from tests.gather.web.fetching import fetch, raw
from tests.web import Reply

PAGE = b"<html><body><p>" + b"Some words. " * 50 + b"</p></body></html>"
OK = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
CHUNKED = OK + b"Transfer-Encoding: chunked\r\n\r\n"


def coded(body, coding):
    return Reply(body, headers={"Content-Encoding": coding})


@pytest.mark.parametrize(
    "reply",
    [
        coded(gzip.compress(PAGE), "gzip"),
        coded(gzip.compress(PAGE[:20]) + gzip.compress(PAGE[20:]) + b"\n", "gzip"),
        coded(zlib.compress(PAGE), "deflate"),
        coded(zlib.compress(PAGE, wbits=-15), "deflate"),
        coded(brotli.compress(PAGE), "br"),
        coded(brotli.compress(gzip.compress(PAGE)), "gzip, br"),
        coded(PAGE, "utf-8"),
        raw(CHUNKED + b"%x\r\n%s\r\n0\r\n\r\n" % (len(PAGE), PAGE)),
        raw(b"HTTP/1.0 200 OK\n\n" + PAGE),
        Reply(PAGE, headers={"Content-Security-Policy": "a" * 30_000}),
    ],
    ids=["gzip", "members", "zlib", "deflate", "br", "twice", "mistaken", "chunked", "open-ended", "long header"],
)
def test_a_body_is_decoded(serve, reply):
    assert fetch(serve({"/": reply}).url).body == PAGE


@pytest.mark.parametrize("coding", ["gzip", "deflate", "br"])
def test_a_bomb_is_not_unpacked_past_the_limit(serve, coding):
    block = bytes(MAX_PAGE_BYTES)
    if coding == "br":
        packer = brotli.Compressor(quality=1)
        bomb = b"".join(packer.process(block) for _ in range(6)) + packer.finish()
    else:
        packer = zlib.compressobj(1, wbits=31 if coding == "gzip" else 15)
        bomb = b"".join(packer.compress(block) for _ in range(6)) + packer.flush()
    server = serve({"/": coded(bomb, coding)})
    tracemalloc.start()
    try:
        answer, peak = fetch(server.url), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (answer.failure, answer.detail, answer.body) == (Failure.NOTHING, OVERSIZED, b"")
    assert peak < 5 * MAX_PAGE_BYTES


def test_the_parts_of_a_gzip_body_share_the_limit_and_are_limited(serve):
    large, many = gzip.compress(bytes(MAX_PAGE_BYTES // 2), 1) * 3, gzip.compress(b"") * 10_000
    server = serve({"/large": coded(large, "gzip"), "/many": coded(many, "gzip")})
    assert fetch(f"{server.url}large").detail == OVERSIZED
    assert "more than 100 parts" in fetch(f"{server.url}many").detail


def test_an_endless_body_is_given_up(serve):
    def endless(handler):
        handler.wfile.write(OK + b"\r\n")
        while True:
            handler.wfile.write(b"#" * 65535 + b"\n")

    answer = fetch(serve({"*": endless}).url)
    assert (answer.failure, answer.detail) == (Failure.NOTHING, OVERSIZED)


@pytest.mark.parametrize(
    ("header", "detail"),
    [(b"Content-Type: video/mp4", "no document: video/mp4"), (b"Content-Length: 99999999999", OVERSIZED)],
)
def test_the_headers_are_enough_to_give_up(serve, header, detail):
    over = threading.Event()

    def withhold_the_body(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\n" + header + b"\r\n\r\n")
        over.wait(60)

    answer = fetch(serve({"/": withhold_the_body}).url)
    over.set()
    assert (answer.failure, answer.detail) == (Failure.NOTHING, detail)


@pytest.mark.parametrize(
    "kind",
    ["TEXT/HTML;charset=x", "application/xhtml+xml", "text/xml", "application/rss+xml", "application/pdf", "text/plain",
     "application/x-gzip", "application/octet-stream", ""],
)  # fmt: skip
def test_documents_are_downloaded(serve, kind):
    assert fetch(serve({"/": Reply("body", headers={"Content-Type": kind})}).url).body == b"body"


@pytest.mark.parametrize("kind", ["text/css", "application/json", "image/svg+xml"])
def test_other_types_are_downloaded_only_as_assets(serve, kind):
    server = serve({"/": Reply("body", headers={"Content-Type": kind})})
    assert (fetch(server.url).failure, fetch(server.url, asset=True).body) == (Failure.NOTHING, b"body")


def reset(handler):
    handler.wfile.write(OK + b"\r\n<html><body><p>")
    time.sleep(0.05)
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    socket.close(handler.connection.detach())


@pytest.mark.parametrize(
    "reply",
    [
        raw(OK + b"Content-Length: 9999\r\n\r\n" + PAGE),
        raw(CHUNKED + b"5\r\n<p>ab\r\n"),
        coded(gzip.compress(PAGE)[:-12], "gzip"),
        coded(brotli.compress(PAGE)[:-3], "br"),
        raw(OK + b"\r\n" + PAGE[:100]),
        reset,
    ],
    ids=["length", "chunks", "gzip", "br", "open-ended", "reset"],
)
def test_a_truncated_body_is_no_page(serve, reply):
    answer = fetch(serve({"/": reply}).url, retries=0)
    assert (answer.failure, answer.body) == (Failure.TIMEOUT, b"")
    assert answer.detail.startswith("truncated")


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\0\xff\r\n\r\n",
        b"HTTP/1.1 200 OK\r\nContent-",
        b"HTTP/1.1 abc\r\n\r\n",
        OK + b"Content-Length: -1\r\n\r\n",
        OK + b"A: " + b"a" * 100_000 + b"\r\n\r\n",
        OK + b"A: b\r\n" * 40_000 + b"\r\n",
        CHUNKED + b"zz\r\n",
        OK + b"Content-Encoding: zstd\r\n\r\n\x28\xb5\x2f\xfd",
    ],
    ids=range(9),
)
def test_what_is_not_http_is_a_failure(serve, data):
    answer = fetch(serve({"/": raw(data)}).url)
    assert (answer.failure, answer.body) == (Failure.TIMEOUT, b"")


@pytest.mark.parametrize("start", [OK + b"A: ", OK + b"\r\n"], ids=["headers", "body"])
def test_a_slow_drip_runs_out_of_time_and_is_tried_only_once_more(serve, start):
    def drip(handler):
        handler.wfile.write(start)
        while True:
            handler.wfile.write(b"a")
            time.sleep(0.02)

    server = serve({"/": drip})
    answer = fetch(server.url, timeout=0.4, retries=5)
    assert (answer.failure, answer.detail) == (Failure.TIMEOUT, "no complete answer from 127.0.0.1 in 0.4 s")
    assert server.paths.count("/") <= 2
