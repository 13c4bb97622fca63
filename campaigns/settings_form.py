from django import forms

from accounts.zones import zone_names
from campaigns.command_forms import CommandForm, served
from campaigns.model_fields import form_field
from rulebook.house_rules import SETTINGS
from rulebook.tagged import Json


@served("change_settings")
class SettingsForm(CommandForm):
    title = "House rules"

    def prepare(self) -> None:
        for name, info in SETTINGS.items():
            self.fields[name] = form_field(info, initial=getattr(self.table.settings, name))

        zones = [(name, name.replace("_", " ")) for name in zone_names()]
        zone = self.fields["time_zone"]
        self.fields["time_zone"] = forms.ChoiceField(
            label=zone.label, help_text=zone.help_text, initial=zone.initial, choices=zones
        )

    def payload(self) -> Json:
        return {"set": self.cleaned_data}
