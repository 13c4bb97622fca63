"""Rolls against a number, and all that helps or hinders a roll."""
