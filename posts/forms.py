import json
from typing import ClassVar

from django import forms

from campaigns.command_forms import CommandForm
from campaigns.engine.page_source import Voice, pages
from campaigns.engine.projection.faces import face_named
from campaigns.engine.projection.table import TableView
from campaigns.engine.projection.threads import OOC, STORY, Thread
from campaigns.engine.projection.viewer import Viewer
from rulebook.figures import Wound
from rulebook.limits import POST_LENGTH
from rulebook.tagged import Json

TO_CONTROL = "control"
UNDECIDED = "undecided"
BLUR = "blur:"


def voices_context(viewer: Viewer, argument: str) -> dict[str, object]:
    private = {scene.id for scene in viewer.table.scenes if scene.cast_only}
    own = [operator for operator in viewer.table.squad if operator.mine and not viewer.is_control]
    thread = Thread.named(argument)
    return {
        "own": sorted(own, key=lambda figure: figure.wound is Wound.DEAD),
        "thread": thread,
        "offstage": _offstage(viewer),
        "own_face": face_named("Control" if viewer.is_control else ""),
        "mentions": json.dumps(["Control", *(operator.handle for operator in viewer.table.squad)]),
        "undecided": UNDECIDED,
        "blurred": [
            (BLUR + operator.id, operator.handle)
            for operator in viewer.table.operators
            if viewer.is_control
            and any(effect.key == "reality_blur" for effect in operator.effects)
        ],
        "some_are_private": bool(private),
        "behind_doors": any(item.scene in private for item in own),
        "casts": json.dumps(_casts(viewer.table, thread)),
    }


def _offstage(viewer: Viewer) -> list[Voice]:
    """The people whom Control can speak as, less those who are in a Scene as NPCs."""
    if not viewer.is_control:
        return []
    in_play = {npc.page for npc in viewer.table.npcs}
    return [voice for voice in viewer.ask(pages().voices) if voice.id not in in_play]


def _casts(table: TableView, thread: Thread) -> dict[str, list[str]]:
    """Who would read a post, by its Scene or its speaker, wherever that is not everyone.

    Under "" is the answer for a post that names neither.
    """
    casts = {scene.id: ["control", *scene.operators] for scene in table.scenes if scene.cast_only}
    if thread.key != STORY:
        cast = casts.get(thread.key)
        speakers = (figure.page or figure.id for figure in table.figures.values())
        return dict.fromkeys(["", *speakers], cast) if cast else {}
    for figure in table.figures.values():
        if figure.scene in casts:
            casts[figure.page or figure.id] = casts[figure.scene]
    usual = [operator.id for operator in table.operators if operator.mine and operator.id in casts]
    if len(table.scenes) == 1:
        usual.append(table.scenes[0].id)
    if usual and usual[0] in casts:
        casts[""] = casts[usual[0]]
    return casts


def decided(scene: str, *, addressed: bool) -> str:
    if scene == UNDECIDED and not addressed:
        raise forms.ValidationError("A Scene is for its cast only, so say where this post goes.")
    return "" if scene == UNDECIDED else scene


class PostText(forms.CharField):
    default_error_messages: ClassVar = {"required": "Write something first."}

    def clean(self, value: object) -> str:
        text: str = super().clean(value).replace("\r\n", "\n")
        if len(text) > POST_LENGTH:
            raise forms.ValidationError(
                f"A post can have {POST_LENGTH:,} characters, and this has {len(text):,}."
            )
        return text


class PostForm(CommandForm):
    tag = "post"
    rolls_dice = True

    text = PostText()
    speaker = forms.CharField(required=False)
    to = forms.CharField(required=False)
    scene = forms.CharField(required=False)
    on_comms = forms.BooleanField(required=False)
    in_the_story = forms.BooleanField(required=False)
    """It was written under the tab of a Scene that has since ended."""

    def clean_scene(self) -> str:
        speaker = self.data.get("speaker")
        in_a_scene = any(
            speaker in (figure.id, figure.page or figure.id)
            for figure in self.table.figures.values()
        )
        addressed = in_a_scene or bool(self.data.get("to"))
        return decided(self.cleaned_data["scene"], addressed=addressed)

    def payload(self) -> Json:
        fields = super().payload()
        thread = self.visit.thread
        if not fields.pop("in_the_story") and thread.key != STORY:
            fields |= {"scene": thread.scene, "ooc": thread.key == OOC}
        if to := fields.pop("to", ""):
            whisper = {"whisper": [to.removeprefix(BLUR)], "hallucination": to.startswith(BLUR)}
            fields |= {"to_control": True} if to == TO_CONTROL else whisper
        return fields
