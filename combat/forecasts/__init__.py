"""Forecasts as jobs: asking for one, playing its fights in another process, and showing it."""
