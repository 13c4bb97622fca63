"""Dice, and the help and hindrance that make a pool of them."""
