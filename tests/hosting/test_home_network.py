"""`up --host 0.0.0.0`, tried over loopback with the Host header that a phone would send."""

import re
from html import unescape

import httpx
import ifaddr
import pytest
import segno

from chrome_site import home_network


def test_the_likeliest_address_comes_first(monkeypatch):
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "192.168.9.1",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
        "usb0": "169.254.3.3",
        "wlan1": ("2001:db8::5", 0, 0),
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert home_network.own_addresses(4) == ["192.168.1.20", "10.0.0.5", "192.168.9.1"]
    assert home_network.own_addresses(6) == ["2001:db8::5"]


@pytest.mark.skipif(not home_network.own_addresses(4), reason="this machine is on no network")
def test_the_site_answers_to_the_address_that_it_prints_and_to_no_other(site):
    site.start("--host", "0.0.0.0")
    printed = re.search(r"Others on this network open (http://(\S+?))/", site.console)
    assert printed[2] == f"{home_network.own_addresses(4)[0]}:{site.port}"

    def status(host):
        return httpx.get(f"{site.url}/accounts/login/", headers={"Host": host}).status_code

    assert [status(host) for host in (printed[2], "table.example.org", "203.0.113.9")] == [
        200,
        400,
        400,
    ]

    demo = site.demo("--plain")
    with demo.control.session() as control:
        fields = {"role": "player", "days": 7, "csrfmiddlewaretoken": control.cookies["csrftoken"]}
        control.post(f"{demo.path}/invitations/", data=fields)
        people = control.get(f"{demo.path}/people/").text
    link = unescape(re.search(r'value="(\S+/join/\S+)"', people)[1])
    assert link.startswith(printed[1])
    assert segno.make_qr(link).svg_inline(light="#fff", omitsize=True) in people
