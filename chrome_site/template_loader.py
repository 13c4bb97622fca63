"""Loading our templates without the line breaks and indents that the formatter gives them.

They would add about a quarter to every page, and to every live update, which is not compressed.
"""

import re

from django.template import Origin
from django.template.loaders import filesystem

_BREAK = re.compile(r"\s*\n\s*")
_BREAK_BEFORE_A_TAGS_END = re.compile(r"\s*\n\s*(?=>)")


class Loader(filesystem.Loader):
    """A line break becomes a space, so no template can hold preformatted text of its own."""

    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        return _BREAK.sub(" ", _BREAK_BEFORE_A_TAGS_END.sub("", source))
