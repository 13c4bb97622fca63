"""Reading a reply's HTML."""

from bs4 import BeautifulSoup


def parts_of(reply, selector):
    html = reply if isinstance(reply, str) else reply.text
    return BeautifulSoup(html, "html.parser").select(selector)


def each_of(reply, selector):
    """The words in each part that the selector finds."""
    return [" ".join(part.text.split()) for part in parts_of(reply, selector)]


def words_in(reply, selector):
    [words] = each_of(reply, selector)
    return words
