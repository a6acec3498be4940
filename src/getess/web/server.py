"""Listen, and serve until stopped."""

import asyncio
import errno
import logging
import os
import socket
from ipaddress import ip_address

import uvicorn

from getess.errors import GetessError
from getess.web.app import make_app
from getess.web.service import Service

_GRACE_SECONDS = 2


def listen(host: str, port: int, *, is_public: bool = False) -> socket.socket:
    """Port 0 is any free one."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    except (OSError, UnicodeError):
        raise GetessError(f'"{host}" is no address of this machine. Give one like 127.0.0.1.') from None
    family, kind, protocol, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
    if not is_public and not ip_address(address[0]).is_loopback:
        raise GetessError(
            f"On {host}, other machines could read the whole store, unencrypted. To allow that, add --public."
        )
    # With its protocol named, asyncio sends each answer at once. Otherwise a client waits 40 ms for the second half.
    listener = socket.socket(family, kind, protocol)
    try:
        if os.name == "posix":  # So that a restart need not wait. Elsewhere it would let two servers share a port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise GetessError(f"Port {port} is in use. Choose another with --port, or any free one with 0.") from None
        raise GetessError(f"getess cannot listen on {host}, port {port}: {error.strerror}.") from None
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Server(uvicorn.Server):
    def __init__(self, service: Service) -> None:
        # No log of requests: their URLs name people.
        config = uvicorn.Config(
            make_app(service),
            log_config=None,
            access_log=False,
            server_header=False,
            ws="none",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._service = service

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.close()  # First, so that no request waits for a query.
        logging.getLogger("uvicorn.error").addFilter(_is_no_cancellation)
        await super().shutdown(sockets)


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """A request that Ctrl-C cuts off needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))
