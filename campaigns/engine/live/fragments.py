"""Small parts of a panel, rendered once for everyone who is shown the same values."""

import sys
from collections.abc import Hashable
from threading import Lock

from cachetools import LRUCache, cached
from cachetools.keys import typedkey
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rulebook.caches import MEGABYTE


def _bytes_of(html: SafeString) -> int:
    """A fragment's size includes its key, whose values are about as large as the HTML."""
    return 500 + 2 * sys.getsizeof(html)


@cached(LRUCache(16 * MEGABYTE, _bytes_of), key=typedkey, lock=Lock())
def render_fragment(template: str, **values: Hashable) -> SafeString:
    """The template sees its key and nothing else, so a kept copy is never stale or another's."""
    return render_to_string(template, values)
