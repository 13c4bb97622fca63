"""Missions, Scenes, days and Downtime."""
