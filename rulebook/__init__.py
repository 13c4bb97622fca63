"""The rules of the game as pure Python: no Django, no clock, no global randomness.

`rulebook.resolution.resolve` is the way in.
"""
