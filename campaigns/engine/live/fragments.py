"""Small parts of a panel, rendered once for everyone who is shown the same values."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

MOST_KEPT = 2_000


@lru_cache(maxsize=MOST_KEPT, typed=True)
def render_fragment(template: str, **values: Hashable) -> SafeString:
    """The template sees its key and nothing else, so a kept copy is never stale or another's."""
    return render_to_string(template, values)
