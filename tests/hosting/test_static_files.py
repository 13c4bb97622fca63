import re
from urllib.parse import urljoin

import httpx
import pytest

HASHED = re.compile(r"\.[0-9a-f]{12}\.\w+$")


def files_of_a_page(site):
    """Each with its reply, and with the modules that it imports."""
    page = httpx.get(f"{site.url}/accounts/login/")
    urls = [site.url + path for path in re.findall(r'"(/static/[^"]+)"', page.text)]
    for url in urls:
        reply = httpx.get(url).raise_for_status()
        imported = {urljoin(url, name) for name in re.findall(r'"(\./[^"]+\.js)"', reply.text)}
        urls += sorted(imported - set(urls))
        yield url, reply


def test_a_page_and_its_modules_name_only_hashed_files_that_are_kept_for_good(shared_site):
    files = dict(files_of_a_page(shared_site))
    assert any("/js/requests." in url for url in files)
    assert [url for url in files if not HASHED.search(url)] == []
    assert all("immutable" in reply.headers["Cache-Control"] for reply in files.values())


@pytest.mark.parametrize("name", ["js/requests.js", "css/base.css", "admin/css/base.css"])
def test_a_plain_name_is_served_precompressed_and_then_not_modified(shared_site, name):
    url = f"{shared_site.url}/static/{name}"
    first = httpx.get(url, headers={"Accept-Encoding": "gzip"})
    assert httpx.get(url, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    compressed = shared_site.folder / "data" / "static" / f"{name}.gz"
    assert first.num_bytes_downloaded == compressed.stat().st_size
    assert "immutable" not in first.headers["Cache-Control"]


@pytest.mark.long
def test_files_are_collected_again_only_when_they_have_changed(site, tmp_path):
    (source := tmp_path / "extra").mkdir()
    (tmp_path / "extra_settings.py").write_text(
        f"from chrome_site.settings import *\nSTATICFILES_DIRS = [{str(source)!r}]"
    )
    site.from_scratch()
    site.env |= {"DJANGO_SETTINGS_MODULE": "extra_settings", "PYTHONPATH": str(tmp_path)}

    def start_with(text):
        (source / "extra.txt").write_text(text)
        site.kill()
        site.start()
        assert httpx.get(f"{site.url}/static/extra.txt").text == text
        return (site.folder / "data" / "static" / "staticfiles.json").stat().st_mtime_ns

    assert start_with("One") == start_with("One") != start_with("Two")
