"""Read the body of an answer: whole and within its limit, or not at all."""

from enum import Enum, auto

import aiohttp
from aiohttp.client_proto import ResponseHandler
from aiohttp.connector import Connection

from getess.errors import PageError
from getess.gather.kinds import may_be_cut_off
from getess.gather.page import MAX_PAGE_BYTES, OVERSIZED
from getess.gather.payload import decode_body
from getess.gather.web.answer import Failure, FetchError
from getess.gather.web.causes import truncated
from getess.gather.web.headers import is_document, printable

MAX_ROBOTS_BYTES = 500 * 1024
PAGE_STATUSES = (200, 203)


class Want(Enum):
    DOCUMENT = auto()
    ASSET = auto()
    ROBOTS = auto()


class Response(aiohttp.ClientResponse):
    """aiohttp takes any end of the connection, a reset too, for the end of a body that states no length."""

    handler: ResponseHandler | None = None

    async def start(self, connection: Connection) -> aiohttp.ClientResponse:
        self.handler = connection.protocol
        return await super().start(connection)


async def read_body(response: aiohttp.ClientResponse, want: Want) -> bytes:
    """Decompressed, and empty unless the status is a success. Of robots.txt it may be only the start."""
    if response.status not in PAGE_STATUSES:
        return b""
    kind = response.headers.get("Content-Type", "")
    if want is Want.DOCUMENT and not is_document(kind):
        raise FetchError(Failure.NOTHING, f"no document: {printable(kind)[:80]}")
    coding = ",".join(response.headers.getall("Content-Encoding", ()))
    if want is Want.ROBOTS and not coding:
        return await _read(response, MAX_ROBOTS_BYTES)
    if (response.content_length or 0) > MAX_PAGE_BYTES:
        raise FetchError(Failure.NOTHING, OVERSIZED)
    body = await _read(response, MAX_PAGE_BYTES)
    if len(body) > MAX_PAGE_BYTES:
        raise FetchError(Failure.NOTHING, OVERSIZED)
    if want is Want.DOCUMENT and not coding and _is_open_ended(response) and may_be_cut_off(body):
        raise truncated()
    try:
        return body and decode_body(body, transfer_encoding="", content_encoding=coding, content_length="")
    except PageError as error:
        raise FetchError(Failure.NOTHING if str(error) == OVERSIZED else Failure.TIMEOUT, str(error)) from None


async def _read(response: aiohttp.ClientResponse, limit: int) -> bytes:
    """The whole body, or a little more than the limit."""
    body = bytearray()
    while len(body) <= limit and (chunk := await response.content.readany()):
        body += chunk
    handler = response.handler if isinstance(response, Response) else None
    if handler is not None and _is_open_ended(response) and isinstance(handler.exception(), OSError):
        raise truncated()
    return bytes(body)


def _is_open_ended(response: aiohttp.ClientResponse) -> bool:
    return "Content-Length" not in response.headers and "Transfer-Encoding" not in response.headers
