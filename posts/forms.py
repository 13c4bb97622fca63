from django import forms

from campaigns.command_forms import CommandForm
from rulebook.limits import POST_LENGTH
from rulebook.tagged import Json

TO_CONTROL = "control"


class PostForm(CommandForm):
    tag = "post"

    text = forms.CharField(error_messages={"required": "Write something first."})
    speaker = forms.CharField(required=False)
    to = forms.CharField(required=False)
    scene = forms.CharField(required=False)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > POST_LENGTH:
            raise forms.ValidationError(
                f"A post can have {POST_LENGTH:,} characters, and this has {len(text):,}."
            )
        return text

    def payload(self) -> Json:
        fields = super().payload()
        if to := fields.pop("to", ""):
            fields |= {"to_control": True} if to == TO_CONTROL else {"whisper": [to]}
        return fields
