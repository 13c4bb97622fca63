"""Getting about a map, in a fight or not: sight, walks, doors and Stealth."""
