"""A real Oxigraph server on loopback, and a proxy in front of it that misbehaves as a test wishes."""

import json
import socket
import subprocess
import sys
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import parse_qs

from tests.web import Reply, Server


class Oxigraph:
    def __init__(self, *options, command="serve"):
        for _ in range(5):  # Another process may take the port first.
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", 0))
                self.site = f"127.0.0.1:{probe.getsockname()[1]}"
            arguments = [Path(sys.executable).with_name("oxigraph"), command, "--bind", self.site, *options]
            self._process = subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True)
            if "Listening" in (said := self._process.stderr.readline()):
                self.url = f"http://{self.site}/query"
                return
            self.stop()
        raise RuntimeError(said)

    def post(self, path, body, headers):
        connection = HTTPConnection(self.site, timeout=60)
        try:
            connection.request("POST", path, body, headers)
            answer = connection.getresponse()
            return Reply(answer.read(), answer.status, {"Content-Type": answer.headers.get("Content-Type", "")})
        finally:
            connection.close()

    def update(self, text):
        reply = self.post("/update", text.encode(), {"Content-Type": "application/sparql-update"})
        assert reply.status == 204, reply.body

    def quads(self):
        """All that it has; the default graph is called ""."""
        query = "SELECT * { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"
        rows = json.loads(self.post("/query", query, {"Content-Type": "application/sparql-query"}).body)
        return {tuple(row.get(name, {}).get("value", "") for name in "spog") for row in rows["results"]["bindings"]}

    def stop(self):
        with self._process:
            self._process.kill()


@dataclass
class Call:
    path: str
    headers: Message
    body: bytes
    handler: object

    @property
    def is_update(self):
        return self.headers["Content-Type"] == "application/sparql-update"

    @property
    def form(self):
        return parse_qs(self.body.decode())

    @property
    def text(self):
        return self.body.decode() if self.is_update else self.form["query"][0]

    def write(self, head, body):
        """Answers with these very bytes, and hangs up."""
        self.handler.wfile.write(f"HTTP/1.1 200 OK\r\n{head}\r\n\r\n".encode() + body)


class Proxy(Server):
    """`meddle` is given each call. It returns a Reply, which `forward` gets from the service, or None to hang up."""

    def __init__(self, service):
        super().__init__({"*": self._answer})
        self.RequestHandlerClass = type(
            "Handler", (self.RequestHandlerClass,), {"do_POST": self.RequestHandlerClass.do_GET}
        )
        self.service, self.calls, self.meddle = service, [], self.forward
        self.url += "query"

    def forward(self, call, path=None):
        return self.service.post(path or call.path, call.body, {k: call.headers[k] for k in ("Content-Type", "Accept")})

    def _answer(self, handler):
        body = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        self.calls.append(call := Call(handler.path, handler.headers, body, handler))
        return self.meddle(call)
