"""Fights: turns, attacks, movement and NPCs."""
