import shutil
import subprocess
import sys
from pathlib import Path

from tests.sites import MANAGE

SERVED = (".css", ".html", ".js", ".lark", ".svg", ".txt")


def pip(*args):
    subprocess.run(
        [sys.executable, "-m", "pip", *args, "-q", "--no-deps", "--no-index"], check=True
    )


def test_a_wheel_serves_the_site_outside_the_checkout(site, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "data")
    shutil.copytree(MANAGE.parent, source, ignore=litter)
    pip("wheel", source, "--no-build-isolation", "--wheel-dir", tmp_path)
    pip("install", *tmp_path.glob("*.whl"), "--target", installed)

    def served(root):
        packages = (each.parent.name for each in installed.glob("*/__init__.py"))
        files = (each for name in packages for each in Path(root, name).rglob("*"))
        return {each.relative_to(root) for each in files if each.suffix in SERVED}

    assert served(installed) == served(source)
    shutil.rmtree(source)
    site.program, site.env["PYTHONPATH"] = [installed / "bin" / "chrome-table"], str(installed)
    site.start()
    demo = site.demo()
    assert demo.kit.do("roll", expression="2d6")
    with demo.kit.session() as kit:
        assert "Loading Dock" in kit.get(f"{demo.path}/").text
        assert kit.get("/static/js/main.js").status_code == 200


def test_behind_https_the_deployment_check_is_clean(site):
    site.env["CHROME_TABLE_URL"] = "https://table.example.org"
    result = site.manage("check", "--deploy", "--fail-level", "WARNING")
    assert result.returncode == 0, result.stderr
