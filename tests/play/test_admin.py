import pytest
from django.contrib import admin
from django.urls import reverse

from accounts.models import User
from tests.cast import PASSWORD


@pytest.fixture
def owner(cast):
    User.objects.filter(pk=cast.outsider.user.pk).update(is_superuser=True, is_staff=True)
    return cast.outsider.browser


def admin_url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def test_only_the_sites_owner_gets_in(cast, owner):
    assert owner.get("/admin/").status_code == 200
    assert cast.control.browser.get("/admin/", follow=True).status_code == 404


def test_game_rows_can_be_read_and_not_changed(cast, owner):
    cast.kit.say("/gmr 1d6 Pangolin")
    for model in admin.site._registry.keys() - {User}:
        row = model._base_manager.first()
        assert owner.get(admin_url(model, "changelist")).status_code == 200
        assert "Pangolin" not in owner.get(admin_url(model, "change", row.pk)).text
        for page in (("change", row.pk), ("delete", row.pk), ("add",)):
            assert owner.post(admin_url(model, *page), {"post": "yes"}).status_code == 403


def test_the_owner_can_lock_an_account(cast, owner):
    owner.post(admin_url(User, "change", cast.kit.user.pk), {"username": "kits-player"})
    assert cast.kit.send("post", text="Hello").status_code == 401


def test_deleting_several_accounts_deletes_all_or_none(cast, owner):
    chosen = [cast.control.user.pk, cast.kit.user.pk]
    action = {"action": "delete_accounts", "_selected_action": chosen, "sure": ""}
    assert (
        "Nobody was deleted" in owner.post(admin_url(User, "changelist"), action, follow=True).text
    )
    assert User.objects.filter(pk__in=chosen, is_active=True).count() == 2


def test_a_deleted_accounts_story_stays_under_former_player(cast):
    cast.kit.say("Goodbye [[1d6]]")
    bot = cast.kit.bot
    assert (
        "not your password" in cast.kit.browser.post(reverse("leave_site"), {"password": "x"}).text
    )
    cast.kit.browser.post(reverse("leave_site"), {"password": PASSWORD})
    seen = cast.control.everything()
    assert ("Goodbye" in seen, "former player" in seen) == (True, True)
    assert ("kits-player" in seen, "former-" in seen) == (False, False)
    assert bot.get(cast.kit.url("api:campaign")).status_code == 401
    assert cast.figure("Kit").player is None


def test_a_campaigns_owner_must_hand_it_over_first(cast):
    reply = cast.control.browser.post(reverse("leave_site"), {"password": PASSWORD})
    assert "hand over or delete the campaigns" in reply.text
    assert User.objects.get(username="gm").is_active


@pytest.mark.parametrize("twin", [{"username": "KITS-player"}, {"email": "Kit@example.org"}])
def test_an_account_cannot_be_given_anothers_name_or_address(cast, owner, twin):
    User.objects.filter(pk=cast.kit.user.pk).update(email="kit@example.org")
    url = reverse("admin:accounts_user_change", args=[cast.mox.user.pk])
    reply = owner.post(url, {"username": "moxs-player", "is_active": "on"} | twin)
    assert "Another account has this" in reply.text
