"""Pushes from a real site, with its own workers."""

import pytest

from tests.certificates import Authority
from tests.push_service import push_service
from tests.sites import Site, eventually


@pytest.fixture
def service(site, tmp_path):
    authority = Authority(tmp_path)
    site.env |= {
        "DJANGO_SETTINGS_MODULE": "tests.loopback_settings",
        "SSL_CERT_FILE": str(authority.root),
    }
    with push_service(authority) as service:
        yield service


def subscribed(login, service):
    with login.session() as session:
        device = service.subscribe(session.get("/notices/devices/").json()["key"])
        assert session.post("/notices/devices/", data=device.fields).status_code == 200
    return device


def test_a_service_that_hangs_holds_up_no_timer_or_other_device(site, service):
    site.start()
    demo = site.demo("--plain")
    slow, quick = subscribed(demo.kit, service), subscribed(demo.mox, service)
    slow.answers.clear()
    demo.control.do("post", text="For Kit", whisper=[demo.kit.operator])
    eventually(lambda: slow.headers)
    demo.control.do("post", text="For Mox", whisper=[demo.mox.operator])
    demo.control.do("end_mission")
    eventually(lambda: quick.received and not demo.control.table()["clearing"])
    assert slow.received == []
    slow.answers.set()
    eventually(lambda: slow.received)


def test_the_key_and_the_devices_survive_a_restore_on_another_machine(
    site, service, tmp_path_factory
):
    site.start()
    demo = site.demo("--plain")
    device = subscribed(demo.kit, service)
    backup = site.manage("backup").stdout.strip()
    site.stop()
    with Site(tmp_path_factory.mktemp("elsewhere")) as other:
        other.env |= {name: site.env[name] for name in ("DJANGO_SETTINGS_MODULE", "SSL_CERT_FILE")}
        assert other.manage("restore", backup).returncode == 0
        other.start()
        demo.through(other).control.do("post", text="Still here", whisper=[demo.kit.operator])
        assert "Still here" in eventually(lambda: device.bodies)[0]
