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

    def payload(self) -> Json:
        return {"set": self.cleaned_data}
