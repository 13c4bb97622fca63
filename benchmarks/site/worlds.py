"""What search and a page cost in a large World."""

import io
import time
from functools import partial
from itertools import accumulate
from random import Random
from zipfile import ZipFile

from django.db import connection

from archive.batches import in_batches
from archive.vaults import importing
from benchmarks.site.rig import Server, Table, medians, report
from campaigns.engine import games
from campaigns.engine.models import Entry
from posts import index
from posts.models import PostRow
from rulebook.seat import CONTROL, EVERYONE
from world.models import Deed, Link, Page, barred

PAGES = 5_000
ENTRIES = 100_000
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Prose:
    """Made-up words, of which a few are common and most are rare, as in any language."""

    def __init__(self) -> None:
        self._chance = Random(0)
        made = ("".join(self._chance.choices(SYLLABLES, k=3)) for _ in range(20_000))
        self.words = list(dict.fromkeys(made))
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))

    def text(self, words: int) -> str:
        return " ".join(self._chance.choices(self.words, cum_weights=self._weights, k=words))

    def link(self) -> str:
        return f"[[Page {self._chance.randrange(PAGES - 1)}]]"


def _import_pages(table: Table, prose: Prose) -> None:
    """Each has 300 words, a secret and four links, one of them to Sable. Half are revealed."""
    with ZipFile(vault := io.BytesIO(), "w") as archive:
        archive.writestr("People/Sable.md", prose.text(300))
        for number in range(PAGES - 1):
            links = " ".join(prose.link() for _ in range(3))
            text = f"{prose.text(280)} [[Sable]] {links} %% {prose.text(20)} %%"
            archive.writestr(f"Lore/Page {number}.md", text)
    began = time.perf_counter()
    importing.read(vault, table.id, table.users[0].pk, report=lambda percent: None)
    report(f"Import of {PAGES:,} notes", f"{time.perf_counter() - began:.0f} s")
    revealed = Page.objects.filter(game=table.id, key__regex="[02468e]$")
    revealed.update(readers=barred(EVERYONE | CONTROL))


def _fill_the_log(table: Table, prose: Prose, sable: Page) -> None:
    """Posts of 40 words. One in ten is Sable's, and another one in ten links to her."""
    model = table.do("post", text="Rain")
    fields = Entry.objects.filter(pk=model.pk).values()[0] | {"id": None}
    [told] = model.told
    for numbers in in_batches(range(model.number + 1, ENTRIES + 1), 2_000):
        entries = []
        for number in numbers:
            text = prose.text(40) + (" [[Sable]]" if number % 10 == 1 else "")
            entry = Entry(**fields | {"number": number})
            entry.told = [told | {"event": told["event"] | {"text": text}}]
            if number % 10 == 0:
                entry.speaker, entry.speaker_id = sable.title, sable.pk
            entries.append(entry)
        with games.revising(table.id) as game:
            game.entries = numbers[-1]
            Entry.objects.bulk_create(entries)
            PostRow.objects.bulk_create(row for entry in entries for row in index.rows_for(entry))
            of_sable = {"game": game, "page": sable, "key": "everyone"}
            Link.objects.bulk_create(
                Link(name=sable.key, by_control=True, entry=entry, number=entry.number, **of_sable)
                for entry in entries
                if entry.number % 10 == 1
            )
            Deed.objects.bulk_create(
                Deed(
                    kind=Deed.Kind.SPEECH, entry=entry, number=entry.number, at=entry.at, **of_sable
                )
                for entry in entries
                if entry.speaker
            )


def worlds(server: Server) -> None:
    table = Table(server)
    prose = Prose()
    _import_pages(table, prose)
    sable = Page.objects.get(game=table.id, title="Sable")
    _fill_the_log(table, prose, sable)
    if connection.vendor == "postgresql":  # As it does by itself within minutes.
        connection.cursor().execute("VACUUM ANALYZE")
    words = prose.words
    routes = {
        "A page with 15,000 backlinks": f"world/{sable.pk}/",
        "Search for a common word": f"search/?q={words[3]}",
        "Search for an uncommon word": f"search/?q={words[300]}",
        "Search for a rare word": f"search/?q={words[-1]}",
        "Search for a word that is nowhere": "search/?q=zeppelin",
        "Search for two uncommon words": f"search/?q={words[200]}+{words[201]}",
        "Search for a title": "search/?q=Page+1234",
        "Search by speaker": f"search/?q={words[30]}&speaker=Sable",
        "Completing a link": "world/names/?q=page+12",
        "The list of pages": "world/",
    }
    for name, route in routes.items():
        results = []
        for who, browser in (("a player", table.players[0]), ("Control", table.control)):
            fetch = partial(browser.get, browser.path + route)
            fetch().raise_for_status()
            floor, taken = medians(browser.floor, fetch, rounds=30)
            results.append(f"{taken:.0f} ms, {taken / floor:.1f} x the floor, for {who}")
        report(name, "; ".join(results))
