"""Keep links away from private addresses."""

import asyncio
import socket

from aiohttp.abc import AbstractResolver, ResolveResult

from getess.gather.web.addresses import Network, literal_address, may_connect
from getess.gather.web.answer import Failure, FetchError

_PROXIED_LOOKUP_SECONDS = 5.0


class Guard(AbstractResolver):
    """The resolver of the connector itself, so that a name cannot change its address between check and connection."""

    def __init__(self, resolver: AbstractResolver, allowed: tuple[Network, ...]) -> None:
        self._resolver, self._allowed = resolver, allowed

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        found = await self._resolver.resolve(host, port, family)
        permitted = [result for result in found if may_connect(result["host"], self._allowed)]
        if found and not permitted:
            raise _refusal(host, found[0]["host"])
        return permitted

    async def check(self, host: str, port: int, *, proxied: bool) -> None:
        """For what never reaches `resolve`: an address in the URL, and a name that a proxy will look up."""
        if literal := literal_address(host):
            addresses = [literal]
        elif proxied:
            try:
                async with asyncio.timeout(_PROXIED_LOOKUP_SECONDS):
                    found = await self._resolver.resolve(host, port, socket.AF_UNSPEC)
            except OSError:
                return  # In many networks only the proxy can look up outside names.
            addresses = [result["host"] for result in found]
        else:
            return
        for address in addresses:
            if not may_connect(address, self._allowed):
                raise _refusal(host, address)

    async def close(self) -> None:
        """The inner resolver is closed by whoever made it."""


def _refusal(host: str, address: str) -> FetchError:
    what = f"{host} is a private address" if host == address else f"{host} has the private address {address}"
    return FetchError(Failure.BLOCKED, f"{what}; name that site or use --allow-network")
