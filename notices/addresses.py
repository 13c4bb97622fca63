"""Connections to public addresses only. A name is looked up once, and that answer is dialled."""

import socket
from collections.abc import Iterable
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import httpcore

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")


class NotPublic(Exception):
    pass


def is_public(text: str) -> bool:
    address = ip_address(text.partition("%")[0])
    if isinstance(address, IPv6Address):
        inside = address.ipv4_mapped or address.sixtofour
        if address in _NAT64:
            inside = ip_address(int(address) & 0xFFFFFFFF)  # type: ignore[assignment]
        if inside:
            return is_public(str(inside))
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast


def public_addresses(host: str, port: int) -> list[str]:
    found = [
        str(answer[4][0]) for answer in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    ]
    if not all(map(is_public, found)):
        raise NotPublic(f"{host} is not a public address")
    return found


class PublicOnly(httpcore.SyncBackend):
    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.NetworkStream:
        *others, last = public_addresses(host, port)[:2]
        for address in others:
            try:
                return super().connect_tcp(address, port, timeout, local_address, socket_options)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return super().connect_tcp(last, port, timeout, local_address, socket_options)


def may_be_public(url: str) -> bool:
    """A name is checked each time that it is connected to. This only saves someone a wait."""
    host = urlsplit(url).hostname or ""
    try:
        return url.isascii() and is_public(host)
    except ValueError:
        return host != "localhost"
