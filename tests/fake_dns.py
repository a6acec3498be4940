"""A resolver that leads invented names to a test's own servers, and knows no others."""

import socket
import weakref

from aiohttp.abc import AbstractResolver


class FakeResolver(AbstractResolver):
    """`names` gives for each name a Server of tests/web.py, or a list of them. It may be changed at any time.

    A plain server stands at port 80 of its name, one with TLS at 443, and each at its real port too. Other ports refuse
    the connection. `asked` lists the names that were looked up.
    """

    def __init__(self, names=()):
        self.names, self.asked = dict(names), []
        # Bound but not listening: it refuses connections, and no other program can take its port.
        self._closed_port = socket.socket()
        self._closed_port.bind(("127.0.0.1", 0))
        weakref.finalize(self, self._closed_port.close)

    def install(self, monkeypatch):
        """Makes it the resolver of every Fetcher in this process that is given none."""
        monkeypatch.setattr("getess.gather.web.fetcher.default_resolver", lambda: self)
        return self

    async def resolve(self, host, port=0, family=socket.AF_UNSPEC):
        self.asked.append(host)
        if host not in self.names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        servers = self.names[host] if isinstance(self.names[host], list) else [self.names[host]]
        found = [
            server.server_address
            for server in servers
            if port in (server.server_port, 443 if server.url.startswith("https:") else 80)
        ]
        return [
            {"hostname": host, "host": address, "port": real_port, "family": socket.AF_INET, "proto": 0, "flags": 0}
            for address, real_port in found or [self._closed_port.getsockname()]
        ]

    async def close(self):
        pass
