"""Making Operators, changing their sheets, and asking them to roll."""
