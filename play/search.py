"""One search over posts, pages, plans, sheets and gear. It finds what its reader may know."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.access import Visit, for_members
from campaigns.engine.live.cards import render_cards
from campaigns.engine.projection.log import EntryView
from campaigns.engine.projection.viewer import Viewer
from campaigns.engine.runs import PAST_THE_END
from campaigns.engine.word_index import Terms, holds, terms_of
from campaigns.models import MissionRow
from missions.dossiers import PLAYED, Dossier, played
from missions.models import Plan
from operators.models import OperatorRow
from posts import index
from rulebook.limits import REMARK_LENGTH
from rulebook.markup.links import without_links
from rulebook.pages import PageKind
from world import search as page_search
from world.excerpts import excerpt
from world.models import KINDS

PAGES_AT_A_GLANCE = 5
POSTS_AT_A_GLANCE = 10
AT_A_TIME = 20
KINDS_OF_RESULT = [
    ("", "Everything"),
    ("post", "Posts"),
    ("page", "All pages"),
    *((kind, f"Pages: {kind}") for kind, _ in KINDS),
    ("plan", "Plans and recaps"),
    ("sheet", "Sheets"),
    ("gear", "Gear"),
]


@dataclass(frozen=True)
class Hit:
    """Something found in a plan, on a sheet or among gear."""

    kind: str
    title: str
    address: str
    text: str


@dataclass
class Results:
    pages: list[page_search.Found] = field(default_factory=list)
    more_pages: bool = False
    hits: list[Hit] = field(default_factory=list)
    posts: list[EntryView] = field(default_factory=list)
    more_posts: bool = False


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=REMARK_LENGTH)
    kind = forms.ChoiceField(choices=KINDS_OF_RESULT, required=False)
    speaker = forms.CharField(required=False, max_length=REMARK_LENGTH)
    mission = forms.UUIDField(required=False)
    before = forms.IntegerField(required=False, min_value=1, max_value=PAST_THE_END)
    skip = forms.IntegerField(required=False, min_value=0, max_value=PAST_THE_END)


@dataclass(frozen=True, kw_only=True)
class Search:
    viewer: Viewer
    terms: Terms
    kind: str = ""
    speaker: str = ""
    mission: MissionRow | None = None
    before: int | None = None
    skip: int = 0

    @classmethod
    def of(cls, viewer: Viewer, given: dict[str, Any]) -> "Search":
        """From the values of a `SearchForm`."""
        mission = (
            get_object_or_404(played(viewer), pk=given["mission"]) if given["mission"] else None
        )
        return cls(
            viewer=viewer,
            terms=terms_of(given["q"]),
            kind=given["kind"],
            speaker=given["speaker"],
            mission=mission,
            before=given["before"],
            skip=given["skip"] or 0,
        )

    def _wants(self, *kinds: str) -> bool:
        return not self.kind or self.kind in kinds

    def results(self) -> Results:
        """Only posts have a speaker, and only posts and plans a Mission."""
        results = Results()
        if self._wants("post") and (self.terms or self.speaker):
            results.posts, results.more_posts = self._posts()
        if not self.terms or self.speaker or self.before:
            return results
        if self._wants("plan"):
            results.hits += self._plans()
        if self.mission:
            return results
        if self._wants("page", *PageKind):
            results.pages, results.more_pages = page_search.search(
                self.viewer,
                self.terms,
                kind="" if self.kind == "page" else self.kind,
                most=AT_A_TIME if self.kind else PAGES_AT_A_GLANCE,
                skipping=self.skip,
            )
        if self._wants("sheet", "gear"):
            results.hits += (hit for hit in self._sheets() if self._wants(hit.kind))
        return results

    def _posts(self) -> tuple[list[EntryView], bool]:
        after = 0
        before = self.before or PAST_THE_END
        if self.mission:
            after = self.mission.began.number - 1
            if ending := Dossier(self.viewer, self.mission).ending:
                before = min(before, ending.number + 1)
        speakers = page_search.names_of_speaker(self.viewer, self.speaker) if self.speaker else ()
        is_all_posts = self.kind or self.speaker or self.mission or self.before
        most = AT_A_TIME if is_all_posts else POSTS_AT_A_GLANCE
        return index.search(
            self.viewer, self.terms, most=most, speakers=speakers, after=after, before=before
        )

    def _hit(
        self, kind: str, title: str, address: tuple[object, ...], *texts: str
    ) -> Iterator[Hit]:
        """`address` is a route's name, and its arguments after the campaign."""
        text = "\n".join(filter(None, texts))
        if holds(f"{title} {without_links(text)}", self.terms):
            route, *arguments = address
            url = reverse(str(route), args=[self.viewer.game_id, *arguments])
            yield Hit(kind, title, url, excerpt(text, (" ".join(term) for term in self.terms)))

    def _plans(self) -> Iterator[Hit]:
        plans = Plan.objects.filter(campaign=self.viewer.game_id).order_by("name")
        if self.mission:
            plans = plans.filter(mission=self.mission)
        if not self.viewer.is_control:
            for plan in plans.filter(mission__standing__in=PLAYED):
                yield from self._hit(
                    "plan", plan.name, ("mission", plan.mission_id), plan.recap, plan.brief
                )
            return
        for plan in plans.select_related("mission").prefetch_related("scenes"):
            is_played = plan.mission and plan.mission.standing in PLAYED
            address = ("mission", plan.mission_id) if is_played else ("edit_plan", plan.pk)
            yield from self._hit(
                "plan", plan.name, address, plan.recap, plan.brief, plan.notes, plan.payout
            )
            for scene in plan.scenes.all():
                address_of_scene = ("planned_scene", plan.pk, scene.pk)
                yield from self._hit(
                    "plan", scene.name, address_of_scene, scene.opening, scene.notes
                )

    def _sheets(self) -> Iterator[Hit]:
        table = self.viewer.table
        seat = self.viewer.seat
        rows = OperatorRow.objects.filter(game_id=self.viewer.game_id, standing__in=PLAYED)
        columns = rows.order_by("handle").values_list(
            "pk", "handle", "player", "bio", "notes", "gear"
        )
        for key, handle, player, bio, notes, gear in columns:
            is_theirs = seat.is_control or (seat.plays and player == seat.person)
            yield from self._hit("sheet", handle, ("sheet", key), bio, notes if is_theirs else "")
            things = gear.splitlines()
            if operator := table.operator(key):
                things += (weapon.name for weapon in operator.weapons)
                things += (f"{item.name} {item.note}" for item in operator.items)
                things += (f"{good.name} {good.flavor}" for good in operator.goods)
                things.append(str(operator.base["armor"]))
            for thing in dict.fromkeys(things):
                if holds(without_links(thing), self.terms):
                    yield from self._hit("gear", handle, ("sheet", key), thing)
        for good in table.stash:
            yield from self._hit("gear", good.name, ("ledger",), "In the stash.", good.flavor)


@for_members
def search(visit: Visit) -> HttpResponse:
    viewer = visit.viewer
    form = SearchForm(visit.request.GET)
    results = Search.of(viewer, form.cleaned_data).results() if form.is_valid() else Results()
    missions = played(viewer).values_list("pk", "data__number", "data__name")
    return visit.render(
        "play/search.html",
        form=form,
        results=results,
        found=results.posts,
        cards=render_cards(results.posts, viewer),
        kinds=KINDS_OF_RESULT,
        missions=[(str(key), f"{number}: {name}") for key, number, name in missions],
        next_skip=(form.cleaned_data.get("skip") or 0) + AT_A_TIME,
    )
