"""The terms of a sheet: scores, Skills, weapons and gear."""
