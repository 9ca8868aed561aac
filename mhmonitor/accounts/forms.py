from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from mhmonitor.accounts.models import Role, User


class InviteForm(forms.Form):
    roles = forms.MultipleChoiceField(choices=Role.choices, widget=forms.CheckboxSelectMultiple)


class JoinForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=100)
    email = forms.EmailField(
        label="E-mail address", max_length=254, help_text="You sign in with it."
    )
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        help_text="At least 12 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    repeated = forms.CharField(
        label="Password again",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if User.objects.filter(email=email.lower()).exists():
            raise forms.ValidationError("This address already has an account.")
        return email

    def clean(self) -> dict[str, Any]:
        repeated = self.cleaned_data.pop("repeated", None)
        if repeated is not None and repeated != self.cleaned_data.get("password", repeated):
            self.add_error("repeated", "The two passwords differ.")
        return self.cleaned_data


class FirstAdministratorForm(JoinForm):
    works_alone = forms.BooleanField(
        label="I work alone",
        required=False,
        help_text="Makes you the clinician too. An administrator alone sees no client records.",
    )
