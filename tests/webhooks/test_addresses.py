"""Judging addresses, as text. Nothing here opens a socket."""

import pytest

from scorpion.webhooks.addresses import is_public

NOT_PUBLIC_V4 = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.255.255.254 169.254.0.1 172.16.0.0
    172.31.255.255 192.0.0.100 192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 198.51.100.1 203.0.113.1
    224.0.0.1 239.255.255.255 240.0.0.1 255.255.255.255
"""
NOT_PUBLIC_V6 = """
    :: ::1 ::127.0.0.1 ::11.0.0.1 ::ffff:0:a00:1 64:ff9b:1::b00:1 100::1 2001::1 2001:2::1 2001:db8::1
    2002:7f00:1:: 3fff::1 5f00::1 fc00::1 fd12::1 fe80::1 fe80::1%1 fec0::1 ff02::1 ff0e::1
"""
PUBLIC_V4 = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255"
FORMS = ["{}", "::ffff:{}", "64:ff9b::{}"]


@pytest.mark.parametrize("form", FORMS)
def test_an_ipv4_address_is_judged_alike_when_plain_mapped_or_translated(form):
    assert [address for address in NOT_PUBLIC_V4.split() if is_public(form.format(address))] == []
    assert [address for address in PUBLIC_V4.split() if not is_public(form.format(address))] == []


def test_only_global_unicast_ipv6_is_public():
    assert list(filter(is_public, NOT_PUBLIC_V6.split())) == []
    assert all(map(is_public, ["2001:200::", "2003::", "2a00::1"]))
