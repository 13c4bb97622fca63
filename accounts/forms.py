from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.db import transaction

from accounts.models import Site, User
from accounts.zones import zone_choices


class ProfileForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(choices=zone_choices, required=False)
    email = forms.EmailField(
        label="E-mail",
        required=False,
        max_length=254,
        help_text="For notices of your turns, and to reset your password.",
    )

    class Meta:
        model = User
        fields = ("time_zone", "email")

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if self.instance.another_has("email", email):
            raise forms.ValidationError("Another account has this address.")
        return email

    @transaction.atomic
    def save(self, commit: bool = True) -> User:
        user = super().save(commit)
        # allauth keeps its own copy, and would go on sending resets to the old address.
        EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
        return user


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60)


class SiteForm(forms.ModelForm[Site]):
    open_signup = forms.TypedChoiceField(
        label="Who can sign up",
        choices=[
            (False, "Only people with an invitation to a campaign"),
            (True, "Anyone who can reach the site"),
        ],
        coerce=lambda choice: choice == "True",
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Site
        fields = ("open_signup",)


class ResetLinkForm(forms.Form):
    person = forms.ModelChoiceField(User.objects.none(), empty_label="Choose…")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        people = User.objects.filter(is_active=True).order_by("username")
        self.fields["person"].queryset = people  # type: ignore[attr-defined]
