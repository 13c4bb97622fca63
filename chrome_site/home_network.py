"""This machine's own addresses, read from its interfaces. Nothing is contacted."""

from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

_MADE_BY_SOFTWARE = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "virtual",
    "tun",
    "bridge",
)


def _unlikeliness(adapter: str, address: IPv4Address | IPv6Address) -> tuple[bool, ...]:
    is_virtual = any(sign in adapter.lower() for sign in _MADE_BY_SOFTWARE)
    return is_virtual, not str(address).startswith("192.168.")


def own_addresses(version: int) -> list[str]:
    """The one that a phone on the same network is likeliest to reach comes first."""
    found = [
        (adapter.nice_name, ip_address(one.ip if isinstance(one.ip, str) else one.ip[0]))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
    ]
    return [
        str(address)
        for _, address in sorted(found, key=lambda pair: _unlikeliness(*pair))
        if address.version == version and not (address.is_loopback or address.is_link_local)
    ]
