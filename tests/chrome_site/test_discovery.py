"""An app needs only to hold its declarations for the site to find them."""

from campaigns.engine import listeners
from campaigns.engine.live import panels


def test_posts_are_indexed_before_anyone_is_told_of_them():
    order = [listener.__module__ for listener in listeners.recorded]
    assert (
        order.index("posts.mentions") < order.index("posts.index") < order.index("notices.dispatch")
    )


def test_a_new_apps_panels_and_dialogs_are_found(tmp_path, monkeypatch, settings):
    (tmp_path / "annex" / "dialogs").mkdir(parents=True)
    register = "from campaigns.engine.live import panels\npanels.register({!r}, 'annex.html')"
    (tmp_path / "annex" / "panels.py").write_text(register.format("from_panels"))
    (tmp_path / "annex" / "dialogs" / "__init__.py").touch()
    (tmp_path / "annex" / "dialogs" / "one.py").write_text(register.format("from_a_dialog"))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(panels, "_PANELS", {})
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "annex"]
    assert panels.names() == ["from_a_dialog", "from_panels"]
