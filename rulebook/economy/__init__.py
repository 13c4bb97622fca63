"""Credits, gear and the shop."""
