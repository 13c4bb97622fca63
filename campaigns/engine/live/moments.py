"""The events that get a card of their own: Panic, Distortion, death, a horror and a reveal."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.engine.projection.faces import Face
from campaigns.engine.projection.log import EventView
from rulebook.checks.sources import PRACTICE
from rulebook.events import Envelope
from rulebook.exploring.hiding import HorrorEntered
from rulebook.harm import Died
from rulebook.meetings import Appeared
from rulebook.nerve.distortion import Distorted
from rulebook.nerve.horrors import BecameHorror
from rulebook.nerve.panic import PanicChecked, Panicked
from rulebook.nerve.traits import DISTORTIONS, PANIC_ROWS
from rulebook.refs import names
from rulebook.world.reveals import PageRevealed

STAGED = frozenset(
    kind.tag
    for kind in (
        PanicChecked,
        Panicked,
        Distorted,
        Died,
        BecameHorror,
        HorrorEntered,
        Appeared,
        PageRevealed,
    )
)


@dataclass(frozen=True, kw_only=True)
class Moment:
    kind: str
    """Its CSS class."""
    kicker: str
    title: str
    text: str = ""
    details: tuple[str, ...] = ()
    rule: str = ""
    """The key of the rule that explains it."""
    subject: str
    face: Face | None
    page: str = ""
    """The id of the page that its title opens."""


def moment_of(view: EventView, faces: Mapping[str, Face]) -> Moment | None:
    subject = view.stored.get("subject") or ""
    face = faces.get(subject)
    told = view.event.facts if isinstance(view.event, Envelope) else view.event
    match told:
        case PanicChecked(row=str(key)) if told.mark != PRACTICE:
            row = PANIC_ROWS[key]
            return Moment(
                kind="panic",
                kicker=f"{told.name} Panics",
                title=row.name,
                text=f"{row.summary}.",
                details=(row.lasts,) if row.lasts else (),
                rule=key,
                subject=subject,
                face=face,
            )
        case Distorted():
            distortion = DISTORTIONS[told.key]
            return Moment(
                kind="distortion",
                kicker=f"{told.name} · Distortion · permanent",
                title=distortion.name,
                text=f"{distortion.summary}.",
                details=tuple(f"{score.label} {was} → {now}" for score, was, now in told.shifts),
                rule=told.key,
                subject=subject,
                face=face,
            )
        case PageRevealed():
            what = "A secret is revealed" if told.secret else "Revealed"
            return Moment(
                kind="reveal",
                kicker=f"{what} to {names(told.to) or 'the squad'}",
                title=told.page.name,
                subject=subject,
                face=None,
                page=told.page.id,
            )
        case Panicked():
            kind, kicker = "panic", "Panic"
        case Died(npc=False):
            kind, kicker = "death", "Death"
        case BecameHorror():
            kind, kicker = "horror", "Lost"
        case HorrorEntered():
            title = names(told.npcs)
            return Moment(kind="horror", kicker="A horror", title=title, subject=subject, face=face)
        case Appeared(horror=True):
            title = view.line.verdict
            return Moment(kind="horror", kicker="A horror", title=title, subject=subject, face=face)
        case _:
            return None
    line = view.line
    return Moment(
        kind=kind, kicker=kicker, title=line.verdict, text=line.text, subject=subject, face=face
    )
