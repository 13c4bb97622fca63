import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sites import MANAGE

SERVED = (".css", ".html", ".js", ".lark", ".svg", ".txt")


def pip(*args):
    subprocess.run(
        [sys.executable, "-m", "pip", *args, "-q", "--no-deps", "--no-index"], check=True
    )


@pytest.mark.long
def test_a_wheel_built_from_git_serves_the_site_outside_the_checkout(site, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "data")
    shutil.copytree(MANAGE.parent, source, ignore=litter)
    for step in ("init", "add .", "-c user.name=t -c user.email=t@example.org commit -m All"):
        subprocess.run(["git", *step.split()], cwd=source, check=True, capture_output=True)
    pip("wheel", f"git+{source.as_uri()}", "--no-build-isolation", "--wheel-dir", tmp_path)
    pip("install", *tmp_path.glob("*.whl"), "--target", installed)

    def served(root, folders):
        files = (path for name in folders for path in Path(root, name).rglob("*"))
        return {path.relative_to(root) for path in files if path.suffix in SERVED}

    packages = [path.parent.name for path in installed.glob("*/__init__.py")]
    moved = {"chrome_site" / path for path in served(source, ["templates", "static"])}
    assert served(installed, packages) == served(source, packages) | moved
    assert not {"templates", "static", "tests"} & {path.name for path in installed.iterdir()}
    shutil.rmtree(source)
    site.from_scratch()
    site.program = [installed / "bin" / "chrome-table"]
    site.env["PYTHONPATH"] = str(installed)
    site.start()
    demo = site.demo()
    assert demo.kit.do("roll", expression="2d6")
    with demo.kit.session() as kit:
        assert "Loading Dock" in kit.get(f"{demo.path}/").text
        assert kit.get("/static/js/main.js").status_code == 200


def test_behind_https_the_deployment_check_is_clean(site):
    site.from_scratch()
    site.env["CHROME_TABLE_URL"] = "https://table.example.org"
    result = site.manage("check", "--deploy", "--fail-level", "WARNING")
    assert result.returncode == 0, result.stderr
