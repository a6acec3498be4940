"""Pure functions on strings: nothing here opens a connection."""

import pytest

from getess.errors import GetessError
from getess.gather.web.addresses import literal_address, may_connect, parse_networks

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.9 169.254.1.1 172.16.0.1 172.31.255.255 192.0.0.192
    192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fe80::1%eth0 fec0::1 fc00::1 fd12::1 ff02::1 ff0e::1 2001:db8::1 3fff::1 2001::1
    ::ffff:127.0.0.1 ::ffff:a00:1 ::ffff:0:a00:1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b::0.0.0.0 64:ff9b:1::1 2002:a00:1::
"""


def test_addresses_that_are_not_global_are_refused():
    assert [address for address in NOT_PUBLIC.split() if may_connect(address)] == []


@pytest.mark.parametrize("address", ["11.0.0.1", "172.32.0.1", "2a00::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"])
def test_global_addresses_are_allowed(address):
    assert may_connect(address)


def test_an_allowed_network_opens_only_itself():
    allowed = parse_networks(["10.1.2.3/16", "fd00::/8", "192.168.0.7"])
    assert all(may_connect(address, allowed) for address in ("10.1.0.1", "::ffff:10.1.0.1", "fd00::1", "192.168.0.7"))
    assert not any(may_connect(address, allowed) for address in ("10.2.0.1", "fc00::1", "192.168.0.8", "127.0.0.1"))


def test_a_bad_network_names_the_remedy():
    with pytest.raises(GetessError, match=r"'lan'.*Write a network like"):
        parse_networks(["lan"])


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "2130706433", "0x7f000001", "0177.0.0.01", "0X7F.0.1"])
def test_every_spelling_of_an_address_is_read(host):
    assert literal_address(host) == "127.0.0.1"


@pytest.mark.parametrize("host", ["a.example", "1.example", "cafe", "127.0.0.1.example", "0x.example"])
def test_a_name_is_no_address(host):
    assert literal_address(host) is None


@pytest.mark.parametrize("host", ["1.2.3.4.5", "256.0.0.1", "09.0.0.1", ":::"])
def test_numbers_that_are_no_address_are_an_error(host):
    with pytest.raises(ValueError):
        literal_address(host)
