"""PostgreSQL behind a pool, and Redis over TLS."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from psycopg.conninfo import conninfo_to_dict

from tests.certificates import Authority
from tests.clusters import needs_postgresql
from tests.sites import eventually

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
# Resetting after every transaction makes certain what a busy pool does by chance.
POOL = """
[databases]
* = {server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_reset_query_always = 1
"""
CONNECT_TWICE = """
from campaigns.engine.live import bell
from chrome_site.celery import app

for connect in (bell._publisher().ping, app.connection_for_write().connect):
    try:
        connect()
        print("connected")
    except Exception as fault:
        print("unverified" if "CERTIFICATE_VERIFY_FAILED" in str(fault) else repr(fault))
"""


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(port, *command):
    def listens():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(list(map(str, command))) as process:
        try:
            eventually(listens)
            yield
        finally:
            process.kill()


@needs_postgresql
@pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer; .ci/run has it")
def test_the_site_works_through_a_pool_in_transaction_mode(site, port, tmp_path):
    direct = conninfo_to_dict(site.env["DATABASE_URL"])
    names = ("host", "port", "user", "password")
    server = " ".join(f"{name}={direct[name]}" for name in names if name in direct)
    (config := tmp_path / "pgbouncer.ini").write_text(POOL.format(server=server, port=port))
    pooled = urlsplit(site.env["DATABASE_URL"])._replace(netloc=f"table@127.0.0.1:{port}")
    site.env["DATABASE_URL"] = pooled.geturl()
    not_as_root = ["--user", "nobody"] if os.getuid() == 0 else []
    with serving(port, PGBOUNCER, "--quiet", *not_as_root, config):
        site.start()
        demo = site.demo("--plain")
        demo.kit.do("post", text="A zeppelin, [[1d6]] miles off")
        with demo.kit.session() as kit:
            assert "miles off" in kit.get(f"{demo.path}/search/?q=zeppelin").text
            assert "1d6" in kit.get(f"{demo.path}/rolls/").text
        for command in ("backup", "restore"):
            result = site.manage(command, tmp_path / "site.zip")
            assert result.returncode == 0, result.stderr


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server; .ci/run has it")
@pytest.mark.parametrize(
    ("name", "query", "outcome"),
    [
        ("127.0.0.1", "", "unverified"),
        ("127.0.0.1", "?ssl_ca_certs={root}", "connected"),
        ("redis.example.org", "?ssl_ca_certs={root}", "unverified"),
        ("127.0.0.1", "?ssl_cert_reqs=none", "connected"),
    ],
)
def test_both_clients_of_redis_verify_it_alike(site, port, tmp_path, name, query, outcome):
    authority = Authority(tmp_path)
    pem = authority.key_and_certificate(name)
    options = ["--bind", "127.0.0.1", "--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
    options += ["--tls-cert-file", pem, "--tls-key-file", pem, "--save", "", "--dir", tmp_path]
    site.env["REDIS_URL"] = f"rediss://127.0.0.1:{port}/0{query.format(root=authority.root)}"
    with serving(port, "redis-server", *options):
        result = site.manage("shell", "--no-imports", "-c", CONNECT_TWICE)
    assert result.stdout.split() == [outcome, outcome], result.stderr
