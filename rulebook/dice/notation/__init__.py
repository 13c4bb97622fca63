"""Dice as people type them. What is understood is right; the rest is refused before any roll."""
