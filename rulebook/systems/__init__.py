"""The combat systems. Outside this part, only the Rules page asks which of them is in use."""
