"""Squares, walls and routes, with nobody on them."""
