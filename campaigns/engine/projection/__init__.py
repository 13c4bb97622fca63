"""The one place where secrets are kept from a viewer.

Pages, fragments, streams and the API read a game through `Viewer`. It is an allow-list: a value
reaches a browser only if a class in this package names it.
"""
