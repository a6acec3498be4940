"""Which IP addresses a link may lead to."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from getess.errors import GetessError

Network = IPv4Network | IPv6Network

_NUMBERS = re.compile(r"(?:0x[0-9a-f]*|[0-9]+)(?:\.(?:0x[0-9a-f]*|[0-9]+))*", re.I)
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Not every release of Python knows that these are not global.
_SPECIAL = (IPv4Network("192.0.0.0/24"), IPv6Network("3fff::/20"))


def parse_networks(texts: Iterable[str]) -> tuple[Network, ...]:
    try:
        return tuple(ip_network(text, strict=False) for text in texts)
    except ValueError as error:
        raise GetessError(f"{error}. Write a network like 192.168.0.0/16.") from None


def literal_address(host: str) -> str | None:
    """The address that a host spells out, also as `2130706433` or `0x7f.1`; None for a name.

    Raises ValueError for numbers that are no address.
    """
    if ":" in host:
        return str(IPv6Address(host))
    if not _NUMBERS.fullmatch(host):
        return None
    try:
        return socket.inet_ntoa(socket.inet_aton(host))
    except OSError:
        raise ValueError(f"{host} is no IP address") from None


def may_connect(text: str, allowed: Iterable[Network] = ()) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in allowed) or _is_public(address)


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # A gateway passes these on to the IPv4 address inside.
        if inner := IPv4Address(address.packed[-4:]) if address in _NAT64 else address.sixtofour:
            return _is_public(inner)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)
