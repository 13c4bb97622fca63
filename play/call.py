"""The bar that is on every page of a campaign: whatever waits on this viewer."""

from dataclasses import dataclass

from campaigns.engine.projection.table import PromptView
from campaigns.engine.projection.viewer import Viewer
from combat.board import boards
from rulebook.figures import Wound
from rulebook.nerve.panic import OfferPanicCheck


@dataclass(frozen=True)
class PromptGroup:
    """Prompts that ask the same thing of several Operators."""

    prompts: list[PromptView]
    names: list[str]

    @property
    def first(self) -> PromptView:
        return self.prompts[0]

    @property
    def ids(self) -> list[str]:
        return [prompt.id for prompt in self.prompts]

    @property
    def offers_panic_checks(self) -> bool:
        return self.first.kind == OfferPanicCheck.tag


def _grouped(viewer: Viewer, prompts: list[PromptView]) -> list[PromptGroup]:
    """The newest comes first, so that it is in view however many there are."""
    groups: dict[object, PromptGroup] = {}
    for prompt in prompts:
        key = (prompt.topic or prompt.id, prompt.choices, prompt.secrecy)
        group = groups.setdefault(key, PromptGroup([], []))
        group.prompts.append(prompt)
        if operator := viewer.table.operator(prompt.operator):
            group.names.append(operator.handle)
    return list(groups.values())[::-1]


def call_context(viewer: Viewer, argument: str) -> dict[str, object]:
    table = viewer.table
    own = table.own_operators
    living = [operator for operator in own if operator.wound is not Wound.DEAD]
    answers_for = {
        operator.id for operator in table.operators if operator.mine or operator.player is None
    }
    mine = []
    theirs = []
    for prompt in table.prompts:
        if prompt.for_control or prompt.operator in answers_for:
            mine.append(prompt)
        else:
            theirs.append(prompt)
    waiting_on = {prompt.operator for prompt in theirs}
    return {
        "boards": boards(viewer, argument),
        "paused": [scene for scene in table.scenes if scene.paused],
        "needs_operator": viewer.seat.plays and not viewer.is_control and not living,
        "away": [operator for operator in living if operator.away],
        "has_had_one": bool(own),
        "mine": _grouped(viewer, mine),
        "theirs": _grouped(viewer, theirs),
        "waiting_on": [
            operator.handle for operator in table.operators if operator.id in waiting_on
        ],
    }
