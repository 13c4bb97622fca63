"""Keeping a game moving: deadlines, standing orders, pauses, and rounds played from orders."""
