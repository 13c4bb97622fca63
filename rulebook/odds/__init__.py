"""The exact chances of a roll that has not been made."""
