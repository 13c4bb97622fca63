"""Django's admin, for the site's owner: accounts can be changed, and game rows only read."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import User
from archive.models import UnfinishedImport
from campaigns.engine.models import Roll
from campaigns.models import Campaign, Member
from operators.models import OperatorRow
from play.leaving import delete_account
from rulebook.refusal import Refusal

admin.site.site_header = admin.site.site_title = "Chrome Table"
admin.site.unregister([Group, EmailAddress])


class AccountForm(UserChangeForm[User]):
    def _unshared(self, field: str) -> str:
        value: str = self.cleaned_data[field]
        if self.instance.another_has(field, value):
            raise ValidationError(f"Another account has this {field}.")
        return value

    def clean_username(self) -> str:
        return self._unshared("username")

    def clean_email(self) -> str:
        return self._unshared("email")


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    form = AccountForm
    list_display = ("username", "email", "is_active", "is_superuser", "last_login")
    list_filter = ("is_active", "is_superuser")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "is_active", "is_superuser")}),
    )
    actions = ("delete_accounts",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(shown_as="")

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        """The owner's own rights are read-only, so that they cannot lock themselves out."""
        return ("is_active", "is_superuser") if obj == request.user else ()

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_superuser
        obj.email = obj.email.lower()
        super().save_model(request, obj, form, change)
        EmailAddress.objects.filter(user=obj).exclude(email=obj.email).delete()

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    @admin.action(description="Delete the accounts, keeping their stories")
    def delete_accounts(
        self, request: HttpRequest, queryset: QuerySet[User]
    ) -> HttpResponse | None:
        if "sure" not in request.POST:
            return render(request, "play/admin_delete.html", {"accounts": queryset})
        try:
            with transaction.atomic():
                for user in queryset:
                    delete_account(user)
        except Refusal as refusal:
            self.message_user(request, f"Nobody was deleted. {refusal.message}", messages.ERROR)
        else:
            self.message_user(request, "Deleted. Their stories stay under “former player”.")
        return None


class ReadOnly(admin.ModelAdmin[Any]):
    """It shows only the listed columns, none of which holds a secret of the game."""

    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        """A campaign that is still being imported is not there yet."""
        its_campaign = "campaign" if self.model is Member else "game"
        unfinished = UnfinishedImport.objects.values("pk")
        return super().get_queryset(request).exclude(**{f"{its_campaign}__in": unfinished})

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display

    @admin.display(description="Campaign", ordering="game__campaign__name")
    def in_campaign(self, row: OperatorRow | Roll) -> str:
        return row.game.campaign.name

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


admin.site.register(Campaign, ReadOnly, list_display=("name", "owner", "created_at"))
admin.site.register(Member, ReadOnly, list_display=("user", "campaign", "role", "joined_at"))
for model, columns in ((OperatorRow, ("handle", "player", "standing")), (Roll, ("number",))):
    admin.site.register(
        model,
        ReadOnly,
        list_display=(*columns, "in_campaign"),
        list_select_related=("game__campaign",),
    )
