from functools import partial

from campaigns.engine import listeners, page_source
from campaigns.engine.models import Entry
from posts import index
from rulebook.state import State
from world import deeds, links
from world.source import Source


def _store_links(entry: Entry, before: State, after: State) -> None:
    links.store_for_entry(entry, is_new=True)


page_source.install(Source())
listeners.recorded.append(_store_links)
listeners.recorded.append(deeds.record)
listeners.undone.append(deeds.take_back)
index.on_rebuilt.append(partial(links.store_for_entry, is_new=False))
index.on_rebuilt.append(deeds.forget_deleted_speech)
