"""Settings that are read and never connected to."""

import re

import pytest

from tests.sites import MANAGE, Site


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path, sqlite=True)


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("EMAIL_URL", "smtp://table:zqse?zqcret@127.0.0.1:1"),
        ("EMAIL_URL", "smtp://table:zqsecret"),
        ("EMAIL_URL", "zqtable:zqsecret@127.0.0.1:1"),
        ("EMAIL_URL", "smtp://table:zqsécret@127.0.0.1:1"),
        ("EMAIL_URL", "smtp://table:zqsecret@127.0.0.1:1?tsl=true"),
        ("EMAIL_URL", "smtp://table:zqsecret@127.0.0.1:1?tls=please"),
        ("DATABASE_URL", "postgres://table:zqse/zqcret@127.0.0.1:1/table"),
        ("DATABASE_URL", "postgres://127.0.0.1:1/zqcret@127.0.0.1:1/table"),
        ("DATABASE_URL", "//table:zqsecret@127.0.0.1:1/table"),
        ("REDIS_URL", "redis://:zqse#zqcret@127.0.0.1:1/0"),
        ("REDIS_URL", "redis://:1/zqcret@127.0.0.1:1/0"),
    ],
)
def test_a_url_that_cannot_be_read_is_refused_by_name_and_not_quoted(site, name, url):
    site.env[name] = url
    result = site.manage("check")
    assert (result.returncode, result.stderr.startswith(name)) == (1, True), result.stderr
    assert "zq" not in result.stdout + result.stderr


def test_mail_can_go_to_the_console(site):
    site.env["EMAIL_URL"] = "consolemail://"
    assert "To: kit@example.org" in site.manage("sendtestemail", "kit@example.org").stdout


def test_compose_passes_the_sender_on_and_an_empty_one_is_the_default(site):
    compose = (MANAGE.parent / "compose.yaml").read_text()
    assert re.search(r"^ +CHROME_TABLE_MAIL_FROM: \$\{CHROME_TABLE_MAIL_FROM:-\}$", compose, re.M)
    site.env |= {"CHROME_TABLE_MAIL_FROM": "", "CHROME_TABLE_URL": "https://table.example.org"}
    assert "FROM_EMAIL = 'chrome-table@table.example.org'" in site.manage("diffsettings").stdout
