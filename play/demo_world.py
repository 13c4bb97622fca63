"""The pages of the story demo."""

from rulebook.tagged import Json

PAGES: list[Json] = [
    {
        "title": "Sable",
        "kind": "person",
        "aliases": ["The Widow"],
        "text": "A fixer who works from the back booth of a noodle bar, and pays on the day. "
        "She has never before sent anyone against [[Halden Cryogenics]].",
        "secret": "Her brother is in [[Drawer 114]], and it was her debt that put him there.",
    },
    {
        "title": "Halden Cryogenics",
        "kind": "faction",
        "aliases": ["Halden"],
        "text": "It lends to people whom nobody else will, and takes the borrower as security.",
        "secret": "The sleepers are rented out as processors. Some of them have begun to wake.",
    },
    {
        "title": "Drawer 114",
        "kind": "thing",
        "text": "Two metres of frosted steel, with a tag that has been reprinted eleven times.",
    },
    {
        "title": "Leads",
        "kind": "note",
        "in_notebook": True,
        "text": "- Why does [[Sable]] want just this one?\n- Who changed the night roster?",
    },
]
