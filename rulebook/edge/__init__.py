"""The Edge dice rules: what a roller, the squad and Control can bring to a check or an attack."""
