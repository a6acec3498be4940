"""Real web servers on loopback, whose answers a test sets and whose requests it reads."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: Message
    at: float
    status: int | None = None


def redirect(url, status=301):
    return Reply("", status, {"Location": url})


class Server(ThreadingHTTPServer):
    """`pages` gives for each path a text, a Reply, or a function of the handler that returns one or answers itself.

    The path "*" stands for all others, which are otherwise not found.
    """

    daemon_threads = True

    def __init__(self, pages, address="127.0.0.1", tls=None):
        super().__init__((address, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.pages, self.requests = dict(pages), []
        self.site = f"{address}:{self.server_port}"
        self.url = f"http{'s' if tls else ''}://{self.site}/"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def server_bind(self):
        self.socket.bind(self.server_address)  # The inherited one would look the address up.
        self.server_address = self.socket.getsockname()
        self.server_name, self.server_port = self.server_address

    def handle_error(self, request, client_address):
        pass  # Clients hang up on purpose.

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        request = Request(self.path, self.headers, time.monotonic())
        self.server.requests.append(request)
        reply = self.server.pages.get(self.path, self.server.pages.get("*", Reply("Not found", 404)))
        reply = reply(self) if callable(reply) else reply
        if reply is None:
            self.close_connection = True
            return
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        request.status = reply.status
        self.send_response(reply.status)
        kind = "text/plain" if self.path.endswith(".txt") else "text/html; charset=utf-8"
        for name, value in ({"Content-Type": kind, "Content-Length": len(body)} | reply.headers).items():
            self.send_header(name, str(value))
        with suppress(OSError):
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass
