"""The rules in words, for the Rules page."""
