"""Who is in a fight, where they stand and what they can spend. Every game can ask it."""
