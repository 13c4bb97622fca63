"""Stats and Saves, Conviction, Panic and Distortions."""
